//! Rust identifiers for the names in a table.

use heck::ToUpperCamelCase;
use std::collections::HashSet;

/// Hands out each identifier once.
pub struct Idents(HashSet<String>);

impl Idents {
    /// Keeps back the names that the generated code uses itself.
    pub fn new() -> Self {
        Self(["self", "option", "some", "none", "vm", "first"].map(String::from).into())
    }

    /// An identifier for `name`. A name that already is one is kept.
    pub fn fresh(&mut self, name: &str) -> String {
        let is_ident = name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let mut ident = if is_ident { name.into() } else { name.to_upper_camel_case() };
        if !ident.starts_with(char::is_alphabetic) {
            ident.insert(0, 'N');
        }
        while !self.0.insert(letters(&ident)) {
            ident.push('X');
        }
        ident
    }
}

/// Whether `ident` plainly spells `name`, so that a user would not write `name(...)`.
pub fn spells(ident: &str, name: &str, is_hotspot: bool) -> bool {
    if is_hotspot {
        return ident == name && !name.starts_with("No");
    }
    let is_word = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'z', _, ..])
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    name.split(['_', '-']).all(is_word) && ident == name.to_upper_camel_case()
}

/// What is left of a name without its case and its separators.
pub fn letters(name: &str) -> String {
    name.to_lowercase().replace(['_', '-'], "")
}
