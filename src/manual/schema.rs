//! A JSON Schema of the documents that `Settings::load` reads.

use super::flow::printable;
use super::json::{bound, native};
use super::prose::Prose;
use super::shape::{self, Definitions};
use super::{Manual, patterns};
use crate::base::bytes;
use crate::meta::Role;
use crate::table::Spelling;
use crate::{Attributes, FlagInfo};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::string::{String, ToString};
use std::{format, vec::Vec};

/// A key that a table may have, and the schema of its value.
#[derive(Clone, Copy)]
struct Member<'a> {
    key: &'a str,
    value: &'a Value,
    /// What an editor shows if it offers the key. Without this the key is only accepted.
    described: Option<&'a Value>,
}

impl Manual<'_> {
    /// A JSON Schema (draft 2020-12) of the documents that set its registry's flags.
    ///
    /// The flags that it covers are described under `properties`, by name and alias. Other
    /// spellings, old names and the other flags are accepted under `patternProperties`. What JSON
    /// Schema has no keyword for is under `x-flagstone`: group, type, attributes, aliases, stage,
    /// gates and rules.
    ///
    /// ```
    /// flagstone::registry!(pub Vm: (flagstone::Safety));
    ///
    /// let schema = flagstone::manual::Manual::of::<Vm>().json_schema();
    /// assert_eq!(schema["properties"]["test-only-unsafe"]["default"], false);
    /// ```
    pub fn json_schema(self) -> Value {
        let (table, mut definitions, anything) = (self.table, Definitions::default(), json!({}));
        let values: Vec<_> = table.flags().map(|flag| shape::of(flag, &mut definitions)).collect();
        let describe = |(flag, value)| self.covers(flag).then(|| self.described(flag, value));
        let described: Vec<_> = table.flags().zip(&values).map(describe).collect();

        let mut members = std::vec![Member { key: "$schema", value: &anything, described: None }];
        for name in table.parts.names() {
            let named = table.parts.named(name);
            for spelling in [Spelling::Dashed, Spelling::Camel] {
                let key = bytes::text(table.parts.name(name, spelling));
                members.push(if named.is_retired {
                    Member { key, value: &anything, described: None }
                } else {
                    let flag = table.flag(named.flag);
                    let is_offered = key == flag.name() || flag.aliases().any(|alias| alias == key);
                    let described = described[flag.index()].as_ref().filter(|_| is_offered);
                    Member { key, value: &values[flag.index()], described }
                });
            }
        }

        let ignores = table.role(Role::IgnoreUnknown).is_some_and(|it| table.row(it).default == 1);
        let mut schema = section(&members, ignores);
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema".into();
        schema["$defs"] = definitions.into_value();
        if !self.about.is_empty() {
            schema["description"] = printable(self.about).into();
        }
        schema
    }

    /// The schema of a flag's `value`, with all that there is to say about the flag.
    fn described(&self, flag: FlagInfo, value: &Value) -> Value {
        let mut schema = value.clone();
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
                "source": rule.source().map(|flag| flag.name()),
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
            "tags": flag.tags(),

            "family": flag.launch().map(|launch| launch.family()),
            "stage": flag.launch().map(|launch| launch.stage().to_string()),
            "gates": Value::from_iter(flag.gates().map(|gate| gate.name())),
            "build": flag.build(),
            "deprecation": flag.deprecation(),
            "rules": Value::from_iter(rules),
        })
    }
}

/// The schema of a table with these members. A name can be cut at any of its dots, into the key of
/// a nested table and a key in that.
fn section(members: &[Member<'_>], allows_others: bool) -> Value {
    // For each key, however its dashes are spelt: the flag that it names, and what lies under it.
    let mut keys = BTreeMap::<String, (&str, Option<Member<'_>>, Vec<Member<'_>>)>::new();
    for &member in members {
        let cuts = member.key.match_indices('.').map(|(at, _)| at).chain([member.key.len()]);
        for (key, rest) in cuts.map(|at| member.key.split_at(at)) {
            let (_, flag, nested) =
                keys.entry(patterns::name(key)).or_insert((key, None, Vec::new()));
            match rest.strip_prefix('.') {
                Some(key) => nested.push(Member { key, ..member }),
                None => _ = flag.get_or_insert(member),
            }
        }
    }

    let (mut offered, mut accepted) = (Map::new(), Map::new());
    for (pattern, (key, flag, nested)) in keys {
        let either = |value: Option<&Value>, nested: &[Member<'_>]| match (value, nested) {
            (Some(value), []) => value.clone(),
            (Some(value), _) => json!({ "anyOf": [value, section(nested, allows_others)] }),
            (None, _) => section(nested, allows_others),
        };
        let is_offered = flag.iter().chain(&nested).any(|member| member.described.is_some());
        if is_offered {
            let value = flag.map(|flag| flag.described.unwrap_or(flag.value));
            offered.insert(key.into(), either(value, &nested));
        }
        if !is_offered || key.contains(['-', '_']) {
            let nested = Vec::from_iter(nested.iter().map(|&it| Member { described: None, ..it }));
            accepted.insert(format!("^{pattern}$"), either(flag.map(|flag| flag.value), &nested));
        }
    }
    json!({
        "type": ["object", "null"],
        "properties": offered,
        "patternProperties": accepted,
        "additionalProperties": allows_others,
    })
}
