// a rule on `Turbo` needs one of `= value`, `.at_least(value)` or `.at_most(value)`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        strong Jitless => Turbo;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
