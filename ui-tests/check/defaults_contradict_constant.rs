// flag `Jitless` is a constant, yet with no arguments the rule on `Turbo` makes it true and not
// false; change a default or the rule

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false, constant;
    rules {
        strong Turbo => Jitless = true;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
