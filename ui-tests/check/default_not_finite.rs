// flag `Ratio`: the default is NaN, which a flag of its type cannot hold; change it

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Ratio: f64 = f64::NAN;
}

fn main() {}
