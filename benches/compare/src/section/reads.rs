//! The instructions in one read of a flag that another crate or file declares.

use anyhow::Result;

use super::Section;
use crate::{
    bench::Bench,
    callgrind::Profile,
    figures::{Figures, Measure, Row},
    peer::{self, Recipe, STD},
    program::Run,
    project::Project,
};

pub const READS: Section = Section {
    name: "reads",
    title: "Reads",
    method: "Instructions per read over the same loop with a literal, without LTO. The `if` is in \
        a loop that calls a function; the integer is in one that calls nothing.",
    measure,
};

pub const GLOBAL: Row = Row { library: STD, case: "plain global" };
pub const ONCE_LOCK: Row = Row { library: STD, case: "`OnceLock`" };
pub const ABSEIL: Row = Row { library: peer::ABSEIL.name, case: "`GetFlag`" };
pub const CONSTANT: Row = Row { library: peer::FLAGSTONE.name, case: "constant" };
pub const START_UP: Row = Row { library: peer::FLAGSTONE.name, case: "start-up" };
pub const LIVE: Row = Row { library: peer::FLAGSTONE.name, case: "live" };
pub const FROZEN: Row = Row { library: peer::FLAGSTONE.name, case: "`Frozen`" };
const ATOMIC: Row = Row { library: STD, case: "relaxed atomic" };
const GFLAGS: Row = Row { library: peer::GFLAGS.name, case: "`.flag`" };

const ROUNDS: usize = 100_000;

/// Each measure, and the function of `programs/reads.*` that it counts.
const LOOPS: [(Measure, &str); 2] =
    [(Measure::ReadSwitch, "read_switch"), (Measure::ReadInteger, "read_integer")];

/// One way to read a switch and an integer.
struct Reader {
    /// The other crate or file.
    declarations: String,
    /// What comes before the reads.
    setup: &'static str,
    switch: &'static str,
    integer: &'static str,
}

const LITERAL: Reader =
    Reader { declarations: String::new(), setup: "", switch: "false", integer: "7" };

fn readers() -> [(Row, Reader); 9] {
    let global = Reader {
        declarations: "pub static mut A: bool = false;\npub static mut B: u32 = 7;".into(),
        setup: "",
        switch: "unsafe { A }",
        integer: "unsafe { B }",
    };
    let atomic = Reader {
        declarations: "use std::sync::atomic::*;
            pub static A: AtomicBool = AtomicBool::new(false);
            pub static B: AtomicU32 = AtomicU32::new(7);"
            .into(),
        setup: "use std::sync::atomic::Ordering::Relaxed;",
        switch: "A.load(Relaxed)",
        integer: "B.load(Relaxed)",
    };
    let once_lock = Reader {
        declarations: "use std::sync::OnceLock;
            pub static A: OnceLock<bool> = OnceLock::new();
            pub static B: OnceLock<u32> = OnceLock::new();"
            .into(),
        setup: "A.set(false).unwrap(); B.set(7).unwrap();",
        switch: "*A.get().unwrap()",
        integer: "*B.get().unwrap()",
    };
    let gflags = Reader {
        declarations: "gflags::define! { pub --a = false }\ngflags::define! { pub --b: u32 = 7 }"
            .into(),
        setup: "gflags::parse();",
        switch: "A.flag",
        integer: "B.flag",
    };
    let abseil = Reader {
        declarations: r#"#include <absl/flags/flag.h>
            ABSL_FLAG(bool, a, false, "");
            ABSL_FLAG(uint32_t, b, 7, "");"#
            .into(),
        setup: "#include <absl/flags/declare.h>
            #include <absl/flags/flag.h>
            ABSL_DECLARE_FLAG(bool, a);
            ABSL_DECLARE_FLAG(uint32_t, b);",
        switch: "absl::GetFlag(FLAGS_a)",
        integer: "absl::GetFlag(FLAGS_b)",
    };
    let frozen = Reader {
        setup: "use flagstone::Registry;
            let started = Vm::init();
            let frozen = started.frozen().unwrap();",
        switch: "frozen.get::<A>()",
        integer: "frozen.get::<B>()",
        ..flagstone("")
    };
    [
        (CONSTANT, flagstone(", constant")),
        (START_UP, flagstone("")),
        (LIVE, flagstone(", live")),
        (FROZEN, frozen),
        (GLOBAL, global),
        (ATOMIC, atomic),
        (ONCE_LOCK, once_lock),
        (GFLAGS, gflags),
        (ABSEIL, abseil),
    ]
}

fn flagstone(lifetime: &str) -> Reader {
    Reader {
        declarations: format!(
            "flagstone::flags! {{
                /// The flags that are read.
                pub group G;
                /// A switch.
                pub A: bool = false{lifetime};
                /// An integer.
                pub B: u32 = 7{lifetime};
            }}
            flagstone::registry!(pub Vm: (G));"
        ),
        setup: "use flagstone::{Flag, Registry};\nlet _started = Vm::init();",
        switch: "A::get()",
        integer: "B::get()",
    }
}

fn measure(bench: &mut Bench) -> Result<Figures> {
    let mut figures = Figures::default();
    for (index, (row, reader)) in readers().into_iter().enumerate() {
        if !bench.includes(row.library) {
            continue;
        }
        let read = reader.profile(&format!("read-{index}"), row.library)?;
        let literal = LITERAL.profile(&format!("literal-{}", row.library), row.library)?;
        for (measure, function) in LOOPS {
            let each = (read.cost_of(function)? - literal.cost_of(function)?) / ROUNDS as f64;
            // Rounding drops what is done once, before the loop. Adding zero drops a sign.
            figures.add(row, measure, (each * 10.0).round() / 10.0 + 0.0);
        }
    }
    Ok(figures)
}

impl Reader {
    fn profile(&self, name: &str, library: &str) -> Result<Profile> {
        let Self { declarations, setup, switch, integer } = self;
        let peer = peer::ALL.into_iter().find(|peer| peer.name == library);
        let project = if let Some(Recipe::Cpp { packages, .. }) = peer.map(|peer| peer.recipe) {
            let main = format!(
                "{setup}\n#define ROUNDS {ROUNDS}\n#define SWITCH {switch}\n\
                 #define INTEGER {integer}\n{}",
                include_str!("../../programs/reads.cc"),
            );
            Project::cpp(name, packages, &[declarations, &main])?
        } else {
            let main = format!(
                "{}\nfn main() {{\nuse flags::*;\n{setup}\n\
                 measure({ROUNDS}, || {switch}, || {integer});\n}}\n",
                include_str!("../../programs/reads.rs"),
            );
            let dependencies = peer.and_then(peer::Peer::dependencies).unwrap_or("");
            Project::rust(name, dependencies, &main, Some(declarations))?
        };
        Profile::take(&Run::bare(&project.executable()?))
    }
}
