//! cvars, which sets a field by name. It has no help and no command line of its
//! own, so the program borrows each argument and splits it at its `=`.

use super::{Declaration, Peer, Recipe, each, spelling};

pub const CVARS: Peer = Peer {
    name: "cvars",
    recipe: Recipe::Rust { dependencies: "cvars = '0.4'\nargv = '0.1'", source },
    spell: spelling::assignment,
    help: None,
};

fn source(flags: &[Declaration]) -> String {
    let fields = each(flags, |flag| {
        let Declaration { name, help, .. } = flag;
        let (ty, default) = (flag.rust_type("String"), flag.owned_default());
        format!("    #[doc = {help:?}]\n    {name}: {ty} = {default},")
    });
    format!(
        "cvars::cvars! {{
{fields}}}

fn main() {{
    let mut flags = Cvars::default();
    for word in argv::iter().skip(1) {{
        let (name, value) = word.to_str().unwrap().split_once('=').unwrap();
        flags.set_str(name, value).unwrap();
    }}
    std::hint::black_box(&flags);
}}
"
    )
}
