//! The gflags crate. Its flags register themselves before `main`, so reading
//! one keeps them all.

use super::{Declaration, Help, Peer, Recipe, each, spelling};

pub const GFLAGS: Peer = Peer {
    name: "gflags",
    recipe: Recipe::Rust { dependencies: r#"gflags = "0.3""#, source },
    spell: spelling::google,
    help: Some(Help::USUAL),
};

fn source(flags: &[Declaration]) -> String {
    let definitions = each(flags, |flag| {
        let Declaration { name, default, help, .. } = flag;
        let ty = flag.rust_type("&str");
        format!("gflags::define! {{\n    #[doc = {help:?}]\n    --{name}: {ty} = {default}\n}}")
    });
    let first = flags[0].name.to_uppercase();
    format!(
        "{definitions}
gflags::define! {{ --help = false }}

fn main() {{
    assert!(gflags::parse().is_empty());
    if HELP.flag {{
        gflags::print_help_and_exit(0);
    }}
    std::hint::black_box({first}.flag);
}}
"
    )
}
