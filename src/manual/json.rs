//! The values of flags as JSON.

use crate::value::{Form, list::ItemTexts, map};
use crate::{Attributes, Shown, View};
use serde_json::{Map, Value};
use std::string::{String, ToString};

/// Every flag of this build by name, with its `value`, `origin`, `source` and `why`.
///
/// A secret is the string `<redacted>`. Sizes, durations and integers of more than 64 bits are
/// strings, as a user would type them.
///
/// ```
/// flagstone::registry!(pub Vm: (flagstone::Safety));
///
/// let mut settings = flagstone::Settings::<Vm>::new();
/// settings.parse_args(["--experimental"])?;
/// let values = flagstone::manual::json_values(&settings.resolve()?.view());
/// assert_eq!(values["experimental"]["value"], true);
/// assert_eq!(values["experimental"]["source"], "argument 1");
/// # Ok::<(), flagstone::Error>(())
/// ```
pub fn json_values(view: &View<'_>) -> Value {
    let entries = view.flags().filter(|flag| !flag.has(Attributes::ABSENT)).map(|flag| {
        let why = view.why(flag);
        let entry = object([
            ("value", native(why.value())),
            ("origin", why.origin().to_string().into()),
            ("source", why.source().map(|source| source.to_string()).into()),
            ("why", why.to_string().into()),
        ]);
        (flag.name(), entry)
    });
    entries.collect()
}

/// Takes its members as they are, where `json!` would copy each to its last leaf.
pub(super) fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    let mut object = Map::new();
    object.extend(members.map(|(key, value)| (key.into(), value)));
    object.into()
}

/// An end of a range, which is no secret.
pub(super) fn bound(value: Shown<'_>) -> Value {
    scalar(value.flag.kind().form(), value.revealed().to_string())
}

pub(crate) fn native(value: Shown<'_>) -> Value {
    let kind = value.flag.kind();
    let from_bytes = |text| match value.flag.table.start_of_secret(text) {
        Some(_) => value.flag.show_text(text).to_string().into(),
        None => scalar(kind.form(), String::from_utf8_lossy(text).into_owned()),
    };
    let hides_a_secret = |text| value.flag.table.start_of_secret(text).is_some();
    match value.raw.bytes() {
        _ if value.flag.has(Attributes::SECRET) => Shown::REDACTED.into(),
        _ if value.is_none() => Value::Null,
        _ if kind.is_map() && !ItemTexts(value.raw).any(hides_a_secret) => {
            let member = |(key, value)| (String::from_utf8_lossy(key), from_bytes(value));
            ItemTexts(value.raw).map(map::split).map(member).collect()
        }
        _ if kind.is_list() => ItemTexts(value.raw).map(from_bytes).collect(),
        Some(text) if kind.is_text() => from_bytes(text),
        _ => scalar(kind.form(), value.to_string()),
    }
}

/// Text that a user could type, as a boolean or a number where it is one.
fn scalar(form: Form, text: String) -> Value {
    let native = match form {
        Form::Switch => text.parse::<bool>().ok().map(Value::from),
        Form::Integer => {
            text.parse::<i64>().map(Value::from).or(text.parse::<u64>().map(Value::from)).ok()
        }
        Form::Float => text.parse::<f64>().ok().map(Value::from),
        _ => None,
    };
    native.unwrap_or(Value::String(text))
}
