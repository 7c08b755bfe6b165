// flag `Log` is text, which has no range; use `check(function)`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: &'static str = "b", min("a");
}

fn main() {}
