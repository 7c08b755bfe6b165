//! Where a declaration stands in its life, by the number of its group's release.

use super::declaration::Declaration;
use crate::base::{bytes, each};
use crate::table::{AliasKind, OldName};
use crate::value::mistake::{Part::Text, check_name, refuse};
use crate::value::{Form, Repr};

/// The release that a group is being built for, such as `2.1.0`.
#[derive(Clone, Copy)]
pub struct Release(pub(super) Option<&'static str>);

impl Release {
    /// Whether it is `other`, or later. A missing number is zero, and a suffix does not count, so
    /// work on `3.0.0-dev` is work on release 3.
    #[track_caller]
    pub(crate) const fn has_reached(self, other: &str) -> bool {
        let Some(own) = self.0 else {
            refuse(
                "release \"{}\" is named, but the crate has no version; give its group a `release(\"...\")`",
                &[Text(other)],
            )
        };
        let (own, other) = (numbers(own), numbers(other));
        each!(place in (0, own.len()) {
            if own[place] != other[place] {
                return own[place] > other[place];
            }
        });
        true
    }

    /// What the old name of a flag that is still there does in this release.
    #[track_caller]
    pub(crate) const fn kind_of(self, old: &OldName) -> AliasKind {
        match (old.deprecated_in, old.retired_in) {
            (_, Some(retired)) if self.has_reached(retired) => AliasKind::Retired,
            (Some(deprecated), _) if !self.has_reached(deprecated) => AliasKind::Plain,
            _ => AliasKind::Deprecated,
        }
    }

    /// Refuses the old names of `owner` that are unusable, or whose time is up.
    #[track_caller]
    pub(super) const fn check_names(self, names: &[OldName], owner: &str) {
        each!(old in names => {
            check_name(old.name, owner);
            if let Some(unknown) = old.unknown_in && self.has_reached(unknown) {
                let parts = [Text(owner), Text(old.name), Text(unknown)];
                refuse("`{}` has the old name \"{}\", which is unknown from release {} on; delete it", &parts);
            }
        });
    }

    /// Refuses a flag whose time is up, or that cannot take what its old names convert.
    #[track_caller]
    pub(super) const fn check_flag(self, flag: &Declaration) {
        let Some(options) = &flag.options else { return };
        if let Some(extra) = &options.extra
            && let Some(retired) = extra.retired_in
            && self.has_reached(retired)
        {
            refuse(
                "flag `{}` is retired from release {} on; delete it, and give its name to the group's `formerly`",
                &[Text(flag.ident), Text(retired)],
            );
        }
        let Some(names) = options.formerly else { return };
        self.check_names(names, flag.ident);
        let kind = &flag.class.kind;
        let is_number = matches!(kind.form, Form::Integer | Form::Size | Form::Duration)
            && !matches!(kind.repr, Repr::Span);
        each!(old in names => {
            if let Some(conversion) = old.conversion {
                flag.require(is_number, "is not an integer, a size or a duration, so an old name cannot convert to it");
                flag.require(matches!(conversion.factor, 1..=0x1000_0000_0000_0000), "has an old name whose unit is zero, or too large");
            }
        });
    }
}

#[track_caller]
const fn numbers(release: &str) -> [u64; 4] {
    let mut rest = bytes::split_once(bytes::split_once(release.as_bytes(), b'-').0, b'+').0;
    let (mut numbers, mut place) = ([0; 4], 0);
    loop {
        match rest {
            [digit @ b'0'..=b'9', more @ ..] => {
                numbers[place] = numbers[place] * 10 + (*digit - b'0') as u64;
                if more.is_empty() {
                    return numbers;
                }
                rest = more;
            }
            [b'.', more @ ..] if place + 1 < numbers.len() => (place, rest) = (place + 1, more),
            _ => refuse(
                "\"{}\" is not the number of a release; write it as in \"2.1\"",
                &[Text(release)],
            ),
        }
    }
}
