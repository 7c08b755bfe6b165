//! Refuses a group or a flag that is wrong by itself.

use super::declaration::{Class, Declaration, Options};
use super::group::Header;
use super::pin;
use crate::base::each;
use crate::meta::{Attributes, Role};
use crate::rule::Comparison;
use crate::table::Extra;
use crate::value::mistake::Part::Text;
use crate::value::mistake::{Part, check_name, refuse};
use crate::value::size::MAX_UNIT;
use crate::value::syntax::Notation;
use crate::value::{Constant, Form, Raw, Repr, Type, Value};

/// Checks a group in several calls, so that each can stand at the part of the source that it checks.
#[doc(hidden)]
pub struct Checker<'a> {
    header: &'a Header,
    flags: &'a [Declaration],
}

impl<'a> Checker<'a> {
    pub const fn new(header: &'a Header, flags: &'a [Declaration]) -> Self {
        Self { header, flags }
    }

    #[track_caller]
    pub const fn check_group(&self) {
        let header = self.header;
        if let Some(mistake) = header.mistake {
            refuse("group `{}` {}", &[Text(header.ident), Text(mistake)]);
        }
        each!(retired in header.retired => {
            check_name(retired, header.ident);
        });
        header.release.check_names(header.formerly, header.ident);
    }

    /// Checks a flag that has options.
    #[track_caller]
    pub const fn check_flag(&self, index: usize) {
        self.check(&self.flags[index]);
    }

    /// Checks the flags that have no options, and the pins.
    #[track_caller]
    pub const fn finish(&self) {
        each!(flag in self.flags => {
            if !flag.class.holds_any_literal && !flag.has_options {
                self.check(flag);
            }
        });
        pin::check(self.flags, self.header);
    }

    #[track_caller]
    const fn check(&self, flag: &Declaration) {
        if let Some(Options { name: Some(given), .. }) = flag.options {
            check_name(given, flag.ident);
        }
        // Most flags have nothing that could be wrong besides, and const evaluation is slow.
        if let Declaration { is_ordinary: true, class: Class { mistake: None, .. }, .. } = flag {
            if !flag.class.holds_any_literal {
                flag.check_value(&flag.default, "the default");
            }
            return;
        }
        flag.check();
        self.header.release.check_flag(flag);
        flag.require(
            self.header.is_global || !flag.has(Attributes::LIVE),
            "is `live` in a `per_instance` group; resolve a new set instead",
        );
    }
}

impl Declaration {
    /// Refuses a value that the flag cannot have. `what` says where the value was written.
    #[track_caller]
    pub(crate) const fn check_value(&self, value: &Constant, what: &str) {
        let (kind, flag, what) = (&self.class.kind, Text(self.ident), Text(what));
        if let Constant::Bits(bits) = *value {
            let holdable = match (kind.repr, kind.limits) {
                (Repr::Float, _) => f64::from_bits(bits).is_finite(),
                (Repr::Signed, Some((_, max))) => bits as i64 <= max as i64,
                (_, Some((_, max))) => bits <= max,
                _ => true,
            };
            if !holdable {
                let plain = Type { optional: false, ..*kind };
                let shown = Part::Value(&plain, Raw::Bits(bits));
                refuse(
                    "flag `{}`: {} is {}, which a flag of its type cannot hold; change it",
                    &[flag, what, shown],
                );
            }
        }
        if let Some(min) = &self.min
            && self.compares(value, Comparison::Less, min)
        {
            let parts = [flag, what, self.part(value), self.part(min)];
            refuse(
                "flag `{}`: {} is {}, below the minimum of {}; change it or widen the range",
                &parts,
            );
        }
        if let Some(max) = &self.max
            && self.compares(value, Comparison::Greater, max)
        {
            let parts = [flag, what, self.part(value), self.part(max)];
            refuse(
                "flag `{}`: {} is {}, above the maximum of {}; change it or widen the range",
                &parts,
            );
        }
    }

    /// Refuses a declaration that is wrong by itself.
    #[track_caller]
    pub(crate) const fn check(&self) {
        let kind = &self.class.kind;
        if let Some(mistake) = self.class.mistake {
            self.require(false, mistake);
        }
        if self.has_bounds() {
            self.require(
                !kind.is_text() && !kind.list,
                "is text, which has no range; use `check(function)`",
            );
        }
        if let (Some(min), Some(max)) = (&self.min, &self.max)
            && !self.compares(min, Comparison::AtMost, max)
        {
            let parts = [Text(self.ident), self.part(min), self.part(max)];
            refuse("flag `{}`: the range {}..={} is empty; put the smaller end first", &parts);
        }
        if !self.class.is_switch {
            self.check_value(&self.default, "the default");
        }
        if self.has_options {
            self.check_attributes();
        }
        if let Some(options) = &self.options {
            self.check_options(options);
        }
    }

    #[track_caller]
    const fn check_attributes(&self) {
        let kind = &self.class.kind;
        if self.has(Attributes::COMMAND_LINE) {
            self.require(kind.is_text(), "is not text; remove `command_line`");
        }
        if self.has(Attributes::GATHER) {
            self.require(kind.list, "is not a `List`; remove `gather`");
        }
        if self.has(Attributes::LIVE) {
            self.require(
                cfg!(feature = "std") || kind.keeper().is_none(),
                "is `Parsed` and `live`, which needs the `std` feature",
            );
            self.require(
                !self.has(Attributes::UNSAFE),
                "is both `unsafe` and `live`; an unsafe flag must be frozen",
            );
        }
        if self.has(Attributes::CONSTANT.union(Attributes::DEVELOP)) && self.pinned.is_none() {
            self.check_constancy();
        }
    }

    /// Refuses the options that a constant would silently lose.
    #[track_caller]
    const fn check_constancy(&self) {
        self.require(
            !self.has(Attributes::REQUIRED),
            "is `required`, yet a build can make it a constant; remove one of the two options",
        );
        let depends_on_build =
            matches!(self.options, Some(Options { extra: Some(Extra { build: Some(_), .. }), .. }));
        let is_computed = matches!(
            self.options,
            Some(Options { extra: Some(Extra { computed: Some(_), .. }), .. })
        );
        self.require(
            depends_on_build || !(is_computed || self.has(Attributes::LIVE)),
            "is `constant`, so it cannot be `live` or `computed`; remove one of the two options",
        );
    }

    #[track_caller]
    const fn check_options(&self, options: &Options) {
        let kind = &self.class.kind;
        if let Some(option) = options.repeated {
            refuse(
                "flag `{}` is given its `{}` twice; keep one",
                &[Text(self.ident), Text(option)],
            );
        }
        if let Some(implicit) = &options.implicit {
            self.require(!kind.is_switch(), "is a switch, which needs no value; remove `implicit`");
            self.check_value(implicit, "the implicit value");
        }
        if let Some(role) = options.role {
            let fits = match role {
                Role::ProcessingMode => {
                    kind.optional && kind.digest() == <Option<crate::ProcessingMode>>::TYPE.digest()
                }
                Role::Why => kind.list && kind.is_text(),
                _ => kind.is_switch() && !kind.optional,
            };
            self.require(fits, "has the wrong type for its role; `flagstone::Role` gives the type");
        }
        if let Some(extra) = &options.extra {
            self.require(
                !extra.has_computed_bound() || !matches!(kind.repr, Repr::Span),
                "cannot have a computed bound; use `check(function)`",
            );
            self.require(
                !(extra.computed_min.is_some() && self.min.is_some()
                    || extra.computed_max.is_some() && self.max.is_some()),
                "is given one end of its range twice; keep one",
            );
            self.check_notation(&extra.notation);

            self.require(
                extra.separator.is_none() || kind.list,
                "is not a `List`; remove `separator`",
            );
            self.require(!matches!(extra.separator, Some(0)), "needs an ASCII `separator`");
            self.require(
                !matches!((extra.separator, kind.map), (Some(b'"'), _) | (Some(b'='), Some(_))),
                "has a `separator` that means something else in its value; choose another",
            );
        }
        each!(names in &[options.aliases, options.old_names] => {
            if let Some(names) = names {
                each!(alias in names => {
                    check_name(alias, self.ident);
                });
            }
        });
    }

    #[track_caller]
    const fn check_notation(&self, notation: &Notation) {
        let kind = &self.class.kind;
        if let Some(unit) = notation.unit {
            let (mismatch, range) = match unit.form {
                Form::Size => {
                    ("is not a `Size`; remove `unit`", "needs a `unit` from 1 byte to 1 EiB")
                }
                _ => ("is not a `Duration`; remove `unit`", "needs a `unit` from 1 ns to 36 years"),
            };
            self.require(unit.form as u8 == kind.form as u8, mismatch);
            self.require(matches!(unit.bits, 1..=MAX_UNIT), range);
        }
        self.require(
            notation.total.is_none() || matches!(kind.form, Form::Size),
            "is not a `Size`; remove `percent_of`",
        );
        self.require(notation.none.is_none() || kind.optional, "is not an `Option`; remove `none`");
    }

    #[track_caller]
    pub(crate) const fn require(&self, holds: bool, otherwise: &str) {
        if !holds {
            refuse("flag `{}` {}", &[Text(self.ident), Text(otherwise)]);
        }
    }
}
