//! Smaller and larger tables, derived from the given one.

use std::collections::HashSet;

use serde_json::Value;

use super::{Flag, Kind, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    /// The table as it is.
    Rules,
    /// Its flags alone.
    Plain,
    /// Twenty of its flags.
    Small,
    /// The same, from those that are not floats.
    SmallWithoutFloats,
    /// Ten copies of its flags and rules, each copy a group.
    Large,
    /// Its flags and rules in ten times as many groups.
    Groups,
}

impl Variant {
    pub fn label(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Plain => "no rules",
            Self::Small => "20 flags",
            Self::SmallWithoutFloats => "20 flags, no floats",
            Self::Large => "10x flags and rules",
            Self::Groups => "10x groups",
        }
    }

    pub fn has_rules(self) -> bool {
        !matches!(self, Self::Plain | Self::Small | Self::SmallWithoutFloats)
    }

    pub fn of(self, table: &Table) -> Table {
        match self {
            Self::Rules => table.clone(),
            Self::Plain => Table { rules: Vec::new(), forbid: Vec::new(), ..table.clone() },
            Self::Small => {
                let step = (table.flags.len() / 20).max(1);
                let flags = table.flags.iter().step_by(step).take(20).cloned().collect();
                Table { dialect: table.dialect.clone(), flags, ..Table::default() }
            }
            Self::SmallWithoutFloats => {
                let mut table = table.clone();
                table.flags.retain(|flag| flag.kind != Kind::F64);
                Self::Small.of(&table)
            }
            Self::Large => ten_copies(table),
            Self::Groups => ten_times_the_groups(table),
        }
    }
}

/// The first copy keeps its names, so that the same command lines work.
fn ten_copies(table: &Table) -> Table {
    let mut large = Table { flags: Vec::new(), ..Variant::Plain.of(table) };
    for copy in 0..10 {
        let prefix = if copy == 0 { String::new() } else { format!("g{copy}_") };
        large.flags.extend(table.flags.iter().map(|flag| Flag {
            name: format!("{prefix}{}", flag.name),
            group: Some(format!("part{copy}")),
            ..flag.clone()
        }));
        large.rules.extend(table.rules.iter().map(|rule| prefixed(rule, &prefix)));
        large.forbid.extend(table.forbid.iter().map(|rule| prefixed(rule, &prefix)));
    }
    large
}

/// A rule or condition with `prefix` before every flag name.
fn prefixed(value: &Value, prefix: &str) -> Value {
    let entry = |(key, value): (&String, &Value)| match (key.as_str(), value) {
        ("flag" | "set", Value::String(name)) => (key.clone(), format!("{prefix}{name}").into()),
        _ => (key.clone(), prefixed(value, prefix)),
    };
    match value {
        Value::Object(map) => Value::Object(map.iter().map(entry).collect()),
        Value::Array(items) => items.iter().map(|item| prefixed(item, prefix)).collect(),
        other => other.clone(),
    }
}

fn ten_times_the_groups(table: &Table) -> Table {
    let groups = 10 * table.flags.iter().map(|flag| &flag.group).collect::<HashSet<_>>().len();
    let mut spread = table.clone();
    for (index, flag) in spread.flags.iter_mut().enumerate() {
        flag.group = Some(format!("part{}", index * groups / table.flags.len()));
    }
    spread
}
