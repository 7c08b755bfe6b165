// cannot call non-const function `cores`

fn cores() -> u32 {
    4
}

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Threads: u32 = cores();
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
