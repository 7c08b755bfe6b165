//! A store with one setting more than 16 bits can count.

flagstone::registry! {
    Vm: ();
    /// A switch.
    Turbo: bool = true;
}

fn main() {
    let mut settings = flagstone::Settings::<Vm, flagstone::Inline<0, 65_536>>::new();
    settings.set::<Turbo>(false).unwrap();
}
