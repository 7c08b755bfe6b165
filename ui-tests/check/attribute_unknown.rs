// flag `Turbo` cannot take `#[derive]`; it takes `doc`, `cfg`, `cfg_attr` and `allow`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    #[derive(Debug)]
    pub Turbo: bool = true;
}

fn main() {}
