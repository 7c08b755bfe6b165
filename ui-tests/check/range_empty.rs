// flag `Calls`: the range 9..=1 is empty; put the smaller end first

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Calls: u32 = 5, range(9..=1);
}

fn main() {}
