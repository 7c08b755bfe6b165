//! A table as `flags!` and `registry!`.

use crate::idents::{Idents, letters, spells};
use crate::table::{Condition, Flag, Table};
use serde_json::Value;
use std::collections::HashMap;

const ROLES: [(&str, &str); 3] = [
    ("UnlockDiagnosticVMOptions", "UnlockDiagnostic"),
    ("UnlockExperimentalVMOptions", "UnlockExperimental"),
    ("IgnoreUnrecognizedVMOptions", "IgnoreUnknown"),
];

struct Declared<'a> {
    flag: &'a Flag,
    ident: String,
    /// For a choice, the enum and its variants.
    choices: Option<(String, Vec<String>)>,
}

pub struct Writer<'a> {
    table: &'a Table,
    is_hotspot: bool,
    flags: Vec<Declared<'a>>,
    by_name: HashMap<&'a str, usize>,
    /// How many names have the same [`letters`].
    alike: HashMap<String, usize>,
    /// Each group's name in the table, and its identifier.
    groups: Vec<(Option<&'a str>, String)>,
}

impl<'a> Writer<'a> {
    pub fn new(table: &'a Table) -> Self {
        let mut idents = Idents::new();
        let mut flags: Vec<_> = table
            .flags
            .iter()
            .map(|flag| Declared { flag, ident: idents.fresh(&flag.name), choices: None })
            .collect();
        let mut groups = Vec::<(_, String)>::new();
        for Declared { flag, ident, choices } in &mut flags {
            if flag.kind == "enum" {
                let mut variants = Idents::new();
                *choices = Some((
                    idents.fresh(&format!("{ident}Choice")),
                    flag.choices.iter().map(|choice| variants.fresh(choice)).collect(),
                ));
            }
            let group = flag.group.as_deref();
            if groups.iter().all(|(name, _)| *name != group) {
                groups
                    .push((group, idents.fresh(&format!("{} flags", group.unwrap_or("general")))));
            }
        }
        let by_name = table
            .flags
            .iter()
            .enumerate()
            .map(|(index, flag)| (flag.name.as_str(), index))
            .collect();
        let mut alike = HashMap::new();
        let aliases = table.aliases.iter().map(|alias| &alias.name);
        for name in table.flags.iter().map(|flag| &flag.name).chain(aliases).chain(&table.retired) {
            *alike.entry(letters(name)).or_default() += 1;
        }
        Self { table, is_hotspot: table.dialect == "hotspot", flags, by_name, alike, groups }
    }

    pub fn declarations(&self) -> String {
        let enums = self.flags.iter().filter_map(|declared| {
            let (name, variants) = declared.choices.as_ref()?;
            let variants = variants
                .iter()
                .zip(&declared.flag.choices)
                .map(|(variant, text)| format!("{variant} = {text:?}"));
            Some(format!("flagstone::choices!(pub enum {name} {{ {} }});\n", join(variants, ", ")))
        });
        let groups = self
            .groups
            .iter()
            .enumerate()
            .map(|(index, (name, ident))| self.group(*name, ident, index == 0));
        let list = join(self.groups.iter().map(|(_, ident)| ident.clone()), ", ");
        let dialect = if self.is_hotspot { ", dialect(HotSpot)" } else { "" };
        let first = &self.flags[0].ident;
        format!(
            "{}\nflagstone::registry!(pub Vm: ({list}){dialect});\n\npub type First = {first};\n",
            join(enums.chain(groups), "\n")
        )
    }

    /// A call of `read!` for each flag, with its name in the table.
    pub fn reads(&self) -> String {
        let reads = self
            .flags
            .iter()
            .map(|Declared { flag, ident, .. }| format!("    read!({:?}, {ident}),\n", flag.name));
        format!("[\n{}]\n", join(reads, ""))
    }

    fn group(&self, name: Option<&str>, ident: &str, is_first: bool) -> String {
        let retired = match &self.table.retired[..] {
            names @ [_, ..] if is_first => format!(", retired({})", quoted(names.iter())),
            _ => String::new(),
        };
        let is_here = |flag: &str| self.declared(flag).flag.group.as_deref() == name;
        let flags = self
            .flags
            .iter()
            .filter(|declared| is_here(&declared.flag.name))
            .map(|declared| self.flag(declared));
        let rules = self.table.rules.iter().filter(|rule| is_here(&rule.set)).map(|rule| {
            // A weak rule's only conflicts are errors under every policy as it is.
            let is_always = rule.always && rule.strength == "strong";
            let strength = if is_always { "always" } else { &rule.strength };
            let target = self.declared(&rule.set);
            format!(
                "        {strength} {} => {} = {};\n",
                self.condition(&rule.when),
                target.ident,
                literal(target, &rule.value)
            )
        });
        let forbids = self.table.forbid.iter().filter(|forbid| is_here(&forbid.flag));
        let forbids = forbids.map(|forbid| {
            format!(
                "        forbid {} => {};\n",
                self.condition(&forbid.when),
                self.declared(&forbid.flag).ident
            )
        });
        format!(
            "flagstone::flags! {{\n    /// Flags of one component.\n    pub group {ident}{retired};\n\n{}\n    rules {{\n{}    }}\n}}\n",
            join(flags, ""),
            join(rules.chain(forbids), ""),
        )
    }

    fn flag(&self, declared: &Declared<'_>) -> String {
        let Declared { flag, ident, .. } = declared;
        let mut options = Vec::new();
        // An identifier gives a name in each dialect, and the other one may be taken.
        if !spells(ident, &flag.name, self.is_hotspot) || self.alike[&letters(&flag.name)] > 1 {
            options.push(format!(
                "name({:?})",
                if self.is_hotspot { flag.name.clone() } else { flag.name.replace('_', "-") }
            ));
        }
        match (&flag.min, &flag.max) {
            (Some(min), Some(max)) => options.push(format!(
                "range({}..={})",
                literal(declared, min),
                literal(declared, max)
            )),
            (Some(min), None) => options.push(format!("min({})", literal(declared, min))),
            (None, Some(max)) => options.push(format!("max({})", literal(declared, max))),
            (None, None) => {}
        }
        for (option, is_deprecated) in [("alias", false), ("deprecated_alias", true)] {
            let aliases = self
                .table
                .aliases
                .iter()
                .filter(|alias| alias.target == flag.name && alias.deprecated == is_deprecated);
            let names = quoted(aliases.map(|alias| &alias.name));
            options.extend((!names.is_empty()).then(|| format!("{option}({names})")));
        }
        options.extend(
            ROLES
                .iter()
                .filter(|(name, _)| self.is_hotspot && *name == flag.name)
                .map(|(_, role)| format!("role({role})")),
        );
        // A table without a gate has nothing to put its flags behind.
        let has_gate = |gate: usize| self.is_hotspot && self.by_name.contains_key(ROLES[gate].0);
        let has = |attribute: &str| flag.attrs.iter().any(|other| other == attribute);
        let is_forbidden = self.table.forbid.iter().any(|forbid| forbid.flag == flag.name);
        let words = [
            ("constant", flag.constant),
            ("diagnostic", has("diagnostic") && has_gate(0)),
            ("experimental", has("experimental") && has_gate(1)),
            ("manageable", has("manageable") && !is_forbidden && !flag.constant),
            ("deprecated", flag.deprecated),
            ("no_fingerprint", flag.fingerprint == Some(false)),
        ];
        options
            .extend(words.iter().filter(|(_, applies)| *applies).map(|(word, _)| word.to_string()));

        let help = flag.help.as_deref().unwrap_or("No description.");
        let (kind, default) = (rust_type(declared), literal(declared, &flag.default));
        format!(
            "    #[doc = {help:?}]\n    pub {ident}: {kind} = {default}{};\n",
            join(options.iter().map(|option| format!(", {option}")), "")
        )
    }

    fn condition(&self, condition: &Condition) -> String {
        let all = |operands: &[Condition], operator| {
            format!("({})", join(operands.iter().map(|operand| self.condition(operand)), operator))
        };
        match condition {
            Condition::Compare { flag, op, value } => {
                match (self.declared(flag), op.as_str(), value) {
                    (declared, "==", Value::Bool(on)) if declared.flag.kind == "bool" => {
                        format!("{}{}", if *on { "" } else { "!" }, declared.ident)
                    }
                    (declared, ..) => {
                        format!("({} {op} {})", declared.ident, literal(declared, value))
                    }
                }
            }
            Condition::All { all: operands } if operands.is_empty() => "true".into(),
            Condition::Any { any: operands } if operands.is_empty() => "(!(true))".into(),
            Condition::All { all: operands } => all(operands, " && "),
            Condition::Any { any: operands } => all(operands, " || "),
            Condition::Not { not } => format!("(!({}))", self.condition(not)),
        }
    }

    fn declared(&self, name: &str) -> &Declared<'a> {
        let alias = || {
            self.table
                .aliases
                .iter()
                .find(|alias| alias.name == name)
                .map(|alias| &self.by_name[alias.target.as_str()])
        };
        &self.flags[*self
            .by_name
            .get(name)
            .or_else(alias)
            .unwrap_or_else(|| panic!("the table has no flag `{name}`"))]
    }
}

fn rust_type<'a>(declared: &'a Declared<'_>) -> &'a str {
    match (declared.flag.kind.as_str(), &declared.choices) {
        (_, Some((name, _))) => name,
        ("maybe_bool", _) => "Option<bool>",
        ("string", _) => "Option<&'static str>",
        ("list", _) => "flagstone::List<&'static str>",
        ("bytes", _) => "flagstone::Size",
        ("duration", _) => "core::time::Duration",
        (primitive, _) => primitive,
    }
}

fn literal(declared: &Declared<'_>, value: &Value) -> String {
    match (declared.flag.kind.as_str(), value, &declared.choices) {
        (_, Value::String(text), Some((name, variants))) => {
            let index = declared.flag.choices.iter().position(|choice| choice == text);
            format!(
                "{name}::{}",
                variants[index.expect("a value of an enum is one of its choices")]
            )
        }
        ("list", Value::Null, _) => "&[]".into(),
        (_, Value::Null, _) => "None".into(),
        (_, Value::String(text), _) => format!("Some({text:?})"),
        (_, Value::Array(items), _) => {
            format!("&[{}]", quoted(items.iter().filter_map(Value::as_str)))
        }
        ("maybe_bool", ..) => format!("Some({value})"),
        ("f64", ..) => format!("{:?}", value.as_f64().expect("a float is a number")),
        ("bytes", ..) => format!("flagstone::Size::bytes({value})"),
        ("duration", ..) => format!("core::time::Duration::from_nanos({value})"),
        _ => value.to_string(),
    }
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

fn quoted(texts: impl Iterator<Item: std::fmt::Debug>) -> String {
    join(texts.map(|text| format!("{text:?}")), ", ")
}
