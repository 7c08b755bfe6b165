//! A table of flags, as its JSON has it.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Table {
    pub dialect: String,
    pub flags: Vec<Flag>,
    #[serde(default)]
    pub aliases: Vec<Alias>,
    #[serde(default)]
    pub retired: Vec<String>,
    #[serde(default)]
    pub rules: Vec<Rule>,
    #[serde(default)]
    pub forbid: Vec<Forbid>,
}

#[derive(Deserialize)]
pub struct Flag {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub default: Value,
    pub min: Option<Value>,
    pub max: Option<Value>,
    #[serde(default)]
    pub constant: bool,
    #[serde(default)]
    pub attrs: Vec<String>,
    pub group: Option<String>,
    #[serde(default)]
    pub deprecated: bool,
    pub fingerprint: Option<bool>,
    pub help: Option<String>,
    #[serde(default)]
    pub choices: Vec<String>,
}

#[derive(Deserialize)]
pub struct Alias {
    pub name: String,
    pub target: String,
    #[serde(default)]
    pub deprecated: bool,
}

#[derive(Deserialize)]
pub struct Rule {
    pub when: Condition,
    pub set: String,
    pub value: Value,
    pub strength: String,
    #[serde(default)]
    pub always: bool,
}

#[derive(Deserialize)]
pub struct Forbid {
    pub when: Condition,
    pub flag: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Condition {
    Compare { flag: String, op: String, value: Value },
    All { all: Vec<Condition> },
    Any { any: Vec<Condition> },
    Not { not: Box<Condition> },
}
