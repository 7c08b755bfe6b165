//! Enums whose variants users pick by name.

mod macros;

use super::mistake::Part::Text;
use super::mistake::refuse;
use super::{Form, Invalid, Type};
use crate::base::{bytes, each, name};

/// The index of `text` among `names`, in any case and with `-` and `_` alike.
pub const fn find(names: &[&str], text: &[u8]) -> Result<u64, Invalid> {
    each!(index in (0, names.len()) {
        if is_spelt(text, names[index].as_bytes()) {
            return Ok(index as u64);
        }
    });
    Err(Invalid::Malformed)
}

/// Whether `text` is `name`, in any case and with `-` and `_` alike.
#[inline(never)]
pub(crate) const fn is_spelt(text: &[u8], name: &[u8]) -> bool {
    if text.len() != name.len() {
        return false;
    }
    each!(at in (0, name.len()) {
        if bytes::fold(name[at]) != bytes::fold(text[at]) {
            return false;
        }
    });
    true
}

#[doc(hidden)]
pub const fn kind(name: &'static str, choices: &'static [&'static str]) -> Type {
    Type { choices, ..Type::of(Form::Choice, name, "one of") }
}

/// Ends each name in the text that [`spell`] writes.
const END: u8 = b'\n';

/// Writes each variant's name and an [`END`]. A variant is its identifier and perhaps a given name.
/// The words of a derived name have `dash` between them.
#[track_caller]
const fn spell_into(variants: &[&[&str]], dash: u8, out: &mut [u8]) -> usize {
    let mut at = 0;
    each!(variant in variants => {
        at = 1 + match variant {
            [ident, given] => {
                let is_padded = given.trim_ascii().len() != given.len();
                if given.is_empty() || is_padded || bytes::split_once(given.as_bytes(), END).1.is_some() {
                    refuse(
                        "variant `{}` needs a name of one line, with no blank at either end",
                        &[Text(ident)],
                    );
                }
                bytes::copy(out, at, given.as_bytes())
            }
            _ => {
                if variant[0].len() > name::MAX_LEN {
                    refuse("variant `{}` has a name of more than 255 bytes; shorten it", &[Text(variant[0])]);
                }
                let end = name::derive(variant[0].as_bytes(), out, at);
                name::replace_dashes(out, at, end, dash);
                end
            }
        };
        out[at - 1] = END;
    });
    at
}

#[doc(hidden)]
pub const fn idents<const COUNT: usize>(variants: &[&[&'static str]]) -> [&'static str; COUNT] {
    let mut idents = [""; COUNT];
    each!(index in (0, COUNT) {
        idents[index] = variants[index][0];
    });
    idents
}

#[doc(hidden)]
#[track_caller]
pub const fn room(variants: &[&[&str]]) -> usize {
    let mut room = 0;
    each!(variant in variants => {
        room += spell_into(&[*variant], b'-', &mut [0; 2 * name::MAX_LEN]);
    });
    room
}

#[doc(hidden)]
pub const fn spell<const ROOM: usize>(variants: &[&[&str]], dash: u8) -> [u8; ROOM] {
    let mut out = [0; ROOM];
    spell_into(variants, dash, &mut out);
    out
}

#[doc(hidden)]
pub const fn split<const COUNT: usize>(mut text: &'static [u8]) -> [&'static str; COUNT] {
    let mut names = [""; COUNT];
    each!(index in (0, COUNT) {
        let (name, Some(rest)) = bytes::split_once(text, END) else { unreachable!() };
        (names[index], text) = (bytes::text(name), rest);
    });
    names
}

/// Refuses two names that users could not tell apart.
#[doc(hidden)]
#[track_caller]
pub const fn check(of: &str, mut names: &[&str]) {
    while let [name, later @ ..] = names {
        if find(later, name.as_bytes()).is_ok() {
            refuse(
                "two variants of `{}` are both typed as `{}`; rename one",
                &[Text(of), Text(name)],
            );
        }
        names = later;
    }
}
