// a rule starts with `strong`, `weak`, `always` or `forbid`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Jitless: bool = false;
    rules {
        firm Jitless => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
