// is not a type that a flag can have

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: Option<std::path::PathBuf> = None;
}

fn main() {}
