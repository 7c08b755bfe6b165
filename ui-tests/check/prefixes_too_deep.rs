// registry `Vm` puts five prefixes on a name; join "a" to the one before it

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
}
flagstone::registry!(pub A: (Jit as "a"));
flagstone::registry!(pub B: (A as "b"));
flagstone::registry!(pub C: (B as "c"));
flagstone::registry!(pub D: (C as "d"));
flagstone::registry!(pub Vm: (D as "e"));

fn main() {}
