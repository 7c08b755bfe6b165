//! Starts up from its real arguments, prints what it got, and on request writes to a frozen value.

use flagstone::{Flag, Freeze, Registry};
use std::path::Path;

flagstone::choices!(
    enum Target {
        Number,
        Text,
    }
);

flagstone::flags! {
    /// What to report.
    group Probe;
    /// A number.
    Number: i32 = 0;
    /// Some text.
    Text: &'static str = "";
    /// A file.
    File: &'static Path = "";
    /// The frozen value to write to.
    Write: Option<Target> = None;
}
flagstone::registry!(Program: (Probe));

fn main() {
    let frozen = Program::startup().freeze(Freeze::new().seal()).init().frozen().unwrap();
    let (number, text, file) = (frozen.get::<Number>(), Text::get(), File::get().display());
    println!("{number} {text} {file} {}", frozen.protection());
    let byte = match Write::get() {
        Some(Target::Number) => Number::address().unwrap().cast(),
        Some(Target::Text) => Text::get().as_ptr(),
        None => return,
    };
    // SAFETY: the byte belongs to a flag, no other thread runs, and it keeps its value.
    unsafe { byte.cast_mut().write_volatile(byte.read_volatile()) };
}
