//! What can be chosen for each generator.

use flagstone::{Preset, preset};

flagstone::choices! {
    /// What to optimise for.
    pub enum Goal { None, Speed, SpeedAndSize }
}

flagstone::flags! {
    /// The optimiser.
    pub group Optimiser, per_instance;

    /// What to optimise for.
    pub OptLevel: Goal = Goal::None;
    /// Align each function to this many bytes.
    pub FunctionAlignment: u8 = 4, range(2..=64);

    rules {
        weak (OptLevel == Goal::Speed) => FunctionAlignment = 16;
    }
}

flagstone::flags! {
    /// The instruction set.
    pub group Isa, per_instance;

    /// Use the multiplier.
    pub HasMul: bool = false;
    /// Use the instructions that shift and add at once.
    pub HasShiftAdd: bool = false;
    /// Use the instructions of two bytes.
    pub HasCompressed: bool = false;

    /// A microcontroller.
    pub Embedded: Preset = preset![HasMul = true, HasCompressed = true];
    /// An application processor.
    pub Application: Preset = preset![Embedded = true, HasShiftAdd = true];
}

flagstone::registry!(pub Target: (Optimiser, Isa), names(SnakeCase), presets(WhenGiven));
