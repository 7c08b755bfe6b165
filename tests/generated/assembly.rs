//! What a read compiles to, in release, without LTO, when the flag is in another crate.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

use crate::scratch::Package;
use std::sync::LazyLock;

static ASSEMBLY: LazyLock<String> = LazyLock::new(|| {
    let package = Package::on_engine("reads");
    let path = package.path("reads.s");
    let emit = format!("--emit=asm={}", path.display());
    let arguments = ["--bin=reads", "--", &emit, "-Ccodegen-units=1", "-Clto=off"];
    package.cargo("rustc", &arguments).expect_success();
    std::fs::read_to_string(path).unwrap()
});

/// The labels and instructions of a function.
fn function(name: &str) -> Vec<&'static str> {
    let label = format!("{name}:");
    let lines: Vec<_> = ASSEMBLY
        .lines()
        .map(str::trim)
        .skip_while(|line| line.trim_start_matches('_') != label)
        .skip(1)
        .take_while(|line| !line.starts_with(".globl") && !line.starts_with(".section"))
        .filter(|line| line.ends_with(':') || line.starts_with(char::is_alphabetic))
        .collect();
    assert!(lines.iter().any(|line| line.starts_with("ret")), "{name} is {lines:#?}");
    lines
}

/// Whether it touches memory, other than the stack or the linker's table of addresses.
fn is_load(line: &str) -> bool {
    let elsewhere = ["GOTPCREL", ":got", "@GOT", "__imp_", "[sp", "%rsp"];
    line.contains(['(', '['])
        && !line.starts_with("lea")
        && !elsewhere.iter().any(|place| line.contains(place))
}

fn is_jump_or_call(line: &str) -> bool {
    let mnemonic = line.split([' ', '\t', '.']).next().unwrap();
    mnemonic.starts_with('j')
        || mnemonic.starts_with("call")
        || ["b", "bl", "blr", "br", "cbz", "cbnz", "tbz", "tbnz"].contains(&mnemonic)
}

/// How many loads, and how many jumps and calls, a read of `flag` has.
fn cost(flag: &str) -> (usize, usize) {
    let lines = function(&format!("read_{flag}"));
    println!("{flag}: {lines:#?}");
    let count = |test: fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    (count(is_load), count(is_jump_or_call))
}

/// How many loads there are in the blocks that jump back to their own start.
fn loads_in_loops(name: &str) -> usize {
    let lines = function(name);
    let loops: Vec<_> = lines
        .chunk_by(|_, next| !next.ends_with(':'))
        .filter_map(|block| {
            let label = block[0].strip_suffix(':')?;
            Some(&block[..block.iter().position(|line| line.ends_with(label))?])
        })
        .collect();
    assert!(!loops.is_empty(), "{name} is {lines:#?}");
    loops.concat().into_iter().filter(|line| is_load(line)).count()
}

#[test]
fn a_start_up_scalar_is_one_load() {
    for flag in ["Turbo", "TierUpCalls", "Bias", "Seed", "Growth", "Heap", "Gc"] {
        assert_eq!(cost(flag), (1, 0), "{flag}");
    }
}

#[test]
fn a_live_scalar_is_one_load() {
    for flag in ["TraceJit", "LogLevel", "Sampling", "SoftHeap", "NextGc"] {
        assert_eq!(cost(flag), (1, 0), "{flag}");
    }
}

#[test]
fn a_constant_is_no_load_and_text_is_more() {
    assert_eq!(cost("Paranoid"), (0, 0));
    assert!(matches!(cost("Log"), (2.., 1..)));
}

#[test]
fn only_a_read_through_the_token_is_hoisted_from_a_loop() {
    assert_eq!(loads_in_loops("loop_with_token"), 0);
    assert_ne!(loads_in_loops("loop_with_get"), 0);
}
