//! Declares the tables in `cranelift.json` and `mmtk.json`, from the folder in `OPTION_TABLES`.

use serde_json::Value;
use std::{env, fmt::Write, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-env-changed=OPTION_TABLES");
    let folder = env::var("OPTION_TABLES").expect("OPTION_TABLES names the folder of the tables");
    let [cranelift, mmtk] = ["cranelift.json", "mmtk.json"].map(|name| {
        let path = Path::new(&folder).join(name);
        println!("cargo::rerun-if-changed={}", path.display());
        serde_json::from_slice::<Value>(&fs::read(path).unwrap()).unwrap()
    });
    let [shared, x86] = ["shared", "x86"].map(|group| &cranelift["groups"][group]);
    let code = [
        registry("shared", &shared["settings"], &shared["presets"]),
        registry("x86", &x86["settings"], &x86["presets"]),
        registry("gc", &mmtk["options"], &Value::Null),
    ];
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("tables.rs"), code.concat()).unwrap();
}

fn registry(module: &str, options: &Value, presets: &Value) -> String {
    let (mut enums, mut flags) = (String::new(), String::new());
    for option in items(options) {
        let (name, default) = (text(&option["name"]), &option["default"]);
        let ident = camel(name);
        let declared = match text(&option["type"]) {
            "enum" => {
                let variants: Vec<_> = items(&option["values"]).map(|it| camel(text(it))).collect();
                writeln!(
                    enums,
                    "flagstone::choices!(pub enum {ident}Choice {{ {} }});",
                    variants.join(", ")
                )
                .unwrap();
                format!("{ident}Choice = {ident}Choice::{}", camel(text(default)))
            }
            "Address" => format!("usize = {default}"),
            kind if kind.starts_with(char::is_uppercase) => format!(
                "flagstone::Parsed<crate::Foreign<mmtk::util::options::{kind}>> = \"\", computed(\"the original's\", \
                 |_| crate::Foreign(Clone::clone(&*mmtk::util::options::Options::default().{name})))"
            ),
            kind => match default {
                Value::String(expression) => format!("{kind} = {expression}"),
                Value::Null => format!("{kind} = 1"),
                literal => format!("{kind} = {literal}"),
            },
        };
        writeln!(flags, "/// An option.\npub {ident}: {declared};").unwrap();
    }
    for preset in items(presets) {
        let parts = items(&preset["includes_presets"]).chain(items(&preset["sets_directly"]));
        let parts: Vec<_> = parts.map(|part| format!("{} = true", camel(text(part)))).collect();
        let name = text(&preset["name"]);
        writeln!(
            flags,
            "/// A preset.\npub {}: flagstone::Preset = flagstone::preset![{}], name({name:?});",
            camel(name),
            parts.join(", ")
        )
        .unwrap();
    }
    format!(
        "pub mod {module} {{ {enums}
            flagstone::flags! {{ /// The options.\n pub group Group, per_instance; {flags} }}
            flagstone::registry!(pub All: (Group), names(SnakeCase), presets(WhenGiven));
        }}"
    )
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().expect("the table has text here")
}

fn camel(name: &str) -> String {
    name.split(['_', '-']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
