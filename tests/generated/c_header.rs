//! A C program reads a group through its generated header.

use crate::scratch::{Package, program_source};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

#[test]
fn c_reads_the_defaults_and_then_the_protected_values() {
    let mut package = Package::new("c_header");
    package.add("[lib]\ncrate-type = [\"lib\", \"staticlib\"]", &program_source("documented.rs"));
    package.add("[[bin]]", &program_source("header.rs"));
    let header = package.program().run(&[]).unwrap();
    assert!(!header.contains("jit_key"), "a secret has no function");
    std::fs::write(package.path("jit_flags.h"), header).unwrap();

    let compiled = Command::new("cc")
        .args(["-O2", "-Wall", "-Wextra", "-Werror", "-I.", "-o", "reads"])
        .args([program_source("reads.c"), package.output("release/libdocumented.a")])
        .current_dir(package.path(""))
        .status();
    assert!(compiled.unwrap().success());

    let run = |arguments: &[&str]| Command::new(package.path("reads")).args(arguments).output();
    let output = run(&[]).unwrap();
    assert!(output.status.success());
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(printed, "3000 -1 16 0.50 1024 0 0\n7 -5 16 0.25 8589934592 1 1\n");
    assert_eq!(run(&["write"]).unwrap().status.signal(), Some(signal_hook::consts::SIGSEGV));
}
