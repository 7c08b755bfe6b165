//! The rule audit and the generator of command lines.

mod exhaustive;
mod generator;
mod known;
mod never;
mod pairs;

/// Declares the registry `Vm` from flags without doc comments, and rules.
macro_rules! vm {
    (
        $([$($member:ty),*])?
        $($flag:ident: $value:ty = $default:expr $(, $option:ident $(($($argument:tt)*))?)*;)*
        $({ $($rules:tt)* })?
    ) => {
        flagstone::registry! {
            Vm: ($($($member),*)?);
            $(
                /// A flag.
                $flag: $value = $default $(, $option $(($($argument)*))?)*;
            )*
            $(rules { $($rules)* })?
        }
    };
}
use vm;

/// The lines of an audit that start with one of `kinds`.
fn lines(findings: &flagstone::audit::Findings, kinds: &[&str]) -> Vec<String> {
    let all = findings.iter().map(ToString::to_string);
    all.filter(|line| kinds.iter().any(|kind| line.starts_with(kind))).collect()
}

/// A check that no guess passes.
fn is_a_key(text: &str) -> Result<(), flagstone::Violation> {
    if text.starts_with("key-") { Ok(()) } else { Err("not a key".into()) }
}
