//! A shared library with flags of its own. Its host is Rust from the same compiler.

use flagstone::{ErrorKind, Flag, Freeze, List, Protection, Registry, Settings};

flagstone::flags! {
    /// The plug-in.
    group Own;
    /// In a word.
    Number: u32 = 1;
    /// In the group's own memory.
    Short: &'static str = "";
    /// In pages of its own, if it is long.
    Long: &'static str = "";
    /// Left at its default.
    Untouched: &'static str = "default";
    /// A list.
    Items: List<u32> = &[];
    /// Not frozen.
    Level: u32 = 0, live;
}
flagstone::registry!(Plugin: (Own));

/// What the library reads from its start-up flags.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub number: u32,
    pub texts: [&'static str; 3],
    pub sum_of_items: u32,
    pub protection: Option<Protection>,
}

#[unsafe(no_mangle)]
pub fn start(options: &str, freeze: Freeze) -> Result<Protection, ErrorKind> {
    let mut settings = Settings::<Plugin>::new();
    let frozen = settings.parse_str(options).and_then(|()| settings.resolve()?.freeze_with(freeze));
    frozen.map(|frozen| frozen.protection()).map_err(|error| error.kind())
}

#[unsafe(no_mangle)]
pub fn set(name: &str, value: &str) -> Result<(), ErrorKind> {
    Plugin::set_by_name(name, value).map_err(|error| error.kind())
}

#[unsafe(no_mangle)]
pub fn seen() -> Seen {
    Seen {
        number: Number::get(),
        texts: [Short::get(), Long::get(), Untouched::get()],
        sum_of_items: Items::get().sum(),
        protection: Plugin::frozen().map(|frozen| frozen.protection()),
    }
}

#[unsafe(no_mangle)]
pub fn level() -> u32 {
    Level::get()
}
