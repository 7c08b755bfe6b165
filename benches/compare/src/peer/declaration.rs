//! A flag as the peers can declare it.
//!
//! They have no constants, ranges or unset values. So a constant is an ordinary
//! flag, a tri-state is a switch, and an unset string is empty.

use crate::workload::{Kind, Table};

pub struct Declaration {
    /// In snake case.
    pub name: String,
    pub kind: Kind,
    /// A literal that Rust and C++ both accept.
    pub default: String,
    pub help: String,
}

pub fn declarations(table: &Table) -> Vec<Declaration> {
    let flags = table.flags.iter().filter(|flag| !flag.is_built_in());
    flags
        .map(|flag| {
            let value = &flag.default;
            let (kind, default) = match flag.kind {
                Kind::Bool | Kind::MaybeBool => (Kind::Bool, (*value == true).to_string()),
                Kind::String | Kind::List | Kind::Enum => {
                    (Kind::String, format!("{:?}", value.as_str().unwrap_or("")))
                }
                Kind::F64 => (Kind::F64, format!("{:?}", value.as_f64().unwrap_or(0.0))),
                integer => (integer, value.to_string()),
            };
            Declaration { name: snake(&flag.name), kind, default, help: flag.help.clone() }
        })
        .collect()
}

pub fn snake(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

pub fn kebab(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

impl Declaration {
    /// The Rust type, given the one that the library uses for text.
    pub fn rust_type(&self, text: &'static str) -> &'static str {
        match self.kind {
            Kind::Bool => "bool",
            Kind::I32 => "i32",
            Kind::U32 => "u32",
            Kind::Isize => "isize",
            Kind::Usize => "usize",
            Kind::F64 => "f64",
            Kind::String => text,
            _ => "u64",
        }
    }

    /// The default of a library whose text is a `String`.
    pub fn owned_default(&self) -> String {
        match self.kind {
            Kind::String => format!("String::from({})", self.default),
            _ => self.default.clone(),
        }
    }

    /// The field of a library whose switches can only be turned on: one that
    /// is on by default becomes `no_name`.
    pub fn one_way_name(&self) -> String {
        let prefix = if self.default == "true" { "no_" } else { "" };
        format!("{prefix}{}", self.name)
    }

    /// The type's name in C++ gflags, from which Abseil's follows.
    pub fn cpp_type(&self) -> &'static str {
        match self.kind {
            Kind::Bool => "bool",
            Kind::I32 => "int32",
            Kind::U32 => "uint32",
            Kind::Isize => "int64",
            Kind::F64 => "double",
            Kind::String => "string",
            _ => "uint64",
        }
    }
}
