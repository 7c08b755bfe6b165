// flag `Log` cannot hold a `PathBuf`; write `&'static Path`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: Option<std::path::PathBuf> = None;
}

fn main() {}
