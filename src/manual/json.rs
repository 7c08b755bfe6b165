//! JSON: a schema of the flags, and their values.

use super::Manual;
use super::flow::printable;
use super::prose::Prose;
use crate::value::{Form, Raw, list::Texts};
use crate::{Attributes, FlagInfo, Shown, View};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::vec::Vec;

impl Manual<'_> {
    /// A JSON Schema (draft 2020-12) of the documents that set its flags, by name or alias.
    ///
    /// A prefix may be part of a key or a nested object. What JSON Schema has no keyword for is
    /// under `x-flagstone`: group, type, attributes, aliases, stage, gates and rules.
    ///
    /// ```
    /// flagstone::registry!(pub Vm: (flagstone::Safety));
    ///
    /// let schema = flagstone::manual::Manual::of::<Vm>().json_schema();
    /// assert_eq!(schema["properties"]["test-only-unsafe"]["type"], "boolean");
    /// ```
    pub fn json_schema(self) -> Value {
        let properties = self.flags().flat_map(|flag| {
            let schema = self.property(flag);
            flag.aliases().chain([flag.name()]).map(move |name| (name, schema.clone()))
        });
        let mut schema = object(properties.collect());
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        if !self.about.is_empty() {
            schema["description"] = printable(self.about).into();
        }
        schema
    }

    fn property(&self, flag: FlagInfo) -> Value {
        let mut schema = match (item(flag), flag.kind()) {
            (item, kind) if kind.is_list() => json!({ "type": "array", "items": item }),
            (item, kind) if kind.is_optional() => json!({ "anyOf": [item, { "type": "null" }] }),
            (item, _) => item,
        };
        if !flag.help().is_empty() {
            schema["description"] = printable(Prose(flag.help())).into();
        }
        if !flag.has(Attributes::SECRET | Attributes::REQUIRED) && flag.computed().is_none() {
            schema["default"] = native(flag.default());
        }
        for (keyword, attribute) in [
            ("readOnly", Attributes::CONSTANT),
            ("writeOnly", Attributes::SECRET),
            ("deprecated", Attributes::DEPRECATED),
        ] {
            if flag.has(attribute) {
                schema[keyword] = true.into();
            }
        }
        schema["x-flagstone"] = self.details(flag);
        schema
    }

    fn details(&self, flag: FlagInfo) -> Value {
        let rules = flag.rules().filter(|&rule| self.may_show(rule)).map(|rule| {
            json!({
                "text": rule.text_in(self.dialect).to_string(),
                "strength": rule.strength().to_string(),
                "reads": Value::from_iter(rule.reads().map(|flag| flag.name())),
                "value": rule.value().map(native),
            })
        });
        json!({
            "name": flag.name(),
            "group": flag.group().name(),
            "type": flag.kind().name(),
            "min": flag.min().map(bound),
            "max": flag.max().map(bound),
            "computed": flag.computed(),
            "attributes": Value::from_iter(flag.attributes().words()),
            "aliases": Value::from_iter(flag.aliases()),
            "family": flag.launch().map(|launch| launch.family()),
            "stage": flag.launch().map(|launch| launch.stage().to_string()),
            "gates": Value::from_iter(flag.gates().map(|gate| gate.name())),
            "build": flag.build(),
            "deprecation": flag.deprecation(),
            "rules": Value::from_iter(rules),
        })
    }
}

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
    let entries = Manual::new(view.table).hidden().flags().map(|flag| {
        let why = view.why(flag);
        let entry = json!({
            "value": native(why.value()),
            "origin": why.origin().to_string(),
            "source": why.source().map(|source| source.to_string()),
            "why": why.to_string(),
        });
        (flag.name(), entry)
    });
    entries.collect()
}

/// The schema of an object with these properties, whose prefixes are also nested objects.
fn object(flat: Vec<(&str, Value)>) -> Value {
    let (mut properties, mut nested) = (Map::new(), BTreeMap::<_, Vec<_>>::new());
    for (name, schema) in flat {
        if let Some((prefix, rest)) = name.split_once('.') {
            nested.entry(prefix).or_default().push((rest, schema.clone()));
        }
        properties.insert(name.into(), schema);
    }
    for (prefix, members) in nested {
        let schema = match properties.remove(prefix) {
            Some(flag) => json!({ "anyOf": [flag, object(members)] }),
            None => object(members),
        };
        properties.insert(prefix.into(), schema);
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// The schema of a flag's value, or of one item if it is a list or an option.
fn item(flag: FlagInfo) -> Value {
    let kind = flag.kind();
    let mut schema = match kind.form() {
        Form::Switch => return json!({ "type": "boolean" }),
        Form::Choice => return json!({ "enum": choices(flag) }),
        Form::Text | Form::Path | Form::Duration => return json!({ "type": "string" }),
        Form::Size | Form::Parsed | Form::Custom => return json!({ "type": ["string", "number"] }),
        Form::Integer if kind.width == 0 => json!({ "type": ["integer", "string"] }),
        Form::Integer => json!({ "type": "integer" }),
        Form::Float => json!({ "type": "number" }),
    };
    let limits = kind.limits.map(|(min, max)| (Raw::Bits(min), Raw::Bits(max))).unzip();
    for (keyword, own, limit) in
        [("minimum", flag.min(), limits.0), ("maximum", flag.max(), limits.1)]
    {
        if let Some(number @ Value::Number(_)) = own.or(limit.map(|raw| flag.show(raw))).map(bound)
        {
            schema[keyword] = number;
        }
    }
    schema
}

/// The choices within a flag's range.
fn choices(flag: FlagInfo) -> &'static [&'static str] {
    let (all, index) = (flag.kind().choices(), |bound: Shown<'_>| bound.raw.bits() as usize);
    &all[flag.min().map_or(0, index)..=flag.max().map_or(all.len() - 1, index)]
}

/// An end of a range, which is no secret.
fn bound(value: Shown<'_>) -> Value {
    scalar(value.flag.kind().form(), value.revealed().to_string())
}

fn native(value: Shown<'_>) -> Value {
    let kind = value.flag.kind();
    let from_bytes = |text| scalar(kind.form(), String::from_utf8_lossy(text).into_owned());
    match value.raw.bytes() {
        _ if value.flag.has(Attributes::SECRET) => Shown::REDACTED.into(),
        _ if value.is_none() => Value::Null,
        _ if kind.is_list() => Texts(value.raw).map(from_bytes).collect(),
        Some(text) if kind.is_text() => from_bytes(text),
        _ => scalar(kind.form(), value.to_string()),
    }
}

/// Text that a user could type, as a boolean or a number where it is one.
fn scalar(form: Form, text: String) -> Value {
    let native = match form {
        Form::Switch => text.parse::<bool>().ok().map(Value::from),
        Form::Integer => text.parse().ok().and_then(serde_json::Number::from_i128).map(Value::from),
        Form::Float => text.parse::<f64>().ok().map(Value::from),
        _ => None,
    };
    native.unwrap_or(Value::String(text))
}
