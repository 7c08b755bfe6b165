//! The table format of `tests/conformance`. Keys that the comparison has no
//! use for are passed on as they are.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Table {
    #[serde(default)]
    pub source: String,
    pub dialect: String,
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub rules: Vec<Value>,
    #[serde(default)]
    pub forbid: Vec<Value>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

impl Table {
    pub fn is_v8(&self) -> bool {
        self.source.starts_with("V8")
    }
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Flag {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub default: Value,
    #[serde(default)]
    pub constant: bool,
    #[serde(default)]
    pub help: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(flatten)]
    pub rest: Map<String, Value>,
}

impl Flag {
    /// The flag's `min` or `max`.
    pub fn bound(&self, key: &str) -> Option<&Value> {
        self.rest.get(key)
    }

    /// Whether the name belongs to an option that the libraries bring along.
    pub fn is_built_in(&self) -> bool {
        self.name == "help"
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Bool,
    MaybeBool,
    I32,
    U32,
    Isize,
    Usize,
    U64,
    F64,
    String,
    List,
    Bytes,
    Duration,
    Enum,
}

impl Kind {
    /// The least and greatest value of a plain integer type.
    pub fn limits(self) -> Option<(i128, i128)> {
        match self {
            Self::I32 => Some((i32::MIN.into(), i32::MAX.into())),
            Self::U32 => Some((0, u32::MAX.into())),
            Self::Isize => Some((i64::MIN.into(), i64::MAX.into())),
            Self::Usize | Self::U64 => Some((0, u64::MAX.into())),
            _ => None,
        }
    }
}
