// group `Jit` has `retired` twice; list all the names in one

flagstone::flags! {
    /// A component.
    pub group Jit, retired("a"), retired("b");
    /// A flag.
    pub Turbo: bool = true;
}

fn main() {}
