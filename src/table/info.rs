//! What a program can ask about its flags by name.

use super::{Alias, AliasKind, ComputedBound, Dialect, GroupRow, Shown, Table};
use crate::base::escape::escaped;
use crate::base::{FAST, at, bytes, display};
use crate::meta::{Attributes, FlagIndex};
use crate::value::syntax::Notation;
use crate::value::{Datum, KeptSet, Launch, OPAQUE, Raw, Type};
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
    #[cfg_attr(feature = "messages", inline(never))]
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
    pub fn min(&self) -> Option<Shown<'static>> {
        self.show_own(self.table.bounds(self.index)[0])
    }

    /// The greatest value that it accepts, if it declares one.
    pub fn max(&self) -> Option<Shown<'static>> {
        self.show_own(self.table.bounds(self.index)[1])
    }

    /// Displays the ends of its range, even for a secret, each with what it is if it is computed.
    pub(crate) fn ends(&self) -> [Option<impl fmt::Display + use<>>; 2] {
        let (flag, [min, max]) = (*self, self.table.bounds(self.index));
        let options = &self.table.extra(self.index).options;
        let end = |bits: Option<u64>, computed: &'static Option<ComputedBound>| {
            let bits = bits?;
            Some(display(move |f| {
                write!(f, "{}", flag.show(flag.table.raw(flag.index, bits)).revealed())?;
                computed.map_or(Ok(()), |bound| write!(f, " ({})", escaped(bound.description)))
            }))
        };
        [end(min, &options.computed_min), end(max, &options.computed_max)]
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
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let text = self.table.parts.text;
        let plain = self.alias_rows().iter().filter(|alias| alias.kind == AliasKind::Plain);
        plain.map(|alias| bytes::text(alias.name_in(text)))
    }

    #[inline]
    fn alias_rows(&self) -> &'static [Alias] {
        let all = self.table.parts.aliases;
        let later =
            all.get(all.partition_point(|alias| alias.flag < self.index)..).unwrap_or_default();
        later.split(|alias| alias.flag != self.index).next().unwrap_or_default()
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
