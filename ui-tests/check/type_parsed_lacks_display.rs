// lacks a trait that `Parsed` needs

#[derive(Clone, Debug, PartialEq)]
pub struct Level(u8);

impl std::str::FromStr for Level {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Log: flagstone::Parsed<Level> = "1";
}
flagstone::registry!(pub Vm: (Jit));

fn main() {}
