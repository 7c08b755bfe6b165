// a block of `rules` takes no doc comment or attribute; move it to a rule inside

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = true;
    #[cfg(unix)]
    rules {}
}

fn main() {}
