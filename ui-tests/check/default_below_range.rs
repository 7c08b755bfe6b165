// flag `Ratio`: the default is -0.25, below the minimum of 0.5; change it or widen the range

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Ratio: f64 = -0.25, min(0.5);
}

fn main() {}
