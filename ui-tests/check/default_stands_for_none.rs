// flag `Seed`: the default is 18446744073709551615, which a flag of its type cannot hold

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Seed: Option<u64> = Some(u64::MAX);
}

fn main() {}
