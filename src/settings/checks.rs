//! The checks on a finished resolution: constants, gates, required flags and constraints.

use super::error::{Error, error};
use super::rank::origins;
use super::{Explanation, Phase, Policy, View};
use crate::flag::{Attributes, Role};
use crate::registry::{FlagInfo, table::ExtraRow};
use crate::rule::Origin;
use crate::rule::entry::{Action, Entry};
use crate::rule::solver::{Clash, Conflict};
use crate::rule::state::Decider;
use crate::value::{Invalid, Raw, Syntax, list::LENGTH_BYTES, list::Texts};
use core::fmt;

impl View<'_> {
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.outcome.is_notable && self.switch(Role::IgnoreUnknown) != Some(true) {
            self.written()
                .entries
                .iter()
                .enumerate()
                .try_for_each(|(index, entry)| self.check_entry(index, entry))?;
        }
        self.check_gates()?;
        self.check_disallow_stands()?;
        let mut violations = None;
        for extra in self.table.parts.extras {
            self.check_presence(extra.flag)?;
            self.check_constraints(extra, &mut violations);
        }
        violations.map_or(Ok(()), Err)
    }

    fn check_entry(&self, index: usize, entry: &Entry) -> Result<(), Error> {
        let written = self.written();
        if entry.action == Action::Unknown {
            let source = written.source(entry.mark);
            return Err(crate::parse::unknown_flag(
                self.table,
                self.table.dialect,
                written.name(entry),
                source,
                true,
            ));
        }
        match self.is_lost_on_constant(entry) && self.policy() != Policy::Lenient {
            true => Err(error!(
                ReadOnly,
                self.table.flag(entry.flag.into()),
                "{}",
                self.lost_on_constant(index)
            )),
            false => Ok(()),
        }
    }

    /// Whether `entry` asks a constant for another value. Defaults yield in silence.
    pub(super) fn is_lost_on_constant(&self, entry: &Entry) -> bool {
        let flag = usize::from(entry.flag);
        entry.action == Action::Misused
            || (entry.is_value()
                && entry.mark.origin.is_firm()
                && self.table.row(flag).has(Attributes::CONSTANT)
                && !self.state().same(flag, entry.bits, self.table.row(flag).default))
    }

    pub(super) fn lost_on_constant(&self, index: usize) -> impl fmt::Display {
        let entry = &self.entries[index];
        let (flag, source) =
            (self.table.flag(entry.flag.into()), self.written().source(entry.mark));
        fmt::from_fn(move |f| write!(f, "{}, so it cannot be changed ({source})", constancy(flag)))
    }

    /// A gate must be on when its flag is set, or in the end.
    fn check_gates(&self) -> Result<(), Error> {
        for (attribute, role) in Role::GATES {
            if let Some(gate) = self.table.role(role)
                && self.outcome.attributes.intersects(attribute)
                && self.switch(role) == Some(false)
                && let Some(entry) = self.first_while_off(gate, attribute)
            {
                let source = self.written().source(entry.mark);
                return Err(crate::parse::locked(self.table, entry.flag.into(), gate, source));
            }
        }
        Ok(())
    }

    /// The first explicit value, by rank, that a flag with `attribute` got while `gate` was off.
    #[cold]
    fn first_while_off(&self, gate: usize, attribute: Attributes) -> Option<&Entry> {
        let entries = self.written().entries;
        let of = |origin| entries.iter().filter(move |entry| entry.mark.origin as u8 == origin);
        let mut is_on = self.table.row(gate).default != 0;
        origins(entries).flat_map(of).filter(|entry| entry.is_value()).find(|entry| {
            match self.table.row(entry.flag.into()) {
                row if row.has(Attributes::CONSTANT) => false,
                _ if usize::from(entry.flag) == gate => {
                    is_on = entry.bits != 0;
                    false
                }
                row => row.has(attribute) && entry.mark.origin.is_explicit() && !is_on,
            }
        })
    }

    /// Unsafe values are kept out by a switch, so once that is given nothing may override it.
    fn check_disallow_stands(&self) -> Result<(), Error> {
        let state = self.state();
        if let Some(flag) = self.table.role(Role::DisallowUnsafe)
            && let Some(given) = state.explicit_entry(flag).map(Decider::Entry)
            && state.bits_by(flag, given) > state.bits(flag)
        {
            let deciders = [state.decider(flag), given];
            return Err(self.contradiction(Conflict {
                clash: Clash::Disagreement,
                flag,
                deciders,
            }));
        }
        Ok(())
    }

    /// Checks what const code could not: that a flag is given, or that its declared text parses.
    fn check_presence(&self, flag: usize) -> Result<(), Error> {
        let info = self.table.flag(flag);
        if info.has(Attributes::REQUIRED) && self.origin_at(flag) == Origin::Default {
            return Err(error!(MissingValue, info, "{info} is required"));
        }
        if !info.kind().has_unchecked_literals()
            || matches!(self.state().decider(flag), Decider::Entry(_))
        {
            return Ok(());
        }
        let parses = |text: &[u8]| {
            // There is room for an item's length, so only a value that has parsed can run out.
            let mut out = arrayvec::ArrayVec::<u8, LENGTH_BYTES>::new();
            let read = self.table.codec(flag).read(text, Syntax::PLAIN, &mut out);
            matches!(read, Ok(_) | Err(Invalid::NoRoom))
        };
        match self.raw(flag) {
            Raw::Unset => Ok(()),
            raw if info.kind().list && Texts(raw).all(parses) => Ok(()),
            raw if !info.kind().list && raw.bytes().is_some_and(parses) => Ok(()),
            _ => Err(error!(
                BadValue,
                info,
                "{} is declared with text that its type cannot parse",
                self.why(info)
            )),
        }
    }

    fn check_constraints(&self, extra: &ExtraRow, violations: &mut Option<Error>) {
        let ExtraRow { flag, options, .. } = *extra;
        let own = options.check.map(|check| check(self.raw(flag)));
        let constraint = options.constraint.filter(|&(_, phase)| self.has_reached(phase));
        let shared = constraint.map(|(constraint, _)| constraint(self, self.raw(flag)));
        for why in own.into_iter().chain(shared).filter_map(Result::err) {
            let value = Explanation::new(*self, flag, self.state().decider(flag));
            match violations {
                Some(error) => error.message.add(format_args!("\n{value}: {why}")),
                None => *violations = Some(error!(Constraint, value.flag(), "{value}: {why}")),
            }
        }
    }

    pub(super) fn has_reached(&self, phase: Phase) -> bool {
        phase == Phase::AFTER_ERGONOMICS
            || self
                .entries
                .iter()
                .rev()
                .any(|entry| entry.action == Action::Reached && entry.bits == phase.0)
    }
}

/// Says that a flag is a constant, with what value, and which build could set it.
pub(crate) fn constancy(flag: FlagInfo) -> impl fmt::Display {
    fmt::from_fn(move |f| match (flag.build(), flag.default()) {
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
