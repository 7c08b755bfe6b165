// `Tier` is not a type that a flag can have

#[derive(Clone, Copy)]
pub enum Tier {
    Fast,
}

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Top: Tier = Tier::Fast;
}
flagstone::registry!(pub Vm: (Jit));

fn main() {
    let _ = <Top as flagstone::Flag>::get();
}
