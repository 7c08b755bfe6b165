//! Each document in its real reader. These need other programs, so `.ci/run readers` runs them.

use crate::fixtures::*;
use clap::{Arg, Command};
use flagstone::manual::{Manual, Shell};
use flagstone::{Dialect, Registry};
use serde_json::Value;

/// Runs a program in an empty directory that holds `document` as `_vm`, and returns its output.
pub fn read(document: impl ToString, command: &[&str]) -> String {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("_vm"), document.to_string()).unwrap();
    let output = std::process::Command::new(command[0])
        .args(&command[1..])
        .current_dir(&directory)
        .env("HOME", directory.path())
        .envs([("LC_ALL", "C.UTF-8"), ("MANWIDTH", "200"), ("TERM", "vt100")])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    assert!(!directory.path().join("ran").exists(), "help text was run as a command");
    String::from_utf8(output.stdout).unwrap()
}

fn program() -> Command {
    Command::new("vm").version("1.2").about("runs scripts").arg(Arg::new("own").long("own"))
}

/// What Graphviz draws as text, after its own expansions.
fn drawn(graph: impl ToString) -> Vec<String> {
    let layout: Value = serde_json::from_str(&read(graph, &["dot", "-Tjson", "_vm"])).unwrap();
    let parts = ["objects", "edges"].into_iter().flat_map(|key| layout[key].as_array().unwrap());
    let steps = parts.filter_map(|part| part["_ldraw_"].as_array()).flatten();
    steps.filter_map(|step| step["text"].as_str().map(String::from)).collect()
}

#[test]
#[ignore = "needs dot"]
fn graphviz_draws_the_rules() {
    assert!(drawn(Manual::of::<Vm>().graph()).contains(&"--trace-jit and --no-jitless".into()));
    assert_eq!(drawn(Manual::of::<Hub>().graph()).len(), 52 + 100);
    let around = Manual::of::<Awkward>().graph_around(Awkward::info::<Text>(), 1);
    assert_eq!(drawn(around), ["--text", "--marks", r#""a" <b> &lt; \N \"#]);
}

fn man(manual: Manual<'_>) -> String {
    let mut page = Vec::new();
    manual.man_page(program(), &mut page).unwrap();
    read(String::from_utf8(page).unwrap(), &["man", "--warnings", "-l", "_vm"])
}

#[test]
#[ignore = "needs man"]
fn man_shows_the_program_and_the_flags() {
    let page = man(Manual::of::<Vm>());
    for part in ["vm - runs scripts", "--own", "v1.2", "Rule: --jitless implies --no-turbo\n"] {
        assert_has(&page, part);
    }
    assert_has(man(Manual::of::<Vm>().dialect(Dialect::HotSpot)), "-XX:TierUpCalls (u32, default");
    let page = man(Manual::of::<Awkward>());
    [AWKWARD, CONTROLS, "'br\n"].iter().for_each(|text| assert_has(&page, text));
}

/// What `shell` offers at the end of `line`.
fn offers<R: Registry>(shell: Shell, line: &str) -> String {
    const BASH: &str = r#"
        source ./_vm
        compopt() { :; }
        read -ra COMP_WORDS <<<"$1"
        [[ $1 == *' ' ]] && COMP_WORDS+=('')
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _vm vm "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\n' "${COMPREPLY[@]}""#;
    // zsh completes only in its line editor, so one runs on a pseudo-terminal.
    const ZSH: &str = r#"
        zmodload zsh/zpty
        zpty editor zsh -fi
        zpty -w editor 'stty columns 300 rows 100; LISTMAX=1000'
        zpty -w editor 'fpath=($PWD $fpath); autoload compinit; compinit -u -D'
        zpty -w editor 'finish() { zle -R; print DO""NE }; zle -N finish'
        zpty -w editor 'bindkey ^B finish ^A list-choices'
        zpty -w editor 'print REA""DY'
        zpty -r editor seen '*READY*'
        zpty -wn editor "$1"$'\1\2'
        zpty -r editor seen '*DONE*'
        print -r -- $seen"#;
    let script = Manual::of::<R>().completions(program(), shell).unwrap();
    match shell {
        Shell::Bash => read(script, &["bash", "-c", BASH, "bash", line]),
        Shell::Zsh => read(script, &["timeout", "60", "zsh", "-fc", ZSH, "zsh", line]),
        Shell::Fish => read(script, &["fish", "-Nc", "source _vm; complete -C $argv[1]", line]),
    }
}

#[test]
#[ignore = "needs bash, zsh and fish"]
fn shells_complete_names_negations_and_choices() {
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        let all = offers::<Vm>(shell, "vm --");
        ["--own", "--hotness", "--no-turbo", "--gc.kind"].iter().for_each(|n| assert_has(&all, n));
        ["--crash", "--verify-graph", "--dump"].iter().for_each(|name| assert_lacks(&all, name));
        assert_has(offers::<Vm>(shell, "vm --gc.kind "), "mark-sweep");
    }
}

#[test]
#[ignore = "needs bash, zsh and fish"]
fn shells_show_text_and_run_none_of_it() {
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        assert_has(offers::<Awkward>(shell, "vm --blocks "), "plain");
        let all = offers::<Awkward>(shell, "vm --");
        // bash shows no descriptions.
        let texts: &[&str] = if shell == Shell::Bash { &["--marks"] } else { &[AWKWARD, CONTROLS] };
        texts.iter().for_each(|text| assert_has(&all, text));
    }
}

#[test]
fn completions_refuse_a_clash_or_a_dialect_that_shells_would_get_wrong() {
    let (manual, clashing) = (Manual::of::<Vm>(), program().arg(Arg::new("opt").long("opt")));
    assert_has(manual.completions(clashing, Shell::Zsh).unwrap_err(), "--opt for its argument");
    let error = manual.dialect(Dialect::HotSpot).completions(program(), Shell::Zsh).unwrap_err();
    assert_has(error, "GNU dialect");
}
