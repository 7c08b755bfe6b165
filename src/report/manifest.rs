//! The values that a cache was built with, to store beside it. `docs/caches.md` gives the bytes.

use super::{Coverage, joined};
use crate::base::bytes::{mix, mix_bytes};
use crate::error::error;
use crate::install::HasState;
use crate::install::globals::{Globals, ValueSource};
use crate::meta::FlagIndex;
use crate::table::Table;
use crate::value::{Raw, Repr};
use crate::{Attributes, Error, FlagInfo, Shown};
use core::{fmt, ops::Range};
#[cfg(feature = "std")]
use std::vec::Vec;

const MAGIC: &[u8] = b"flgm";
const VERSION: u8 = 1;
const HEADER_LEN: usize = 26;
const CHECKSUM_LEN: usize = 8;
/// Stands for the length of a value that is `None`.
const NONE: u32 = u32::MAX;

/// The fields that say whose manifest it is, each with what it means if that one differs.
const IDENTITY: [(Range<usize>, &str); 3] = [
    (5..10, "covers other flags"),
    (10..18, "is from a program that declares other flags or rules"),
    (18..HEADER_LEN, "has another build identifier"),
];

/// The values that a fingerprint covers, as bytes. Where two fingerprints only differ, two
/// manifests say in which flags.
///
/// `Bytes` is a `Vec<u8>`, or without a heap a part of the caller's buffer.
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
/// flagstone::registry!(pub Vm: (Jit));
/// const CODE: Coverage = Coverage::ALL.build(b"1.4.2");
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--no-turbo")?;
/// let stored = settings.resolve()?.view().manifest(CODE).as_bytes().to_vec();
///
/// // In a later run:
/// let now = Settings::<Vm>::new().resolve()?.view().manifest(CODE);
/// let mut changes = now.changes_since(&stored)?;
/// assert_eq!(changes.to_string(), "built with --no-turbo, now --turbo");
/// assert_eq!(changes.next().unwrap().flag().name(), "turbo");
/// assert!(now.changes_since(&stored[..20]).is_err());
/// # Ok::<(), flagstone::Error>(())
/// ```
#[derive(Clone)]
pub struct Manifest<Bytes> {
    scope: Extent,
    bytes: Bytes,
}

/// The flags that a manifest can name. It counts them from `start`.
#[derive(Clone, Copy)]
struct Extent {
    table: &'static Table,
    start: usize,
    end: usize,
    attributes: Attributes,
}

/// Puts out all of a manifest but its checksum.
#[inline]
fn write(values: &ValueSource<'_>, coverage: &Coverage<'_>, put: &mut dyn FnMut(&[u8])) -> Extent {
    let (table, attributes) = (values.table, coverage.attributes);
    let start = coverage.groups(values).next().map_or(0, |group| group.start);
    let end = coverage.groups(values).last().map_or(0, |group| group.end);
    let digests = coverage.groups(values).map(|group| table.digest(group));
    put(MAGIC);
    put(&[VERSION, coverage.group.is_some().into()]);
    put(&attributes.0.to_le_bytes());
    put(&digests.fold(coverage.rules_digest(table), mix).to_le_bytes());
    put(&mix_bytes(coverage.configuration, coverage.build).to_le_bytes());
    for group in coverage.groups(values) {
        coverage.fold_changed(values, group, &mut *put, |put, index, raw| {
            // The index goes out together with the bits or the length that follow it.
            let mut put_head = |number: u64, len: usize| {
                let index = (group.start + index - start) as u128;
                put(&(index | u128::from(number) << 16).to_le_bytes()[..2 + len]);
            };
            match (raw, raw.bytes()) {
                (Raw::Bits(bits), _) => put_head(bits, 8),
                (_, Some(bytes)) => {
                    put_head(bytes.len() as u64, 4);
                    put(bytes);
                }
                (_, None) => put_head(NONE.into(), 4),
            }
        });
    }
    Extent { table, start, end, attributes }
}

fn checksum(body: &[u8]) -> [u8; CHECKSUM_LEN] {
    mix_bytes(0, body).to_le_bytes()
}

#[cfg(feature = "std")]
impl Manifest<Vec<u8>> {
    /// The manifest of the values that `get()` reads now, live writes included.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    pub fn installed<R: HasState>(coverage: Coverage<'_>) -> Self {
        Globals::of::<R>().with(|values| Self::new(values, &coverage))
    }

    #[inline]
    pub(super) fn new(values: &ValueSource<'_>, coverage: &Coverage<'_>) -> Self {
        // This holds a score of numbers.
        let mut bytes = Vec::with_capacity(256);
        let scope = write(values, coverage, &mut |part| bytes.extend_from_slice(part));
        bytes.extend(checksum(&bytes));
        Self { scope, bytes }
    }
}

impl<'b> Manifest<&'b [u8]> {
    /// The manifest of the values that `get()` reads now, at the start of `buffer`.
    ///
    /// # Errors
    ///
    /// If `buffer` is too short. The message says how many bytes are needed.
    ///
    /// # Panics
    ///
    /// If `coverage` names a group that the registry lacks.
    pub fn installed_in<R: HasState>(
        coverage: Coverage<'_>,
        buffer: &'b mut [u8],
    ) -> Result<Self, Error> {
        Globals::of::<R>().with(|values| Self::new_in(values, &coverage, buffer))
    }

    #[inline]
    pub(super) fn new_in(
        values: &ValueSource<'_>,
        coverage: &Coverage<'_>,
        buffer: &'b mut [u8],
    ) -> Result<Self, Error> {
        let mut len = 0;
        let scope = write(values, coverage, &mut |part| {
            if let Some(room) = buffer.get_mut(len..len + part.len()) {
                room.copy_from_slice(part);
            }
            len += part.len();
        });
        let needed = len + CHECKSUM_LEN;
        let Some(bytes) = buffer.get_mut(..needed) else {
            return Err(error!(NoRoom, None, "the manifest needs a buffer of {needed} bytes"));
        };
        let (body, end) = bytes.split_at_mut(len);
        end.copy_from_slice(&checksum(body));
        Ok(Self { scope, bytes })
    }
}

impl<Bytes: AsRef<[u8]>> Manifest<Bytes> {
    /// What to store.
    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The flags that had other values when `stored` was made. If there are none, it matches.
    ///
    /// # Errors
    ///
    /// [`BadManifest`](crate::ErrorKind::BadManifest), if `stored` is cut short or damaged, or is
    /// for other declarations, another coverage or another build identifier.
    pub fn changes_since<'a>(&'a self, stored: &'a [u8]) -> Result<Changes<'a>, Error> {
        match self.fault_in(stored) {
            Some(fault) => Err(error!(BadManifest, None, "the stored manifest {fault}")),
            None => Ok(Changes { then: self.records(stored), now: self.records(self.as_bytes()) }),
        }
    }

    fn fault_in(&self, stored: &[u8]) -> Option<&'static str> {
        const DAMAGED: &str = "is cut short or damaged";
        match stored.strip_prefix(MAGIC) {
            None if !MAGIC.starts_with(stored) => return Some("does not start as a manifest does"),
            Some([version, ..]) if *version != VERSION => {
                return Some("is in another version of the format");
            }
            _ => {}
        }
        let is_whole = |(body, sum): (&[u8], _)| body.len() >= HEADER_LEN && sum == &checksum(body);
        if !stored.split_last_chunk().is_some_and(is_whole) {
            return Some(DAMAGED);
        }
        let differs =
            |field: &Range<usize>| stored[field.clone()] != self.as_bytes()[field.clone()];
        if let Some((_, fault)) = IDENTITY.iter().find(|(field, _)| differs(field)) {
            return Some(fault);
        }
        let mut records = self.records(stored);
        let is_sorted = records.by_ref().is_sorted_by(|a, b| a.flag.index < b.flag.index);
        (!is_sorted || !records.rest.is_empty()).then_some(DAMAGED)
    }

    fn records<'a>(&self, whole: &'a [u8]) -> Records<'a> {
        Records { scope: self.scope, rest: &whole[HEADER_LEN..whole.len() - CHECKSUM_LEN] }
    }
}

impl<Bytes: AsRef<[u8]>> AsRef<[u8]> for Manifest<Bytes> {
    fn as_ref(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// Lists the values that differ from their declared defaults.
impl<Bytes: AsRef<[u8]>> fmt::Debug for Manifest<Bytes> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = self.records(self.as_bytes());
        f.debug_map().entries(values.map(|value| (value.flag, value))).finish()
    }
}

/// The values in a manifest. It stops in front of a record that `write` could not have made.
#[derive(Clone, Copy)]
struct Records<'a> {
    scope: Extent,
    rest: &'a [u8],
}

impl<'a> Records<'a> {
    #[inline]
    fn next_flag(&self) -> Option<FlagIndex> {
        let index = u16::from_le_bytes(*self.rest.first_chunk()?);
        (self.scope.start..self.scope.end).nth(index.into()).map(FlagIndex::new)
    }

    /// Takes the next record, which is that of `flag`.
    #[inline]
    fn read(&mut self, flag: FlagIndex) -> Option<Raw<'a>> {
        let (raw, rest);
        let record = self.rest.get(size_of::<u16>()..)?;
        if self.scope.table.row(flag).repr == Repr::Span {
            let (len, text) = record.split_first_chunk()?;
            (raw, rest) = match u32::from_le_bytes(*len) {
                NONE => (Raw::Unset, text),
                len => text.split_at_checked(len as usize).map(|(a, b)| (Raw::Bytes(a), b))?,
            };
        } else {
            let (bits, others) = record.split_first_chunk()?;
            (raw, rest) = (Raw::Bits(u64::from_le_bytes(*bits)), others);
        }
        self.rest = rest;
        Some(raw)
    }

    /// The value of `flag` in records that are known to be sound, and have come as far as that.
    #[inline]
    fn value_of(&mut self, flag: FlagIndex) -> Raw<'a> {
        let own = self.next_flag().filter(|&next| next == flag).and_then(|_| self.read(flag));
        own.unwrap_or_else(|| self.scope.table.default(flag))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Shown<'a>;

    #[inline]
    fn next(&mut self) -> Option<Shown<'a>> {
        let (Extent { table, attributes, .. }, mut next) = (self.scope, *self);
        let flag = next.next_flag()?;
        let raw = next.read(flag)?;
        let is_covered = Coverage::ALL.attributes(attributes).admits(table.row(flag).attributes);
        (is_covered && raw != table.default(flag)).then(|| {
            *self = next;
            Shown { flag: table.flag(flag), raw }
        })
    }
}

/// The flags in which two manifests differ, in the order of declaration. It displays as one line.
/// [`Manifest`] has an example.
#[derive(Clone)]
#[must_use = "a manifest that can be read matches only if there are no changes"]
pub struct Changes<'a> {
    then: Records<'a>,
    now: Records<'a>,
}

impl Changes<'_> {
    /// Whether no change is left. Before any is taken, that is whether the manifests match.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.clone().next().is_none()
    }
}

impl<'a> Iterator for Changes<'a> {
    type Item = Change<'a>;

    #[inline]
    fn next(&mut self) -> Option<Change<'a>> {
        loop {
            let flag = self.then.next_flag().into_iter().chain(self.now.next_flag()).min()?;
            let (then, now) = (self.then.value_of(flag), self.now.value_of(flag));
            if then != now {
                let flag = self.now.scope.table.flag(flag);
                return Some(Change {
                    then: Shown { flag, raw: then },
                    now: Shown { flag, raw: now },
                });
            }
        }
    }
}

impl fmt::Display for Changes<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() { f.write_str("no flag differs") } else { joined(f, "; ", self.clone()) }
    }
}

impl fmt::Debug for Changes<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A flag that has another value than a stored manifest says. [`Manifest`] has an example.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    then: Shown<'a>,
    now: Shown<'a>,
}

impl<'a> Change<'a> {
    /// The flag.
    pub fn flag(&self) -> FlagInfo {
        self.now.flag
    }

    /// Its value in the stored manifest.
    pub fn stored(&self) -> Shown<'a> {
        self.then
    }

    /// Its present value.
    pub fn now(&self) -> Shown<'a> {
        self.now
    }
}

impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dialect = self.flag().table.dialect;
        write!(f, "built with {}, now {}", dialect.setting(self.then), dialect.setting(self.now))
    }
}
