//! The errors and the parts of messages that several stages share.

use super::{Error, Source, error};
use crate::base::display;
use crate::base::escape::{Quoted, escaped};
use crate::meta::{Attributes, FlagIndex, Role};
use crate::table::{FlagInfo, Table};
use crate::value::{Form, Raw};
use core::fmt::{self, Display};

#[cold]
pub(crate) fn no_room(capacity: &str) -> Error {
    error!(NoRoom, None, "{}", too_small(capacity))
}

/// Says which `capacity` of a store has run out.
pub(crate) fn too_small(capacity: &str) -> impl Display {
    display(move |f| {
        write!(
            f,
            "the settings do not fit in their store; raise {capacity} in `Inline<TEXT, SETTINGS>`"
        )
    })
}

/// Stands in a message for a word that it does not quote.
pub(crate) const WITHHELD: &str = "not shown since it may be part of a secret";

/// Displays text that was not understood, in backticks. If a secret's name is in it, the rest may
/// be the secret and is left out.
pub(crate) fn discreetly(table: &Table, text: &[u8]) -> impl fmt::Display {
    display(move |f| match table.end_of_secret_name(text).map(|end| text.split_at(end)) {
        None | Some((_, [] | [_])) => Quoted(text).fmt(f),
        Some((start, _)) => write!(f, "{}...", Quoted(start)),
    })
}

/// What users may type for a flag.
pub(crate) fn expected(flag: FlagInfo) -> impl fmt::Display {
    display(move |f| {
        let (kind, default) = (flag.kind(), flag.default());
        f.write_str(if kind.is_map() { "key=value, where the value is " } else { "" })?;
        escaped(kind.expected).fmt(f)?;
        if let Some(total) = flag.notation().total {
            write!(f, ", or a percentage of {}", escaped(total.description))?;
        }

        for (index, choice) in kind.choices.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { " " } else { ", " }, escaped(choice))?;
        }
        // A type that is only `FromStr` cannot describe itself, but its default is an example.
        if kind.form == Form::Parsed
            && !(kind.list || flag.has(Attributes::SECRET) || default.is_none())
        {
            write!(f, ", such as `{default}`")?;
        }
        or_none(f, flag)
    })
}

/// Ends what is expected of an optional flag with the word that unsets it, if it has one.
fn or_none(f: &mut fmt::Formatter<'_>, flag: FlagInfo) -> fmt::Result {
    let kind = flag.kind();
    if let Some(word) = flag.words_for_none().first() {
        return write!(f, ", or {} for none", Quoted(word.as_bytes()));
    }
    let has_word = !matches!(kind.form, Form::Switch | Form::Text | Form::Path)
        && crate::value::choice::find(kind.choices, b"none").is_err();
    f.write_str(if kind.optional && has_word { ", or none" } else { "" })
}

/// A flag's range, with `limits` for the ends that it does not declare.
pub(crate) fn range(flag: FlagInfo, limits: Option<(u64, u64)>) -> impl fmt::Display {
    display(move |f| {
        let [min, max] = flag.ends();
        let limits = limits
            .map(|ends| <[u64; 2]>::from(ends).map(|end| flag.show(Raw::Bits(end)).revealed()));
        fn either<'a>(
            own: &'a Option<impl fmt::Display>,
            limit: Option<&'a impl fmt::Display>,
        ) -> Option<&'a dyn fmt::Display> {
            own.as_ref().map(|own| own as _).or(limit.map(|limit| limit as _))
        }
        let limit = |end: usize| limits.as_ref().map(|limits| &limits[end]);
        match (either(&min, limit(0)), either(&max, limit(1))) {
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => write!(f, "what a {} can hold", escaped(flag.kind().name)),
        }?;
        or_none(f, flag)
    })
}

/// Says that a flag is a constant, with what value, and which build could set it.
pub(crate) fn constancy(flag: FlagInfo) -> impl fmt::Display {
    display(move |f| match (flag.build(), flag.default()) {
        (_, value) if flag.has(Attributes::PINNED) => {
            write!(f, "{flag} is pinned to {value} by FLAGSTONE_PIN in this build")
        }
        (Some("debug_assertions"), value) => {
            write!(f, "{flag} can be set only in a debug build and is {value} in this one")
        }
        (Some(cfg), value) => write!(
            f,
            "{flag} can be set only in a build with cfg({}) and is {value} in this one",
            escaped(cfg)
        ),
        (None, value) => write!(f, "{flag} is the constant {value}"),
    })
}

#[cold]
pub(crate) fn locked(
    table: &'static Table,
    flag: FlagIndex,
    gate: FlagIndex,
    source: Source<'_>,
) -> Error {
    let sort = if Some(gate) == table.role(Role::UnlockDiagnostic) {
        "diagnostic"
    } else {
        "experimental"
    };
    let (flag, unlock) =
        (table.flag(flag), table.dialect.setting(table.flag(gate).show(Raw::Bits(1))));
    error!(Locked, flag, "{flag} ({source}) is {sort}, and needs {unlock}")
}
