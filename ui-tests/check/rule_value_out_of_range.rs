// flag `Calls`: the value that a rule gives it is 0, below the minimum of 1; change it or widen
// the range

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    rules {
        weak Turbo => Calls = 0;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
