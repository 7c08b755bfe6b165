// flag `TopTier` in `Jit` and flag `Turbo` in `Jit` are both named `top_tier`; rename one

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub TopTier: bool = true;
    /// A flag.
    pub Turbo: bool = true, name("top_tier");
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
