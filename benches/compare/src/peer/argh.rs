//! argh's derive, with one struct for all flags.

use super::{Declaration, Help, Peer, Recipe, each, spelling};
use crate::workload::Kind;

pub const ARGH: Peer = Peer {
    name: "argh",
    recipe: Recipe::Rust { dependencies: r#"argh = "0.1""#, source },
    spell: spelling::spaced,
    help: Some(Help::USUAL),
};

fn source(flags: &[Declaration]) -> String {
    let fields = each(flags, field);
    format!(
        "/// The flags.
#[derive(argh::FromArgs)]
#[allow(dead_code)]
struct Flags {{
{fields}}}

fn main() {{
    std::hint::black_box(&argh::from_env::<Flags>());
}}
"
    )
}

fn field(flag: &Declaration) -> String {
    let form = match flag.kind {
        Kind::Bool => "switch".to_owned(),
        _ => format!("option, default = {:?}", flag.owned_default()),
    };
    // argh refuses help that starts with a capital.
    let help = flag.help.to_lowercase();
    let (name, ty) = (flag.one_way_name(), flag.rust_type("String"));
    format!("    #[doc = {help:?}]\n    #[argh({form})]\n    {name}: {ty},")
}
