// flag `Log` cannot hold a `String`; write `&'static str`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: String = String::new();
}

fn main() {}
