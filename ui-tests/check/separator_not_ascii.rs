// flag `Passes` needs an ASCII `separator`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Passes: flagstone::List<u8> = &[], separator('·');
}

fn main() {}
