//! No library: one `match` on the name, with borrowed arguments and the help in
//! one literal.

use super::{Declaration, Help, Peer, Recipe, declaration::kebab, each, spelling};
use crate::workload::Kind;

pub const BY_HAND: Peer = Peer {
    name: "match",
    recipe: Recipe::Rust { dependencies: r#"argv = "0.1""#, source },
    spell: spelling::dashed,
    help: Some(Help::USUAL),
};

fn source(flags: &[Declaration]) -> String {
    let fields =
        each(flags, |flag| format!("    {}: {},", flag.name, flag.rust_type("&'static str")));
    let defaults = each(flags, |flag| format!("        {}: {},", flag.name, flag.default));
    let help = each(flags, |flag| format!("  --{}\n      {}", kebab(&flag.name), flag.help));
    let arms = each(flags, arm);
    format!(
        r#"struct Flags {{
{fields}}}

#[inline(never)]
fn parse<T: std::str::FromStr>(value: &str) -> T {{
    value.parse().ok().expect("bad value")
}}

fn main() {{
    let mut flags = Flags {{
{defaults}    }};
    for word in argv::iter().skip(1) {{
        let word = word.to_str().and_then(|word| word.strip_prefix("--")).expect("not a flag");
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        let (name, on) = name.strip_prefix("no-").map_or((name, true), |name| (name, false));
        match name {{
{arms}            "help" => return print!("{{}}", {help:?}),
            _ => panic!("unknown flag {{name}}"),
        }}
    }}
    std::hint::black_box(&flags);
}}
"#
    )
}

fn arm(flag: &Declaration) -> String {
    let value = match flag.kind {
        Kind::Bool => "on",
        Kind::String => "value",
        _ => "parse(value)",
    };
    format!("            {:?} => flags.{} = {value},", kebab(&flag.name), flag.name)
}
