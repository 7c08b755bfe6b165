//! Flags that the build fixes: `FLAGSTONE_PIN="turbo=false,Gc.threads=4" cargo build`.
//!
//! A pin is `Registry:module.Group.name=value`, of which only `name=value` is needed. A group
//! applies pins as it is compiled, before any registry or prefix is known, and each registry then
//! checks that they hit what was meant.

use super::declaration::Declaration;
use super::group::Header;
use crate::base::{bytes, each, name};
use crate::meta::Attributes;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::{Constant, Form, Invalid, Repr, Syntax, choice, integer, switch};

pub(crate) const PINS: Pins = Pins(match option_env!("FLAGSTONE_PIN") {
    Some(pins) => pins.as_bytes().trim_ascii(),
    None => b"",
})
.checked();

/// The pins that are still to be read, between commas or blanks.
pub(crate) struct Pins(&'static [u8]);

pub(crate) struct Pin {
    /// Those that must have the flag, each before a colon. If there are none, all must.
    pub(crate) registries: &'static [u8],
    pub(crate) name: &'static [u8],
    value: &'static [u8],
}

impl Pins {
    /// Reads them all, so that a malformed one is one error and not one for each group.
    #[track_caller]
    const fn checked(self) -> Self {
        let mut rest = Self(self.0);
        while rest.next().is_some() {}
        self
    }

    #[track_caller]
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
            (subject, Some(value)) => {
                let (registries, name) = name::split_after_last(subject, b':');
                Some(Pin { registries, name, value })
            }
        }
    }
}

impl Pin {
    /// Whether `registry` must have the flag.
    pub(crate) const fn is_for(&self, registry: &str) -> bool {
        let mut rest = self.registries;
        while let (listed, Some(others)) = bytes::split_once(rest, b':') {
            if bytes::equal(listed, registry.as_bytes()) {
                return true;
            }
            rest = others;
        }
        self.registries.is_empty()
    }

    /// The name that the pin looks for in `group`: what follows the group's path, if it has that.
    pub(crate) const fn name_in(&self, group: &Header) -> &'static [u8] {
        let mut rest = self.name;
        while let (segment, Some(name)) = bytes::split_once(rest, b'.') {
            let modules = self.name.split_at(self.name.len() - rest.len()).0;
            if bytes::equal(segment, group.ident.as_bytes()) && is_in(group.module, modules) {
                return name;
            }
            rest = name;
        }
        self.name
    }

    /// The value that it gives `flag`, or else a message about the flag, the text and the type.
    const fn value_for(&self, flag: &Declaration) -> Result<Constant, &'static str> {
        let kind = &flag.class.kind;
        let read = match (kind.form, kind.limits) {
            _ if flag.has(Attributes::SECRET) => {
                return Err("flag `{}` is `secret`; take it out of FLAGSTONE_PIN");
            }
            _ if flag.has(Attributes::CONSTANT) && flag.pinned.is_none() => {
                return Err(
                    "flag `{}` is a constant in this build already; take it out of FLAGSTONE_PIN",
                );
            }
            _ if matches!(kind.repr, Repr::Span) => return Err(UNPINNABLE),
            (Form::Switch, _) => match switch::parse(self.value) {
                Ok(on) => Ok(on as u64),
                Err(invalid) => Err(invalid),
            },
            (Form::Choice, _) => choice::find(kind.choices, self.value),
            (Form::Integer, Some(_)) => match integer::read(self.value, Syntax::PLAIN, kind) {
                Ok(read) => Ok(read.bits()),
                Err(invalid) => Err(invalid),
            },
            _ => return Err(UNPINNABLE),
        };
        match read {
            Ok(bits) => Ok(Constant::Bits(bits)),
            Err(Invalid::OutOfRange) => {
                Err("flag `{}`: FLAGSTONE_PIN gives `{}`, which is out of range for `{}`")
            }
            Err(_) => Err("flag `{}`: FLAGSTONE_PIN gives `{}`, which is not a `{}`"),
        }
    }
}

const UNPINNABLE: &str =
    "flag `{}` cannot be pinned; FLAGSTONE_PIN takes switches, enums and integers of up to 64 bits";

/// Whether `path`, such as `vm::jit`, ends in `modules`, such as `jit.`.
const fn is_in(path: &str, modules: &[u8]) -> bool {
    let [modules @ .., b'.'] = modules else { return true };
    let (mut path, mut modules) = (path.as_bytes(), modules);
    loop {
        (path, modules) = match (path, modules) {
            ([] | [.., b':'], []) => return true,
            ([path @ .., b':', b':'], [modules @ .., b'.']) => (path, modules),
            ([path @ .., left], [modules @ .., right]) if *left == *right => (path, modules),
            _ => return false,
        };
    }
}

/// Whether users can call `flag` by `wanted`, in some dialect.
pub(crate) const fn is_named(flag: &Declaration, wanted: &[u8]) -> bool {
    if let Some(options) = &flag.options {
        each!(names in &[options.aliases, options.old_names] => {
            let Some(names) = names else { continue };
            each!(alias in names => {
                if bytes::same_name(wanted, alias.as_bytes()) {
                    return true;
                }
            });
        });
        if let Some(given) = options.name {
            return bytes::same_name(wanted, given.as_bytes());
        }
    }
    let ident = flag.ident.as_bytes();
    // Deriving is slow, and neither shortens a name nor changes its first and last letters.
    let ([first, ..], [.., last]) = (ident, ident) else { return false };
    matches!(wanted, [byte, ..] if *byte | 0x20 == *first | 0x20)
        && matches!(wanted, [.., byte] if bytes::fold(*byte) == bytes::fold(*last))
        && wanted.len() >= ident.len()
        && {
            let mut derived = [0; 2 * name::MAX_LEN];
            let len = name::derive(ident, &mut derived, 0);
            bytes::equal(wanted, ident) || bytes::same_name(wanted, derived.split_at(len).0)
        }
}

/// Runs `$body` for each pin and each of a group's flags that it names.
macro_rules! each_hit {
    ($pin:ident, $index:ident in $flags:ident, $group:ident => $body:block) => {
        let mut pins = PINS;
        while let Some($pin) = pins.next() {
            let wanted = $pin.name_in($group);
            each!($index in (0, $flags.len()) {
                if is_named(&$flags[$index], wanted) $body
            });
        }
    };
}

/// Turns the flags that the build pins into constants. The last pin on a flag wins.
pub(crate) const fn apply(flags: &mut [Declaration], group: &Header) {
    each_hit!(pin, index in flags, group => {
        let flag = &mut flags[index];
        if let Ok(value) = pin.value_for(flag) {
            flag.pinned = Some(value);
            // The pin is the value that a `required` flag asks for.
            flag.attributes.0 &= !Attributes::REQUIRED.0;
            flag.attributes.0 |= Attributes::CONSTANT.0;
        }
        // A wrong pin is for `check` to report, and must not look misspelt to a registry too.
        flag.attributes = flag.attributes.union(Attributes::PINNED);
    });
}

/// Refuses a pin that its flag cannot take.
#[track_caller]
pub(crate) const fn check(flags: &[Declaration], group: &Header) {
    each_hit!(pin, index in flags, group => {
        let flag = &flags[index];
        match pin.value_for(flag) {
            Ok(value) => flag.check_value(&value, "the value in FLAGSTONE_PIN"),
            Err(message) => refuse(
                message,
                &[Text(flag.ident), Text(bytes::text(pin.value)), Text(flag.class.kind.name)],
            ),
        }
    });
}
