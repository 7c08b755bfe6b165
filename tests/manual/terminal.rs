//! `--help` in a process of its own: this test program, run again.

use crate::fixtures::*;
use flagstone::Registry;
use std::io::{Read, Write};
use std::process::{Command, Output, Stdio};

const WORD: &str = "FLAGSTONE_TEST_HELP";

/// Runs a start-up with `word`. If `is_read` is false, standard output is closed before that.
fn start(word: &str, columns: &str, is_read: bool) -> Output {
    let runner = std::env::var("CROSS_RUNNER").unwrap_or_default();
    let mut child = Command::new("env")
        .args(runner.split_whitespace())
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", "terminal::help_has_a_usage_line_and_fits_the_columns", "--nocapture"])
        .envs([(WORD, word), ("COLUMNS", columns)])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut harness_text = child.stdout.as_mut().unwrap();
    let mut byte = [1];
    while byte != [0] {
        Read::read_exact(&mut harness_text, &mut byte).unwrap();
    }
    if !is_read {
        child.stdout = None;
    }
    child.wait_with_output().unwrap()
}

/// Marks the end of what the harness prints, and waits until the parent is ready.
fn be_the_child(word: String) {
    std::io::stdout().write_all(b"\0").and_then(|()| std::io::stdout().flush()).unwrap();
    std::io::stdin().read_to_end(&mut Vec::new()).unwrap();
    Vm::startup().arguments([word]).init();
}

fn help(word: &str, columns: &str) -> String {
    let output = start(word, columns, true);
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn help_has_a_usage_line_and_fits_the_columns() {
    if let Ok(word) = std::env::var(WORD) {
        return be_the_child(word);
    }
    for (columns, widths) in [("50", 41..=50), ("120", 81..=120), ("", 71..=80), ("0", 71..=80)] {
        let help = help("--help", columns);
        assert!(help.starts_with("Usage: manual-"), "{help}");
        assert!(widths.contains(&help.lines().map(str::len).max().unwrap()), "{help}");
    }
}

#[test]
fn a_topic_searches_and_all_adds_hidden_flags() {
    assert_has(help("--help=all", ""), "--crash");
    assert_lacks(help("--help", ""), "--crash");
    assert_lacks(help("--help=Heap", ""), "--turbo");
    assert_has(help("--help=zebra", ""), "No flag matches `zebra`.");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let output = start("--help", "", false);
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
