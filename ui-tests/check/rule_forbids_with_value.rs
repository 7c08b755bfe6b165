// a rule that forbids `Turbo` takes no value

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        forbid Jitless => Turbo = true;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
