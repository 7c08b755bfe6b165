//! `examples/components`, in a copy that can be edited.

use crate::process::{Build, ROOT, build, run};
use std::{fs, path::Path, process::Command};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_file() {
            fs::write(to, fs::read(from).unwrap()).unwrap();
        } else if entry.file_name() != "target" {
            copy(&from, &to);
        }
    }
}

fn edit(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(old), "{file:?} lacks {old:?}");
    fs::write(file, text.replacen(old, new, 1)).unwrap();
}

fn launch(build: &Build, arguments: &str) -> String {
    let ended = run(Command::new(&build.program).args(arguments.split_whitespace()));
    ended.out + &ended.err
}

/// The steps share one build, so they are one test.
#[test]
fn components_share_a_command_line_but_neither_their_flags_nor_their_rebuilds() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("components");
    copy(&Path::new(ROOT).join("examples/components"), &folder);
    // These versions have been downloaded already.
    fs::copy(Path::new(ROOT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    edit(&folder.join("Cargo.toml"), r#""../..""#, &serde_json::to_string(ROOT).unwrap());
    let rebuild = || build(&folder, &["--target-dir=target"]);

    let first = rebuild().unwrap();
    let alignment = match std::env::consts::ARCH {
        "x86_64" => "aligns to 32",
        "aarch64" => "aligns to 64",
        _ => "aligns to 16",
    };
    for (arguments, expected) in [
        ("", alignment),
        ("-XX:+Embedded", "runtime: stacks of 256KiB"),
        ("-XX:+Embedded", "compiler: one tier"),
        ("-XX:+Embedded -XX:MaxHeapSize=32m", "a heap of 32MiB, 8MiB of it young, threads: 1"),
        ("-XX:NewSize=1g", "the heap is only 256MiB"),
        ("-XX:+PrintInlining", "needs -XX:+UnlockDiagnosticVMOptions"),
        ("-XX:+UnlockDiagnosticVMOptions -XX:+PrintInlining", "aloud"),
        ("-XX:+VerifyHeap", "unknown flag"),
    ] {
        let output = launch(&first, arguments);
        assert!(output.contains(expected), "{arguments}: {output}");
    }

    let flag = "/// Check the heap.\npub VerifyHeap: bool = false;\nrules {";
    edit(&folder.join("collector/src/lib.rs"), "rules {", flag);
    let second = rebuild().unwrap();
    assert_eq!(second.compiled, ["collector", "launcher"]);
    assert_eq!(launch(&second, "-XX:+VerifyHeap"), launch(&second, ""));

    let flags =
        [("runtime", "ThreadStackSize"), ("collector", "NewSize"), ("compiler", "PrintInlining")];
    for (component, _) in flags {
        let file = folder.join(component).join("src/lib.rs");
        for (owner, flag) in flags.into_iter().filter(|&(owner, _)| owner != component) {
            let trespass = format!("pub use {owner}::{flag};\nflagstone::flags!");
            edit(&file, "flagstone::flags!", &trespass);
            let error = rebuild().err().unwrap();
            assert!(error.contains(&format!("unresolved import `{owner}`")), "{error}");
            edit(&file, &trespass, "flagstone::flags!");
        }
    }
}
