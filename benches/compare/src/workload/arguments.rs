//! Seeded arguments, before any library's spelling.

use fastrand::Rng;
use serde_json::Value;

use super::{Flag, Kind, SEED, Table};

#[derive(Clone)]
pub struct Argument {
    /// The flag's name as the table has it.
    pub name: String,
    pub setting: Setting,
}

#[derive(Clone)]
pub enum Setting {
    On,
    Off,
    To(String),
}

/// One argument for each flag that can be changed, in a seeded order.
pub fn arguments(table: &Table) -> Vec<Argument> {
    let mut rng = Rng::with_seed(SEED);
    let mut arguments: Vec<_> = table
        .flags
        .iter()
        .filter(|flag| !flag.constant && !flag.is_built_in())
        .filter_map(|flag| {
            Some(Argument { name: flag.name.clone(), setting: change(flag, &mut rng)? })
        })
        .collect();
    rng.shuffle(&mut arguments);
    arguments
}

/// A value in range that is not the default.
fn change(flag: &Flag, rng: &mut Rng) -> Option<Setting> {
    let step = rng.i32(1..100);
    let text = match flag.kind {
        Kind::Bool | Kind::MaybeBool if flag.default == true => return Some(Setting::Off),
        Kind::Bool | Kind::MaybeBool => return Some(Setting::On),
        Kind::String => format!("value-{step}"),
        Kind::F64 => {
            let (default, step) = (flag.default.as_f64()?, f64::from(step) / 64.0);
            let limits = (f64::MIN, f64::MAX);
            nearby(flag, Value::as_f64, limits, [default + step, default - step])?.to_string()
        }
        // The peers have no syntax for sizes, durations, lists or enums.
        kind => {
            let integer = |value: &Value| value.as_number()?.as_i128();
            let (default, step) = (integer(&flag.default)?, i128::from(step));
            nearby(flag, integer, kind.limits()?, [default + step, default - step])?.to_string()
        }
    };
    Some(Setting::To(text))
}

/// The first candidate that differs from the default once it is clamped to the flag's range.
fn nearby<T: Copy + PartialOrd>(
    flag: &Flag,
    number: fn(&Value) -> Option<T>,
    limits: (T, T),
    candidates: [T; 2],
) -> Option<T> {
    let min = flag.bound("min").and_then(number).unwrap_or(limits.0);
    let max = flag.bound("max").and_then(number).unwrap_or(limits.1);
    let clamp = |value| match value {
        _ if value < min => min,
        _ if value > max => max,
        _ => value,
    };
    candidates.into_iter().map(clamp).find(|&value| Some(value) != number(&flag.default))
}
