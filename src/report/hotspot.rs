//! The JVM's listings, in the columns that scripts parse.

use super::columns::{Columns, padding};
use super::{SORTED_AT_ONCE, by_name};
use crate::base::display;
use crate::meta::FlagIndex;
use crate::value::list::ItemTexts;
use crate::value::{Form, Raw, Repr};
use crate::{Attributes, Dialect, FlagInfo, Group, Origin, Role, Shown, Source, View};
use arrayvec::ArrayVec;
use core::fmt::{self, Display, Write};

const TYPE_WIDTH: usize = 9;
const NAME_COLUMN: usize = 10;
const EQUALS_COLUMN: usize = 50;
const VALUE_COLUMN: usize = 53;
const RANGE_COLUMN: usize = 61;
const BOUND_WIDTH: usize = 25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListingKind {
    Defaults,
    Values,
    Ranges,
}

pub(super) struct Listing<'a> {
    pub(super) view: View<'a>,
    pub(super) content: ListingKind,
}

impl Display for Listing<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut out, is_ranges) = (Columns::new(f), self.content == ListingKind::Ranges);
        let (title, kind_column, kind_width) =
            if is_ranges { ("Global flags ranges", 122, 35) } else { ("Global flags", 84, 20) };
        writeln!(out, "[{title}]")?;
        let table = self.view.table;
        for flag in by_name::<SORTED_AT_ONCE>(table, table.flags(), Dialect::HotSpot) {
            if !self.is_listed(flag) {
                continue;
            }
            let type_name = type_name(flag);
            out.skip(TYPE_WIDTH.saturating_sub(type_name.len()))?.write_str(type_name)?;
            out.at(NAME_COLUMN)?.write_str(flag.name_in(Dialect::HotSpot))?;
            match is_ranges {
                true => write!(out.at(RANGE_COLUMN)?, "{}", range(flag))?,
                false => write_value(&mut out, flag.show(self.raw(flag.index)))?,
            }
            write_kind(out.at(kind_column)?, flag, kind_width)?;
            writeln!(out.at(kind_column + kind_width + 1)?, "{{{}}}", self.origin(flag))?;
        }
        Ok(())
    }
}

impl<'a> Listing<'a> {
    fn raw(&self, flag: FlagIndex) -> Raw<'a> {
        match self.content {
            ListingKind::Defaults => self.view.table.default(flag),
            _ => self.view.raw(flag),
        }
    }

    fn is_listed(&self, flag: FlagInfo) -> bool {
        let is_locked = |attribute, role| {
            flag.has(attribute)
                && self.view.table.role(role).is_some_and(|gate| self.raw(gate).bits() == 0)
        };
        (!flag.has(Attributes::CONSTANT) || flag.has(Attributes::PINNED))
            && !is_locked(Attributes::DIAGNOSTIC, Role::UnlockDiagnostic)
            && !is_locked(Attributes::EXPERIMENTAL, Role::UnlockExperimental)
            && (self.content != ListingKind::Ranges || number_type(flag).is_some())
    }

    /// The nearest of the JVM's origins. What rules do here, ergonomics does there.
    fn origin(&self, flag: FlagInfo) -> &'static str {
        let why = self.view.why(flag);
        let given = self.view.state().explicit_entry(flag.index);
        let given = given.map(|entry| self.view.entries[entry].mark.origin);
        match why.origin() {
            _ if self.content == ListingKind::Defaults => "default",
            Origin::Default => "default",
            Origin::Host => "internal",
            Origin::File => "config file",
            Origin::Environment => "environment",
            Origin::Override if matches!(why.source(), Some(Source::Variable(_))) => "environment",
            Origin::CommandLine | Origin::Override => "command line",
            Origin::Live => "management",
            _ if given == Some(Origin::CommandLine) => "command line, ergonomic",
            _ => "ergonomic",
        }
    }
}

/// The JVM's name for the flag's type, if that is one of its numbers.
fn number_type(flag: FlagInfo) -> Option<&'static str> {
    let kind = flag.kind();
    match (kind.form, kind.name) {
        _ if kind.list || kind.optional => None,
        (Form::Integer, "i8" | "i16" | "i32") => Some("int"),
        (Form::Integer, "u8" | "u16" | "u32") => Some("uint"),
        (Form::Integer, "i64" | "isize") => Some("intx"),
        (Form::Integer, "usize") => Some("uintx"),
        (Form::Integer, "u64") => Some("uint64_t"),
        (Form::Size, _) => Some("size_t"),
        (Form::Float, _) => Some("double"),
        _ => None,
    }
}

/// A type that the JVM lacks is listed as a string.
fn type_name(flag: FlagInfo) -> &'static str {
    number_type(flag).unwrap_or(match flag.kind() {
        kind if kind.list => "ccstrlist",
        kind if kind.is_switch() && !kind.optional => "bool",
        _ => "ccstr",
    })
}

/// A number without a unit.
fn number(flag: FlagInfo, bits: u64, decimals: usize) -> impl Display {
    display(move |f| match flag.kind().repr {
        Repr::Float => write!(f, "{:.decimals$}", f64::from_bits(bits)),
        Repr::Signed => write!(f, "{}", bits as i64),
        _ => write!(f, "{bits}"),
    })
}

/// Writes ` = value`, and a row of its own for each further item of a list.
#[inline]
fn write_value(out: &mut Columns<'_>, value: Shown<'_>) -> fmt::Result {
    let Shown { flag, raw } = value;
    out.at(EQUALS_COLUMN)?.write_str(" =")?;
    if flag.has(Attributes::SECRET) {
        write!(out.at(VALUE_COLUMN)?, "{value}")
    } else if number_type(flag).is_some() {
        write!(out.at(VALUE_COLUMN)?, "{}", number(flag, raw.bits(), 6))
    } else if flag.kind().list {
        ItemTexts(raw).enumerate().try_for_each(|(index, item)| {
            if index > 0 {
                out.write_char('\n')?;
                out.at(NAME_COLUMN)?.write_str(flag.name_in(Dialect::HotSpot))?;
                out.at(EQUALS_COLUMN)?.write_str("+=")?;
            }
            write!(out.at(VALUE_COLUMN)?, "{}", flag.show_text(item))
        })
    } else if value.is_none() {
        Ok(())
    } else {
        write!(out.at(VALUE_COLUMN)?, "{value}")
    }
}

/// Blank if nothing limits the flag. Otherwise its type gives any end that it does not declare.
#[inline]
fn range(flag: FlagInfo) -> impl Display {
    let ([min, max], options) =
        (flag.table.bounds(flag.index), &flag.table.extra(flag.index).options);
    let is_limited =
        min.or(max).is_some() || options.has_check || options.constraint_phase.is_some();
    let (least, greatest) = flag.kind().limits.unwrap_or_else(|| {
        let greatest = if flag.kind().name == "f32" { f32::MAX.into() } else { f64::MAX };
        ((-greatest).to_bits(), greatest.to_bits())
    });
    let [min, max] = [min.unwrap_or(least), max.unwrap_or(greatest)].map(|bits| {
        display(move |f| if is_limited { number(flag, bits, 3).fmt(f) } else { Ok(()) })
    });
    display(move |f| {
        write!(f, "[ {min}{} ... {}{max} ]", padding(BOUND_WIDTH, &min), padding(BOUND_WIDTH, &max))
    })
}

/// Writes `{C2 pd product}`, the component and then the attributes, at the right of `width` columns.
#[inline]
fn write_kind(out: &mut Columns<'_>, flag: FlagInfo, width: usize) -> fmt::Result {
    const OWN_GROUPS: [u64; 3] = [crate::Safety::ID, crate::Processing::ID, crate::Listings::ID];
    const SORTS: [(Attributes, &str); 4] = [
        (Attributes::LIVE, "manageable"),
        (Attributes::DIAGNOSTIC, "diagnostic"),
        (Attributes::EXPERIMENTAL, "experimental"),
        (Attributes::DEVELOP, "develop"),
    ];
    let (group, attributes) = (flag.group().row, flag.attributes());
    let mut words = ArrayVec::<&str, { 2 + SORTS.len() }>::new();
    words
        .extend((group.name != "Runtime" && !OWN_GROUPS.contains(&group.id)).then_some(group.name));
    words.extend(attributes.contains(Attributes::PLATFORM).then_some("pd"));
    let mut sorts =
        SORTS.iter().filter(|(bit, _)| attributes.contains(*bit)).map(|(_, word)| *word);
    words.push(sorts.next().unwrap_or("product"));
    words.extend(sorts);

    let len = words.iter().map(|word| 1 + word.chars().count()).sum::<usize>() + 1;
    out.skip(width.saturating_sub(len))?;
    for (index, word) in words.iter().enumerate() {
        out.write_str(if index == 0 { "{" } else { " " })?;
        out.write_str(word)?;
    }
    out.write_str("}")
}
