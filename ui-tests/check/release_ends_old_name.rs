// `Jit` has the old name "hot", which is unknown from release 2.1 on; delete it

flagstone::flags! {
    /// A component.
    pub group Jit, release("2.1"), formerly(flagstone::OldName::new("hot").unknown_in("2.1"));
    /// A flag.
    pub Calls: u32 = 10;
}

fn main() {}
