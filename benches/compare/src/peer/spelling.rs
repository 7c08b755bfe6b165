//! The ways in which the libraries spell one argument.

use super::declaration::{kebab, snake};
use crate::workload::{Argument, Setting};

/// `--a-b`, `--no-a-b` and `--a-b=1`, in the table's own case.
pub fn gnu(argument: &Argument) -> Vec<String> {
    vec![word(&argument.name.replace('_', "-"), "no-", &argument.setting)]
}

/// `--a-b`, `--no-a-b` and `--a-b=1`.
pub fn dashed(argument: &Argument) -> Vec<String> {
    vec![word(&kebab(&argument.name), "no-", &argument.setting)]
}

/// `--a-b`, `--no-a-b` and `--a-b 1`.
pub fn spaced(argument: &Argument) -> Vec<String> {
    dashed(argument)[0].splitn(2, '=').map(str::to_owned).collect()
}

/// `--a_b`, `--noa_b` and `--a_b=1`.
pub fn google(argument: &Argument) -> Vec<String> {
    vec![word(&snake(&argument.name), "no", &argument.setting)]
}

/// `a_b=true`, `a_b=false` and `a_b=1`.
pub fn assignment(argument: &Argument) -> Vec<String> {
    let value = match &argument.setting {
        Setting::On => "true",
        Setting::Off => "false",
        Setting::To(value) => value,
    };
    vec![format!("{}={value}", snake(&argument.name))]
}

fn word(name: &str, negation: &str, setting: &Setting) -> String {
    match setting {
        Setting::On => format!("--{name}"),
        Setting::Off => format!("--{negation}{name}"),
        Setting::To(value) => format!("--{name}={value}"),
    }
}
