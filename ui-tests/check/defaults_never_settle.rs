// is in a loop of rules that never settles, even with no arguments; change a default or a rule

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        strong Turbo => Jitless = true;
        strong Jitless => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
