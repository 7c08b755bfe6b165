// a flag is compared with `==`, `!=`, `<`, `<=`, `>` or `>=`, not `=`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    /// A flag.
    pub Calls: u32 = 10, range(1..=100);
    rules {
        strong (Calls = 1) => Turbo = false;
    }
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
