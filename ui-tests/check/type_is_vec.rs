// flag `Log` cannot hold a `Vec<T>`; write `flagstone::List<T>`

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: Vec<u32> = vec![];
}

fn main() {}
