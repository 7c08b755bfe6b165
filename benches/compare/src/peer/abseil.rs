//! Abseil's flags. They register themselves before `main`, so reading one keeps
//! them all.

use super::{Declaration, Help, Peer, Recipe, each, spelling};

pub const ABSEIL: Peer = Peer {
    name: "abseil",
    recipe: Recipe::Cpp { packages: &["absl_flags", "absl_flags_parse"], source },
    spell: spelling::google,
    // `--help` lists only the flags of a file that is named after the program.
    help: Some(Help { word: "--helpfull", status: 1 }),
};

fn source(flags: &[Declaration]) -> String {
    let definitions = each(flags, |flag| {
        let Declaration { name, default, help, .. } = flag;
        let ty = match flag.cpp_type() {
            "string" => "std::string".to_owned(),
            plain @ ("bool" | "double") => plain.to_owned(),
            integer => format!("{integer}_t"),
        };
        format!("ABSL_FLAG({ty}, {name}, {default}, {help:?});")
    });
    let first = &flags[0].name;
    format!(
        r#"#include <absl/flags/flag.h>
#include <absl/flags/parse.h>

{definitions}
int main(int argc, char** argv) {{
  if (absl::ParseCommandLine(argc, argv).size() != 1) return 2;
  auto first = absl::GetFlag(FLAGS_{first});
  asm volatile("" : : "r"(&first) : "memory");
}}
"#
    )
}
