// flag `Calls` is retired from release 2 on; delete it, and give its name to the group's `formerly`

flagstone::flags! {
    /// A component.
    pub group Jit, release("2.1");
    /// A flag.
    pub Calls: u32 = 10, retired_in("2");
}

fn main() {}
