// flag `Calls` is not a switch, so a condition must compare it with a value

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    rules {
        strong Calls => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
