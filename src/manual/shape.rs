//! The JSON values that a document may give a flag, as keywords of a schema.

use super::patterns::{self, End};
use crate::table::ExtraRow;
use crate::value::{Form, Raw, Syntax, Type, map::MAX_KEY_LEN};
use crate::{FlagInfo, Shown};
use serde_json::{Value, json};
use std::collections::HashMap;
use std::rc::Rc;
use std::string::{String, ToString};
use std::{format, vec, vec::Vec};

/// What the flags of one schema share.
#[derive(Default)]
pub(super) struct Definitions {
    /// The number of each pattern. They are long, so they are referred to.
    patterns: HashMap<String, usize>,
    schemas: HashMap<Likeness, Rc<Value>>,
}

/// Flags take the same values if they agree in their type, their bounds and their options.
type Likeness = (*const Type, [Option<u64>; 2], *const ExtraRow);

impl Definitions {
    /// The schema of a flag's value.
    pub(super) fn schema_of(&mut self, flag: FlagInfo) -> Rc<Value> {
        let likeness: Likeness =
            (flag.kind(), flag.table.bounds(flag.index), flag.table.extra(flag.index));
        if let Some(known) = self.schemas.get(&likeness) {
            return known.clone();
        }
        let schema = Rc::new(schema(flag, self));
        self.schemas.insert(likeness, schema.clone());
        schema
    }

    fn reference(&mut self, pattern: &str) -> String {
        let next = self.patterns.len();
        format!("#/$defs/text-{}", self.patterns.entry(pattern.into()).or_insert(next))
    }

    pub(super) fn into_value(self) -> Value {
        let define = |(pattern, index)| {
            (format!("text-{index}"), json!({ "pattern": format!("^(?:{pattern})$") }))
        };
        let mut patterns = Vec::from_iter(self.patterns);
        patterns.sort_by_key(|(_, index)| *index);
        patterns.into_iter().map(define).collect()
    }
}

fn schema(flag: FlagInfo, definitions: &mut Definitions) -> Value {
    let (kind, mut shape) = (flag.kind(), Keywords::of_item(flag));
    if kind.is_optional() {
        shape.types.push("null");
        if !kind.is_switch() {
            let or_none = |text| patterns::any_of([text, patterns::words(["none"])]);
            shape.text = shape.text.map(or_none);
        }
    }
    shape.add_words_for_none(flag);
    if !kind.is_list() {
        return shape.schema(definitions);
    }
    let mut item = shape.schema(definitions);
    if kind.is_map() {
        let keys = json!({ "pattern": "^[^=]+$", "maxLength": MAX_KEY_LEN });
        return json!({
            "type": ["object", "array", "string"],
            "propertyNames": keys,
            "additionalProperties": item,
            "items": { "type": "string", "pattern": "^[^=]+=" },
            "pattern": r"^[^=]+=|^\W*$",
        });
    }
    item["minLength"] = 1.into();

    shape.types.insert(0, "array");
    let separator = flag.table.extra(flag.index).options.separator;
    shape.text = shape.text.map(|item| patterns::list(&item, separator));
    let mut list = shape.schema(definitions);
    list["items"] = item;
    list
}

/// Each keyword of JSON Schema applies to one type, so they need no `anyOf` to keep them apart.
#[derive(Default)]
struct Keywords {
    types: Vec<&'static str>,
    /// The pattern of a string.
    text: Option<String>,
    /// The least and the greatest number.
    range: [Option<Value>; 2],
    /// What is taken besides, and what an editor should offer.
    choices: Vec<Value>,
}

impl Keywords {
    /// The shape of a flag's value, or of one item if it is a list or an option.
    fn of_item(flag: FlagInfo) -> Self {
        let shape = |types: &[_], text, range| Self {
            types: types.into(),
            text: Some(text),
            range,
            choices: Vec::new(),
        };
        let unit = flag.notation().unit.map(|unit| unit.bits);
        match flag.kind().form() {
            Form::Switch => {
                let range = [0, 1].map(|end| Some(end.into()));
                shape(&["boolean", "integer", "string"], patterns::switch(), range)
            }
            Form::Integer => {
                let [min, max] = integer_range(flag);
                let range = [min, max].map(|end| Some(json_integer(end)));
                shape(&["integer", "string"], patterns::integer(min, max), range)
            }
            Form::Float => shape(&["number", "string"], patterns::FLOAT.into(), float_range(flag)),
            Form::Size => {
                let (unit, has_total) = (unit.unwrap_or(1), flag.notation().total.is_some());
                let number = if unit == 1 { "integer" } else { "number" };
                let text = patterns::size(unit > 1, has_total);
                shape(&["string", number], text, range_in_units(flag, unit))
            }
            Form::Duration => match unit {
                Some(unit) => shape(
                    &["string", "number"],
                    patterns::duration(true),
                    range_in_units(flag, unit),
                ),
                // The one duration that needs no unit is zero.
                None => {
                    let range = [flag.min().map_or(0, |min| min.raw.bits()), 0];
                    let range = range.map(|end| Some(end.into()));
                    shape(&["string", "integer"], patterns::duration(false), range)
                }
            },
            Form::FileMode => shape(&["string"], patterns::FILE_MODE.into(), [None, None]),
            Form::Choice => Self::of_choice(flag),
            Form::Text | Form::Path => Self { types: vec!["string"], ..Self::default() },
            Form::Parsed | Form::Custom => {
                Self { types: vec!["string", "number", "boolean"], ..Self::default() }
            }
        }
    }

    fn of_choice(flag: FlagInfo) -> Self {
        let (all, index) = (flag.kind().choices(), |end: Shown<'_>| end.raw.bits() as usize);
        let names = &all[flag.min().map_or(0, index)..=flag.max().map_or(all.len() - 1, index)];
        // A variant's name in Rust is taken too. Where it differs, it usually only lacks the dashes.
        let is_taken = |word: &String| {
            let mut bytes = arrayvec::ArrayVec::<u8, 256>::new();
            flag.table.object(flag.index).parse(word.as_bytes(), Syntax::PLAIN, &mut bytes).is_ok()
        };
        let idents = names.iter().filter(|name| name.contains('-')).map(|it| it.replace('-', ""));
        let spellings = names.iter().map(|&name| name.into()).chain(idents.filter(is_taken));

        Self {
            types: vec!["string"],
            text: Some(patterns::words(spellings)),
            choices: names.iter().map(|&name| name.into()).chain(natives(names)).collect(),
            ..Self::default()
        }
    }

    fn add_words_for_none(&mut self, flag: FlagInfo) {
        let words = flag.words_for_none();
        if let (Some(text), [_, ..]) = (&mut self.text, words) {
            *text = patterns::any_of([text.clone(), patterns::words(words)]);
            self.choices.extend(natives(words));
        }
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let mut schema = match self.types[..] {
            [only] => json!({ "type": only }),
            _ => json!({ "type": self.types }),
        };
        if let Some(pattern) = &self.text {
            schema["$ref"] = definitions.reference(pattern).into();
        }
        for (keyword, end) in ["minimum", "maximum"].into_iter().zip(&self.range) {
            if let Some(end) = end {
                schema[keyword] = end.clone();
            }
        }
        match self.choices.is_empty() {
            true => schema,
            false => json!({ "anyOf": [{ "enum": self.choices }, schema] }),
        }
    }
}

/// Those of `words` that a document may write without quotes.
fn natives(words: &[&str]) -> impl Iterator<Item = Value> {
    let parsed = words.iter().filter_map(|word| word.parse::<Value>().ok());
    parsed.filter(|native| native.is_boolean() || native.is_number())
}

fn integer_range(flag: FlagInfo) -> [End; 2] {
    // A list and a 128-bit integer keep no limits, but the name of their type gives them.
    let (sign, bits) = flag.kind().name().split_at(1);
    let most = u128::MAX >> (128 - bits.parse().unwrap_or(usize::BITS));
    let of_type = match sign {
        "i" => [(true, most / 2 + 1), (false, most / 2)],
        _ => [(false, 0), (false, most)],
    };
    let limits = flag.kind().limits.map(|(min, max)| (Raw::Bits(min), Raw::Bits(max))).unzip();
    let read = |own: Option<Shown<'_>>, limit: Option<Raw<'_>>| {
        let text = own.or(limit.map(|raw| flag.show(raw)))?.revealed().to_string();
        Some((text.starts_with('-'), text.trim_start_matches('-').parse().ok()?))
    };
    [
        read(flag.min(), limits.0).unwrap_or(of_type[0]),
        read(flag.max(), limits.1).unwrap_or(of_type[1]),
    ]
}

/// The nearest number that JSON readers keep whole.
fn json_integer((is_negative, magnitude): End) -> Value {
    let magnitude = u64::try_from(magnitude).unwrap_or(u64::MAX);
    if is_negative { 0_i64.saturating_sub_unsigned(magnitude).into() } else { magnitude.into() }
}

fn float_range(flag: FlagInfo) -> [Option<Value>; 2] {
    let most = (flag.kind().name() == "f32").then_some(f64::from(f32::MAX));
    let read = |end: Shown<'_>| end.revealed().to_string().parse().ok();
    [(flag.min(), most.map(|most| -most)), (flag.max(), most)]
        .map(|(own, limit)| own.and_then(read).or(limit).map(Value::from))
}

/// A number counts in the flag's `unit`.
fn range_in_units(flag: FlagInfo, unit: u64) -> [Option<Value>; 2] {
    [(flag.min(), 0), (flag.max(), u64::MAX)].map(|(own, limit)| {
        let bytes = own.map_or(limit, |end| end.raw.bits());
        Some(match bytes % unit {
            0 => (bytes / unit).into(),
            _ => (bytes as f64 / unit as f64).into(),
        })
    })
}
