//! The errors and the parts of messages that several stages share.

use super::{Error, Source, error};
use crate::base::display;
use crate::meta::{Attributes, FlagIndex, Role};
use crate::table::{FlagInfo, Shown, Table};
use crate::value::Raw;
use core::fmt;

#[cold]
pub(crate) fn no_room(capacity: &str) -> Error {
    error!(
        NoRoom,
        None,
        "the settings do not fit in their store; raise {capacity} in `Inline<TEXT, SETTINGS>`"
    )
}

/// What users may type for a flag.
pub(crate) fn expected(flag: FlagInfo) -> impl fmt::Display {
    display(move |f| {
        f.write_str(flag.kind().expected)?;
        let mut separators = core::iter::once(" ").chain(core::iter::repeat(", "));
        flag.kind()
            .choices
            .iter()
            .zip(&mut separators)
            .try_for_each(|(choice, separator)| write!(f, "{separator}{choice}"))
    })
}

/// A flag's range, with `limits` for the ends that it does not declare.
pub(crate) fn range(flag: FlagInfo, limits: Option<(u64, u64)>) -> impl fmt::Display {
    display(move |f| {
        let limit = |bits: Option<u64>| bits.map(|bits| flag.show(Raw::Bits(bits)));
        let min = flag.min().or(limit(limits.map(|(min, _)| min))).map(Shown::revealed);
        match (min, flag.max().or(limit(limits.map(|(_, max)| max))).map(Shown::revealed)) {
            (Some(min), Some(max)) => write!(f, "{min} to {max}"),
            (Some(min), None) => write!(f, "at least {min}"),
            (None, Some(max)) => write!(f, "at most {max}"),
            (None, None) => write!(f, "what a {} can hold", flag.kind().name),
        }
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
            "{flag} can be set only in a build with cfg({cfg}) and is {value} in this one"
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
