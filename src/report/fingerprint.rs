//! A hash of the declarations and the values, for cache keys. `docs/caches.md` gives the bytes.

use crate::base::bytes::mix_bytes;
use crate::base::each;
use crate::flag::Group;
use crate::install::globals::ValueSource;
use crate::meta::Attributes;

use crate::settings::{HasValues, Values};
use crate::table::{GroupRow, Table};
use crate::value::Raw;
use core::hash::Hasher;

/// "flg1". Fx keeps a state of zero at zero, so the stream must not start with one.
const SEED: u32 = u32::from_le_bytes(*b"flg1");
/// "flv1", which starts the stream of a [`Values`].
const VALUES_SEED: u32 = u32::from_le_bytes(*b"flv1");
/// Stands for the length of a value that is `None`, and for the index that ends a group.
const NONE: u32 = u32::MAX;

/// What a fingerprint covers. Flags that are `no_fingerprint` or `secret` are always left out.
///
/// ```
/// use flagstone::{Coverage, Settings};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit;
///     /// Use the top tier.
///     pub Turbo: bool = true;
/// }
/// flagstone::flags! {
///     /// The collector.
///     pub group Gc;
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// flagstone::registry!(pub Vm: (Jit, Gc));
///
/// let mut settings = Settings::<Vm>::new();
/// let before = settings.resolve()?;
/// settings.parse_str("--markers=8")?;
/// let after = settings.resolve()?;
///
/// let code = Coverage::ALL.group::<Jit>().build(b"1.4.2");
/// assert_ne!(before.fingerprint(), after.fingerprint());
/// assert_eq!(before.view().fingerprint_of(code), after.view().fingerprint_of(code));
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Coverage<'a> {
    pub(super) group: Option<u64>,
    pub(super) attributes: Attributes,
    pub(super) build: &'a [u8],
    /// A digest of how the program was built, or zero if that does not count.
    pub(super) configuration: u64,
}

impl<'a> Coverage<'a> {
    /// Every flag, and the rules.
    pub const ALL: Self =
        Self { group: None, attributes: Attributes::NONE, build: &[], configuration: 0 };

    /// Only the declarations and values of `G`, which the registry must list.
    pub const fn group<G: Group>(self) -> Self {
        Self { group: Some(G::ID), ..self }
    }

    /// Only the values of flags that have all of `attributes`.
    pub const fn attributes(self, attributes: Attributes) -> Self {
        Self { attributes, ..self }
    }

    /// Adds an identifier of the build, such as a version or a commit.
    pub const fn build(self, build: &'a [u8]) -> Self {
        Self { build, ..self }
    }

    /// Adds the target, and what `registry!` has found out about the program's own crate.
    #[doc(hidden)]
    pub const fn configured(self, version: Option<&str>, has_assertions: bool) -> Self {
        let mut configuration = has_assertions as u64;
        let [arch, os, env, abi, endian, width] = super::target::TARGET;
        each!(fact in &[arch, os, env, abi, endian, width, version] => {
            configuration = mix_bytes(configuration, if let Some(fact) = fact { fact.as_bytes() } else { &[] });
        });
        Self { configuration: configuration | 1, ..self }
    }

    /// The groups that it covers.
    ///
    /// # Panics
    ///
    /// If it names a group that the registry lacks: a key that never changes would be worse.
    pub(crate) fn groups(
        &self,
        values: &ValueSource<'_>,
    ) -> impl Iterator<Item = &'static GroupRow> + use<> {
        let wanted = self.group;
        let groups = values
            .table
            .parts
            .groups
            .iter()
            .filter(move |group| wanted.is_none_or(|id| id == group.id));
        assert!(
            wanted.is_none() || groups.clone().next().is_some(),
            "the coverage names a group that the registry lacks"
        );
        groups
    }

    /// Whether the value of a flag with these attributes counts, if its group does.
    #[inline]
    pub(super) fn admits(&self, attributes: Attributes) -> bool {
        attributes.contains(self.attributes)
            && !attributes.intersects(Attributes::NO_FINGERPRINT.union(Attributes::SECRET))
    }

    /// Zero for one group: rules cross groups, and what they did to this one is in its values.
    #[inline]
    pub(super) fn rules_digest(&self, table: &Table) -> u64 {
        if self.group.is_none() { table.parts.summary.rules_digest } else { 0 }
    }

    /// Adds to `sink` each flag of `group` that it covers and that differs from its default.
    #[inline(always)]
    pub(crate) fn fold_changed<S>(
        &self,
        values: &ValueSource<'_>,
        group: &GroupRow,
        sink: S,
        add: impl Fn(&mut S, usize, Raw<'_>),
    ) -> S {
        let coverage = *self;
        values.fold_changed(group, move |attributes| coverage.admits(attributes), sink, add)
    }
}

/// A hasher, and how to give it one 32-bit word.
struct Stream<H, Put>(H, Put);

impl<H, Put: Fn(&mut H, u32)> Stream<H, Put> {
    #[inline(always)]
    fn word(&mut self, word: u32) {
        self.1(&mut self.0, word);
    }

    #[inline]
    fn wide(&mut self, value: u64) {
        self.word(value as u32);
        self.word((value >> 32) as u32);
    }

    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u32);
        let (words, tail) = bytes.as_chunks();
        words.iter().for_each(|word| self.word(u32::from_le_bytes(*word)));
        if !tail.is_empty() {
            self.word(tail.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
    }

    #[inline(always)]
    fn value(&mut self, index: usize, raw: Raw<'_>) {
        self.word(index as u32);
        match (raw, raw.bytes()) {
            (Raw::Bits(bits), _) => {
                self.word(8);
                self.wide(bits);
            }
            (_, Some(bytes)) => self.bytes(bytes),
            (_, None) => self.word(NONE),
        }
    }

    #[inline]
    fn all(mut self, values: &ValueSource<'_>, coverage: &Coverage<'_>) -> H {
        self.word(SEED);
        self.bytes(coverage.build);
        if coverage.configuration != 0 {
            self.wide(coverage.configuration);
        }
        self.word(coverage.attributes.0);
        self.wide(coverage.rules_digest(values.table));
        for group in coverage.groups(values) {
            self.wide(values.table.digest(group));
            self = coverage.fold_changed(values, group, self, Self::value);
            self.word(NONE);
        }
        self.0
    }

    /// Each value that counts, after a digest of its flag. What is on the heap goes by its own
    /// digest, which does not depend on how it was spelt.
    fn instance<R: HasValues>(mut self, values: &Values<R>, coverage: &Coverage<'_>) -> H {
        let is_in = |group| coverage.group.is_none_or(|wanted| wanted == group);
        assert!(
            coverage.group.is_none() || values.fields().any(|(_, field, _)| is_in(field.group)),
            "the coverage names a group that the values lack"
        );
        self.word(VALUES_SEED);
        self.bytes(coverage.build);
        for (_, field, raw) in values.fields() {
            if is_in(field.group) && coverage.admits(field.attributes) {
                self.wide(field.digest);
                match raw {
                    Raw::Kept(kept) => self.wide(kept.digest()),
                    Raw::Items(items) => items.iter().for_each(|item| self.bytes(item.as_bytes())),
                    _ => self.value(0, raw),
                }
            }
        }
        self.0
    }
}

/// The stream through `FxHasher64::write_u32`, which is the same on every target.
#[cfg(feature = "fxhash")]
#[inline(never)]
pub(super) fn digest(values: &ValueSource<'_>, coverage: &Coverage<'_>) -> u64 {
    Stream(fxhash::FxHasher64::default(), Hasher::write_u32).all(values, coverage).finish()
}

/// The stream as little-endian bytes.
#[inline]
pub(crate) fn feed(values: &ValueSource<'_>, coverage: &Coverage<'_>, hasher: &mut dyn Hasher) {
    Stream(hasher, put_bytes).all(values, coverage);
}

fn put_bytes(hasher: &mut &mut dyn Hasher, word: u32) {
    hasher.write(&word.to_le_bytes());
}

impl<R: HasValues> Values<R> {
    /// A cache key: a hash of the flags' names in Rust, their types and their values.
    ///
    /// Sets that are equal have the same one, on every target. It is not that of the
    /// [`Resolved`](crate::Resolved), in which rules, defaults, presets and the spelling of a
    /// `Parsed` count too.
    #[cfg(feature = "fxhash")]
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint_of(Coverage::ALL)
    }

    /// The fingerprint of some of these values, or with a build identifier.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that `R` lacks.
    #[cfg(feature = "fxhash")]
    pub fn fingerprint_of(&self, coverage: Coverage<'_>) -> u64 {
        Stream(fxhash::FxHasher64::default(), Hasher::write_u32).instance(self, &coverage).finish()
    }

    /// Feeds the fingerprint's bytes to a hasher of your choice.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that `R` lacks.
    pub fn hash_into(&self, coverage: Coverage<'_>, hasher: &mut impl Hasher) {
        Stream(hasher as &mut dyn Hasher, put_bytes).instance(self, &coverage);
    }
}

#[cfg(feature = "fxhash")]
impl crate::install::globals::Globals {
    #[inline(never)]
    pub(crate) fn fingerprint(self, coverage: &Coverage<'_>) -> u64 {
        self.with(|values| digest(values, coverage))
    }
}
