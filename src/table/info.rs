//! What a program can ask about its flags by name.

use super::{AliasKind, Dialect, GroupRow, Table};
use crate::base::escape::{Escaped, escaped};
use crate::base::{FAST, at, bytes, display};
use crate::meta::{AliasIndex, Attributes, FlagIndex};
use crate::value::syntax::Notation;
use crate::value::{Datum, KeptSet, Launch, OPAQUE, Raw, Type, list};
use core::fmt;

/// One flag of a registry. It displays as a user would name it: `--tier-up-calls`.
///
/// ```
/// use flagstone::Registry;
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Calls before a function is optimised.
///     pub TierUpCalls: u32 = 3000, min(1), alias("hotness");
/// }
/// flagstone::registry!(pub Vm: (Jit));
///
/// let flag = Vm::find("hotness").unwrap();
/// assert_eq!((flag.name(), flag.group().name()), ("tier-up-calls", "Jit"));
/// assert_eq!(format!("{flag} is {}", flag.default()), "--tier-up-calls is 3000");
/// ```
#[derive(Clone, Copy)]
pub struct FlagInfo {
    pub(crate) table: &'static Table,
    pub(crate) index: FlagIndex,
}

impl FlagInfo {
    /// Its place in [`Registry::flags`](crate::Registry::flags).
    pub fn index(&self) -> usize {
        self.index.get()
    }

    /// Its name in the GNU and kernel dialects, prefix included: `db.verbose`.
    pub fn name(&self) -> &'static str {
        self.name_in(Dialect::Gnu)
    }

    /// Its name in `dialect`, without dashes or `-XX:` in front.
    #[inline(never)]
    pub fn name_in(&self, dialect: Dialect) -> &'static str {
        bytes::text(self.table.parts.own_name(self.index, dialect.spelling()))
    }

    /// Its doc comment, or nothing without the `help` feature.
    pub fn help(&self) -> &'static str {
        bytes::text(self.help_bytes())
    }

    /// The component that it belongs to.
    pub fn group(&self) -> GroupInfo {
        let groups = self.table.parts.groups;
        let is_earlier = |group: &GroupRow| group.end <= self.index.get();
        let earlier = match FAST {
            true => groups.partition_point(is_earlier),
            false => groups.iter().take_while(|group| is_earlier(group)).count(),
        };
        GroupInfo { table: self.table, row: at(groups, earlier) }
    }

    /// The type of its value.
    pub fn kind(&self) -> &'static Type {
        self.table.kind(self.index)
    }

    /// Its attribute bits in this build.
    pub fn attributes(&self) -> Attributes {
        self.table.row(self.index).attributes.declared()
    }

    /// Whether it is a [`Preset`](crate::Preset), whose [`kind`](Self::kind) is that of a switch.
    pub fn is_preset(&self) -> bool {
        self.table.row(self.index).has(Attributes::PRESET)
    }

    /// The size or duration that a bare number counts, if it declares `unit`.
    pub fn unit(&self) -> Option<Datum<'static>> {
        self.notation().unit.map(|unit| Datum::of_bits(self.kind(), unit.bits))
    }

    /// The words that it declares with `tags`. They mean whatever the host makes of them.
    ///
    /// ```
    /// use flagstone::Registry;
    ///
    /// flagstone::registry! {
    ///     pub Server: ();
    ///     /// Write each statement to the log.
    ///     pub LogStatements: bool = false, live, tags("superuser");
    /// }
    /// let anyone_may_set = |name| Server::find(name).is_some_and(|it| it.tags().is_empty());
    /// assert!(!anyone_may_set("log-statements"));
    /// ```
    pub fn tags(&self) -> &'static [&'static str] {
        self.table.extra(self.index).options.tags.unwrap_or_default()
    }

    /// What splits a word into the items of its list, if it declares `separator` or is a map.
    pub fn separator(&self) -> Option<char> {
        self.table.extra(self.index).options.separator.map(char::from)
    }

    /// Its declared default, or the value that the build pinned.
    pub fn default(&self) -> Shown<'static> {
        self.show(self.table.default(self.index))
    }

    /// The least value that it accepts, if it declares one.
    #[inline(never)]
    pub fn min(&self) -> Option<Shown<'static>> {
        self.show_own(self.table.bounds(self.index)[0])
    }

    /// The greatest value that it accepts, if it declares one.
    #[inline(never)]
    pub fn max(&self) -> Option<Shown<'static>> {
        self.show_own(self.table.bounds(self.index)[1])
    }

    /// Displays the ends of its range, even for a secret, each with what it is if it is computed.
    #[inline(never)]
    pub(crate) fn ends(&self) -> [Option<impl fmt::Display + use<>>; 2] {
        let options = &self.table.extra(self.index).options;
        [(self.min(), options.computed_min), (self.max(), options.computed_max)].map(
            |(end, computed)| {
                end.map(|end| {
                    display(move |f| {
                        write!(f, "{}", end.revealed())?;
                        computed.map_or(Ok(()), |bound| {
                            write!(f, " ({})", crate::base::escape::escaped(bound.description))
                        })
                    })
                })
            },
        )
    }

    /// What it is set to when it is named without a value, if it declares `implicit`.
    pub fn implicit(&self) -> Option<Shown<'static>> {
        self.show_own(self.table.extra(self.index).implicit)
    }

    /// The description of a default that is computed at start-up.
    pub fn computed(&self) -> Option<&'static str> {
        self.table.extra(self.index).options.computed
    }

    /// The advice that it gave with `deprecated`.
    pub fn deprecation(&self) -> Option<&'static str> {
        self.table.extra(self.index).options.deprecation
    }

    /// The `cfg` of the builds that can set it, if only some can.
    pub fn build(&self) -> Option<&'static str> {
        self.table.extra(self.index).options.build
    }

    /// Its family and stage, if it is a [`Feature`](crate::Feature).
    pub fn launch(&self) -> Option<Launch> {
        self.table.extra(self.index).launch
    }

    /// The gates that must be on for it to be set.
    pub fn gates(&self) -> impl Iterator<Item = FlagInfo> + use<> {
        let table = self.table;
        table.gates(self.index).map(|gate| table.flag(gate))
    }

    /// Its other names, except those that are deprecated.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + use<> {
        let Self { table, index } = *self;
        // The text of a flag's aliases follows that of its name.
        let (all, name) = (table.parts.aliases, table.row(index).name);
        let first = all.partition_point(|alias| alias.name < name);
        (all[first..].iter().zip(first..))
            .take_while(move |(alias, _)| alias.flag == index)
            .filter(|(alias, _)| alias.kind == AliasKind::Plain)
            .map(|(_, alias)| bytes::text(table.parts.alias_name(AliasIndex::new(alias))))
    }

    /// The word that holds its value, as [`Flag::address`](crate::Flag::address) describes it.
    pub fn address(&self) -> Option<*const usize> {
        let (row, storage) = (self.table.row(self.index), self.group().row.storage?);
        Some(storage.word(row.home, row.slot.into())?.as_ptr().cast_const())
    }

    /// Its doc comment, without the cost of checking that it is UTF-8.
    #[inline]
    pub(crate) fn help_bytes(&self) -> &'static [u8] {
        let (parts, index) = (&self.table.parts, self.index.get());
        let end = |flag: usize| at(parts.rows, flag).help_end as usize;
        let start = index.checked_sub(1).map_or(0, end);
        bytes::part(parts.help, start, end(index) - start).trim_ascii()
    }

    pub(crate) fn notation(&self) -> &'static Notation {
        &self.table.extra(self.index).options.notation
    }

    /// The words that it declares with `none`.
    pub(crate) fn words_for_none(&self) -> &'static [&'static str] {
        self.notation().none.unwrap_or_default()
    }

    pub(crate) fn has(&self, attributes: Attributes) -> bool {
        self.attributes().intersects(attributes)
    }

    #[inline(never)]
    pub(crate) fn show<'a>(&self, raw: Raw<'a>) -> Shown<'a> {
        let raw = match raw {
            Raw::Bytes(text) if text == OPAQUE.as_bytes() => {
                self.table.with_object(self.index, raw, KeptSet::NONE)
            }
            _ => raw,
        };
        Shown { flag: *self, raw }
    }

    /// Displays one text of this flag's, up to the value of any secret that it goes on with.
    pub(crate) fn show_text<'a>(&self, text: &'a [u8]) -> impl fmt::Display + use<'a> {
        let table = self.table;
        display(move |f| match table.start_of_secret(text).and_then(|start| text.get(..start)) {
            Some(start) => write!(f, "{}{}", Escaped(start), Shown::REDACTED),
            None => write!(f, "{}", Escaped(text)),
        })
    }

    #[inline(never)]
    fn show_own(&self, bits: Option<u64>) -> Option<Shown<'static>> {
        bits.map(|bits| self.show(self.table.raw(self.index, bits)))
    }
}

impl PartialEq for FlagInfo {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.table, other.table) && self.index == other.index
    }
}

impl Eq for FlagInfo {}

impl fmt::Display for FlagInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.dialect.name(*self).fmt(f)
    }
}

impl fmt::Debug for FlagInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One group of a registry. [`FlagInfo`] has an example.
#[derive(Clone, Copy)]
pub struct GroupInfo {
    pub(crate) table: &'static Table,
    pub(crate) row: &'static GroupRow,
}

impl GroupInfo {
    /// The name of its type.
    pub fn name(&self) -> &'static str {
        self.row.name
    }

    /// Its doc comment, or nothing without the `help` feature.
    pub fn help(&self) -> &'static str {
        self.row.help
    }

    /// Its flags, in the order of declaration.
    pub fn flags(&self) -> impl ExactSizeIterator<Item = FlagInfo> + Clone + use<> {
        let table = self.table;
        (self.row.start..self.row.end).map(|index| table.flag(FlagIndex::new(index)))
    }
}

impl fmt::Debug for GroupInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A flag's value, to show to a person. [`FlagInfo`] has an example.
///
/// Control characters are escaped, and a secret is `<redacted>`. So is what follows a secret's name
/// in the text of another flag, as in `vm --password=<redacted>`.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    pub(crate) flag: FlagInfo,
    pub(crate) raw: Raw<'a>,
}

impl Shown<'_> {
    pub(crate) const REDACTED: &'static str = "<redacted>";

    /// The flag whose value this is.
    pub fn flag(&self) -> FlagInfo {
        self.flag
    }

    /// Whether it is the `None` of an optional flag.
    pub fn is_none(&self) -> bool {
        let row = self.flag.table.row(self.flag.index);
        row.is_optional
            && (matches!(self.raw, Raw::Unset) || self.raw == Raw::Bits(row.repr.unset()))
    }

    /// Displays it even if it is a secret.
    pub(crate) fn revealed(self) -> impl fmt::Display {
        display(move |f| self.flag.table.object(self.flag.index).show(self.raw, f))
    }

    /// Displays it with quotes around any text that has a blank, which could pass for more flags.
    pub(crate) fn as_one_word(self) -> impl fmt::Display {
        display(move |f| self.write(f, true))
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, quotes_blanks: bool) -> fmt::Result {
        let write_text = |f: &mut fmt::Formatter<'_>, text: &[u8]| {
            let needs_quotes = quotes_blanks && text.iter().any(u8::is_ascii_whitespace);
            let quote = match needs_quotes {
                false => "",
                true if text.contains(&b'\'') => "\"",
                true => "'",
            };
            write!(f, "{quote}{}{quote}", self.flag.show_text(self.as_spelt(text)))
        };
        let kind = self.flag.kind();
        match self.raw.bytes() {
            _ if self.flag.has(Attributes::SECRET) => f.write_str(Self::REDACTED),
            _ if kind.list => list::show(self.raw, f, write_text),
            Some(text) if kind.is_text() => write_text(f, text),
            _ => write!(f, "{}", escaped(self.revealed())),
        }
    }
}

impl PartialEq for Shown<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

impl fmt::Debug for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
