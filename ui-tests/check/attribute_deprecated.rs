// flag `Turbo` cannot take `#[deprecated]`; to warn those who set it, add `deprecated("advice")`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    #[deprecated]
    pub Turbo: bool = true;
}

fn main() {}
