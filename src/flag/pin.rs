//! Flags that the build fixes: `FLAGSTONE_PIN="turbo=false,Gc.threads=4" cargo build`.
//!
//! A pin is `name=value`. `Group.name` picks one of two flags with the same name, and a leading
//! `Registry:` says which of a build's registries must have the flag.

use super::declaration::{Declaration, Options};
use super::mistake::{Part::Text, refuse};
use super::{Attributes, name};
use crate::base::bytes;
use crate::value::{Constant, Form, Invalid, Repr, Syntax, choice, integer, switch};

pub(crate) const PINS: Pins = Pins(match option_env!("FLAGSTONE_PIN") {
    Some(pins) => pins.as_bytes().trim_ascii(),
    None => b"",
});

/// The pins that are still to be read, between commas or blanks.
pub(crate) struct Pins(&'static [u8]);

pub(crate) struct Pin {
    pub(crate) registry: Option<&'static [u8]>,
    pub(crate) name: &'static [u8],
    value: &'static [u8],
}

impl Pins {
    pub(crate) const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) const fn next(&mut self) -> Option<Pin> {
        let mut len = 0;
        while len < self.0.len() && self.0[len] != b',' && !self.0[len].is_ascii_whitespace() {
            len += 1;
        }
        let (pin, rest) = self.0.split_at(len);
        self.0 = if let [_, rest @ ..] = rest { rest } else { rest };
        match bytes::split_once(pin, b'=') {
            ([], None) if rest.is_empty() => None,
            ([], None) => self.next(),
            (_, None) => refuse(
                "FLAGSTONE_PIN has `{}`; write each pin as `name=value`",
                &[Text(bytes::text(pin))],
            ),
            (name, Some(value)) => Some(match bytes::split_once(name, b':') {
                (registry, Some(name)) => Pin { registry: Some(registry), name, value },
                (_, None) => Pin { registry: None, name, value },
            }),
        }
    }
}

impl Pin {
    pub(crate) const fn names(&self, flag: &Declaration, group: &str) -> bool {
        let wanted = match bytes::split_once(self.name, b'.') {
            (qualifier, Some(rest)) if bytes::equal(qualifier, group.as_bytes()) => rest,
            _ => self.name,
        };
        if let Some(Options { name: Some(given), .. }) = flag.options {
            return bytes::same_name(wanted, given.as_bytes());
        }
        if bytes::equal(wanted, flag.ident.as_bytes()) {
            return true;
        }
        let mut derived = [0; 2 * name::MAX_LEN];
        // Deriving is slow, and never shortens a name.
        wanted.len() >= flag.ident.len()
            && bytes::fold(wanted[0]) == bytes::fold(flag.ident.as_bytes()[0])
            && {
                let len = name::derive(flag.ident.as_bytes(), &mut derived, 0);
                bytes::same_name(wanted, derived.split_at(len).0)
            }
    }

    #[track_caller]
    const fn bits(&self, flag: &Declaration) -> u64 {
        let kind = &flag.class.kind;
        let read = match (kind.form, kind.repr, kind.limits) {
            (_, Repr::Span, _) => None,
            (Form::Switch, ..) => Some(match switch::parse(self.value) {
                Ok(on) => Ok(on as u64),
                Err(invalid) => Err(invalid),
            }),
            (Form::Choice, ..) => Some(choice::find(kind.choices, self.value)),
            (Form::Integer, _, Some((min, max))) => Some(
                match integer::parse(self.value, Syntax::PLAIN, min as i64 as i128, max as u128) {
                    Ok(bits) => Ok(bits as u64),
                    Err(invalid) => Err(invalid),
                },
            ),
            _ => None,
        };
        let parts = [Text(flag.ident), Text(bytes::text(self.value)), Text(kind.name)];
        match read {
            Some(Ok(bits)) => bits,
            Some(Err(Invalid::OutOfRange)) => refuse(
                "flag `{}`: FLAGSTONE_PIN gives `{}`, which is out of range for `{}`",
                &parts,
            ),
            Some(Err(_)) => {
                refuse("flag `{}`: FLAGSTONE_PIN gives `{}`, which is not a `{}`", &parts)
            }
            None => refuse(
                "flag `{}` cannot be pinned; FLAGSTONE_PIN takes switches, integers and enums",
                &parts,
            ),
        }
    }
}

/// Turns `flag` into a constant if the build pins it. The last pin wins.
#[track_caller]
pub(crate) const fn apply(flag: &mut Declaration, group: &str) {
    let mut pins = PINS;
    while let Some(pin) = pins.next() {
        if pin.names(flag, group) {
            let value = Constant::Bits(pin.bits(flag));
            flag.check_value(&value, "the value in FLAGSTONE_PIN");
            let is_fixed = flag.has(Attributes::CONSTANT) && !flag.has(Attributes::PINNED);
            flag.require(
                !is_fixed,
                "is a constant in this build already; take it out of FLAGSTONE_PIN",
            );
            flag.pinned = Some(value);
            flag.attributes = flag.attributes.union(Attributes::CONSTANT).union(Attributes::PINNED);
        }
    }
}
