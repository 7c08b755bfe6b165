// `Name` is neither a value of flag `Calls` nor a flag of the same type

flagstone::registry! {
    pub Vm: ();
    /// A number.
    pub Calls: u32 = 10;
    /// Text.
    pub Name: &'static str = "";
    /// A secret.
    pub Key: &'static str = "", secret;

    rules {
        weak true => Calls = Name;
    }
}

fn main() {}
