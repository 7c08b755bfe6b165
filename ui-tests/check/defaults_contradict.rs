// flag `Calls`: with no arguments the rule on `Turbo` makes it 5, but it is made 6 by the rule on
// `Jitless`; change a default or a rule

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    rules {
        strong Turbo => Calls = 5;
        strong !Jitless => Calls = 6;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
