// flag `Key` is `secret`, so a rule can give its value only to another secret

flagstone::registry! {
    pub Vm: ();
    /// A number.
    pub Calls: u32 = 10;
    /// Text.
    pub Name: &'static str = "";
    /// A secret.
    pub Key: &'static str = "", secret;

    rules {
        weak true => Name = Key;
    }
}

fn main() {}
