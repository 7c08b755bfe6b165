//! Complaints on standard error.

use std::fmt;
use std::io::{self, Write};

pub(crate) fn complain(level: &str, text: &dyn fmt::Display) {
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "{level}: {text}");
}

pub(crate) fn warn(text: &dyn fmt::Display) {
    complain("warning", text);
}
