// flag `Quick` is a preset that acts when it is given, so no rule can name it

flagstone::flags! {
    /// A component.
    pub group Jit;
    /// A flag.
    pub Turbo: bool = false;
    /// A preset.
    pub Quick: flagstone::Preset = flagstone::preset![Turbo = true];

    rules {
        weak Quick => Turbo = true;
    }
}
flagstone::registry!(pub Vm: (Jit), presets(WhenGiven));

fn main() {}
