//! clap's derive. The flags are split into structs of 50, because one struct
//! of 1,000 takes many minutes to optimise.

use super::{Declaration, Help, Peer, Recipe, each, spelling};
use crate::workload::Kind;

pub const CLAP: Peer = Peer {
    name: "clap",
    recipe: Recipe::Rust {
        dependencies: r#"clap = { version = "4", features = ["derive"] }"#,
        source,
    },
    spell: spelling::dashed,
    help: Some(Help::USUAL),
};

fn source(flags: &[Declaration]) -> String {
    let parts = || flags.chunks(50).enumerate();
    let structs = each(parts(), |(index, flags)| {
        format!("#[derive(clap::Args)]\nstruct Part{index} {{\n{}}}", each(flags, field))
    });
    let fields =
        each(parts(), |(index, _)| format!("    #[command(flatten)] part{index}: Part{index},"));
    format!(
        "{structs}
#[derive(clap::Parser)]
struct Flags {{
{fields}}}

fn main() {{
    std::hint::black_box(&<Flags as clap::Parser>::parse());
}}
"
    )
}

fn field(flag: &Declaration) -> String {
    let default = match flag.kind {
        Kind::Bool => String::new(),
        Kind::String => format!(", default_value = {}", flag.default),
        _ => format!(", default_value_t = {}", flag.default),
    };
    let (name, ty) = (flag.one_way_name(), flag.rust_type("String"));
    format!("    #[doc = {:?}]\n    #[arg(long{default})]\n    {name}: {ty},", flag.help)
}
