//! A JSON Schema of the documents that `Settings::load` reads.

use super::flow::printable;
use super::json::{bound, native, object};
use super::prose::Prose;
use super::shape::Definitions;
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
struct Property<'a> {
    key: &'a str,
    value: &'a Value,
    /// The flag that an editor describes if it offers the key. Without this the key is only accepted.
    described: Option<FlagInfo>,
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
        let values: Vec<_> = table.flags().map(|flag| definitions.schema_of(flag)).collect();

        let mut members = std::vec![Property { key: "$schema", value: &anything, described: None }];
        for name in table.parts.names() {
            let named = table.parts.named(name);
            for spelling in [Spelling::Dashed, Spelling::Camel] {
                let key = bytes::text(table.parts.name(name, spelling));
                members.push(if named.is_retired {
                    Property { key, value: &anything, described: None }
                } else {
                    let flag = table.flag(named.flag);
                    let is_offered = key == flag.name() || flag.aliases().any(|alias| alias == key);
                    let described = (is_offered && self.covers(flag)).then_some(flag);
                    Property { key, value: &values[flag.index()], described }
                });
            }
        }

        let ignores = table.role(Role::IgnoreUnknown).is_some_and(|it| table.row(it).default == 1);
        let mut schema = self.section(&members, ignores);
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
            object([
                ("text", rule.text_in(self.dialect).to_string().into()),
                ("strength", rule.strength().to_string().into()),
                ("reads", rule.reads().map(|flag| flag.name()).collect()),
                ("value", rule.value().map(native).into()),
                ("source", rule.source().map(|flag| flag.name()).into()),
            ])
        });
        object([
            ("name", flag.name().into()),
            ("group", flag.group().name().into()),
            ("type", flag.kind().name().into()),
            ("min", flag.min().map(bound).into()),
            ("max", flag.max().map(bound).into()),
            ("computed", flag.computed().into()),
            ("attributes", flag.attributes().words().collect()),
            ("aliases", flag.aliases().collect()),
            ("tags", flag.tags().into()),
            ("family", flag.launch().map(|launch| launch.family()).into()),
            ("stage", flag.launch().map(|launch| launch.stage().name()).into()),
            ("gates", flag.gates().map(|gate| gate.name()).collect()),
            ("build", flag.build().into()),
            ("deprecation", flag.deprecation().into()),
            ("rules", rules.collect()),
        ])
    }

    /// The schema of a table with these members. A name can be cut at any of its dots, into the key
    /// of a nested table and a key in that.
    fn section(&self, members: &[Property<'_>], allows_others: bool) -> Value {
        // For each key, however its dashes are spelt: the flag that it names, and what lies under it.
        let mut keys = BTreeMap::<String, (&str, Option<Property<'_>>, Vec<Property<'_>>)>::new();
        for &member in members {
            let cuts = member.key.match_indices('.').map(|(at, _)| at).chain([member.key.len()]);
            for (key, rest) in cuts.map(|at| member.key.split_at(at)) {
                let (_, flag, nested) =
                    keys.entry(patterns::name(key)).or_insert((key, None, Vec::new()));
                match rest.strip_prefix('.') {
                    Some(key) => nested.push(Property { key, ..member }),
                    None => _ = flag.get_or_insert(member),
                }
            }
        }

        let either = |flag: Option<Property<'_>>, nested: &[Property<'_>]| {
            let value = flag.map(|Property { value, described, .. }| {
                described.map_or_else(|| value.clone(), |flag| self.described(flag, value))
            });
            let section = || self.section(nested, allows_others);
            match (value, nested) {
                (Some(value), []) => value,
                (Some(value), _) => object([("anyOf", Value::from_iter([value, section()]))]),
                (None, _) => section(),
            }
        };
        let (mut offered, mut accepted) = (Map::new(), Map::new());
        for (pattern, (key, mut flag, mut nested)) in keys {
            let is_offered = flag.iter().chain(&nested).any(|member| member.described.is_some());
            if is_offered {
                offered.insert(key.into(), either(flag, &nested));
            }
            if !is_offered || key.contains(['-', '_']) {
                flag.iter_mut().chain(&mut nested).for_each(|member| member.described = None);
                accepted.insert(format!("^{pattern}$"), either(flag, &nested));
            }
        }
        object([
            ("type", json!(["object", "null"])),
            ("properties", offered.into()),
            ("patternProperties", accepted.into()),
            ("additionalProperties", allows_others.into()),
        ])
    }
}
