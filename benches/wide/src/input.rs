//! Seeded settings for any registry, and their spellings.

use fastrand::Rng;
use flagstone::value::Form;
use flagstone::{Dialect, FlagInfo, Registry};
use serde_json::Value;

/// A flag with a value that it accepts.
pub struct Setting {
    pub flag: FlagInfo,
    pub value: String,
}

impl Setting {
    /// A switch gets the opposite of its default.
    pub fn random(flag: FlagInfo, rng: &mut Rng) -> Self {
        let value = match flag.kind().form() {
            Form::Switch => (flag.default().to_string() != "true").to_string(),
            Form::Choice => ["parallel", "concurrent"][rng.usize(..2)].to_owned(),
            Form::Float => format!("{:.2}", 1.0 + 3.0 * rng.f64()),
            Form::Size => format!("{}m", rng.u32(1..4096)),
            Form::Duration => format!("{}ms", rng.u32(1..1000)),
            Form::Text => (0..rng.usize(4..24)).map(|_| rng.alphanumeric()).collect(),
            _ => rng.u16(1..).to_string(),
        };
        Self { flag, value }
    }

    pub fn word(&self, dialect: Dialect) -> String {
        let name = self.flag.name_in(dialect);
        match (dialect, self.value.as_str()) {
            (Dialect::HotSpot, "true") => format!("-XX:+{name}"),
            (Dialect::HotSpot, "false") => format!("-XX:-{name}"),
            (Dialect::HotSpot, value) => format!("-XX:{name}={value}"),
            (Dialect::Gnu, "true") => format!("--{name}"),
            (Dialect::Gnu, "false") => format!("--no-{name}"),
            (Dialect::Gnu, value) => format!("--{name}={value}"),
            (_, value) => format!("{name}={value}"),
        }
    }

    pub fn variable(&self, prefix: &str) -> (String, String) {
        let name = self.flag.name().replace(['-', '.'], "_").to_uppercase();
        (format!("{prefix}{name}"), self.value.clone())
    }

    /// An option with one letter of its name replaced.
    pub fn misspelt(&self, rng: &mut Rng) -> String {
        let mut name = self.flag.name().to_owned();
        let at = rng.usize(..name.len());
        name.replace_range(at..=at, if &name[at..=at] == "q" { "j" } else { "q" });
        format!("--{name}")
    }
}

/// Settings for `count` different flags, in a random order.
pub fn line<R: Registry>(count: usize, rng: &mut Rng) -> Vec<Setting> {
    let mut flags = rng.choose_multiple(R::flags(), count);
    rng.shuffle(&mut flags);
    flags.into_iter().map(|flag| Setting::random(flag, rng)).collect()
}

/// A document with a table for each prefix, and numbers and switches without quotes.
pub fn json(line: &[Setting]) -> String {
    let mut document = Value::Null;
    for Setting { flag, value } in line {
        let place = flag.name().split('.').fold(&mut document, |table, key| &mut table[key]);
        *place = match flag.kind().form() {
            Form::Switch | Form::Integer | Form::Float => value.parse().unwrap(),
            _ => value.as_str().into(),
        };
    }
    document.to_string()
}

pub fn words(line: &[Setting], dialect: Dialect) -> Vec<String> {
    line.iter().map(|setting| setting.word(dialect)).collect()
}
