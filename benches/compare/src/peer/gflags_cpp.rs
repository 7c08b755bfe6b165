//! The C++ gflags. Its flags register themselves before `main`, so reading one
//! keeps them all.

use super::{Declaration, Help, Peer, Recipe, each, spelling};

pub const GFLAGS_CPP: Peer = Peer {
    name: "gflags-cpp",
    recipe: Recipe::Cpp { packages: &["gflags"], source },
    spell: spelling::google,
    help: Some(Help { word: "--help", status: 1 }),
};

fn source(flags: &[Declaration]) -> String {
    let definitions = each(flags, |flag| {
        let Declaration { name, default, help, .. } = flag;
        format!("DEFINE_{}({name}, {default}, {help:?});", flag.cpp_type())
    });
    let first = &flags[0].name;
    format!(
        r#"#include <gflags/gflags.h>

{definitions}
int main(int argc, char** argv) {{
  gflags::ParseCommandLineFlags(&argc, &argv, true);
  if (argc != 1) return 2;
  auto first = FLAGS_{first};
  asm volatile("" : : "r"(&first) : "memory");
}}
"#
    )
}
