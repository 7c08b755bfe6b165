// `Turbo` cannot use the name "top tier"; start it with a letter or digit

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true, name("top tier");
}

fn main() {}
