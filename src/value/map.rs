//! Maps. One is kept as a list of `key=value`, in the order of its keys, with each key once.

use super::list::{self, ItemTexts, LENGTH_BYTES};
use super::{Encoded, Invalid, Items, List, Raw, Syntax, Type, Value, utf8};
use crate::base::buffer::{Buffer, Full};
use crate::base::bytes;
use core::{cmp::Ordering, fmt, iter, marker::PhantomData};

pub(crate) const MAX_KEY_LEN: usize = 255;

/// A flag that gives values to names of the user's choice. Reading it gives [`Entries`].
///
/// Users write `a=1,b=2`, or a table in a document. The last value of a key counts. Sources add to
/// a map and replace it as they do a [`List`], so declare it `gather` to merge them all.
///
/// A key is 1 to 255 bytes of text without `=`. The values have any type that a list's items can.
///
/// ```
/// use flagstone::{Map, Settings, Size};
///
/// flagstone::registry! {
///     pub Store: ();
///     /// The cache of each table.
///     pub Caches: Map<Size> = &["index=8m"];
/// }
/// let mut settings = Settings::<Store>::new();
/// settings.parse_str("--caches=users=1g,logs=2m --caches users=64m")?;
/// let resolved = settings.resolve()?;
///
/// assert_eq!(resolved.get::<Caches>().get("users"), Some(Size::mib(64)));
/// assert!(resolved.get::<Caches>().map(|(key, _)| key).eq(["logs", "users"]));
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct Map<T>(PhantomData<T>);

impl<T> fmt::Debug for Map<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Map")
    }
}

/// The keys and values of a map, as an iterator that can be copied. See [`Map`] for an example.
///
/// What users gave is in the order of its keys, and a declared default as it was written.
pub struct Entries<'a, T> {
    items: Items<'a, T>,
}

impl<'a, T: Value> Entries<'a, T> {
    /// A map for a typed setter, written as a declaration would write it.
    pub const fn new(entries: &'a [&'a str]) -> Self {
        Self { items: Items::new(entries) }
    }

    /// The value of `key`. This looks through the keys, so collect a large map that is read often.
    pub fn get(&self, key: &str) -> Option<T::Ref<'a>> {
        let mut entries = self.clone();
        let same = iter::from_fn(|| entries.next_raw()).filter(|(own, _)| *own == key.as_bytes());
        same.last().map(|(_, value)| list::decode_item::<T>(value))
    }

    fn next_raw(&mut self) -> Option<(&'a [u8], Raw<'a>)> {
        let (entry, object) = self.items.next_with_object()?;
        let (key, value) = split(entry);
        Some((key, object.unwrap_or(Raw::Bytes(value))))
    }
}

impl<T> Clone for Entries<'_, T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone() }
    }
}

impl<'a, T: Value> Iterator for Entries<'a, T> {
    type Item = (&'a str, T::Ref<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        self.next_raw().map(|(key, value)| (bytes::text(key), list::decode_item::<T>(value)))
    }
}

impl<'a, T: Value<Ref<'a>: fmt::Debug>> fmt::Debug for Entries<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}

/// The functions of one `Map<T>`. Only its [`Type`] leads to them, so no other program has them.
#[derive(Debug)]
pub(crate) struct Mapping {
    /// Adds a key and its value.
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only documents have tables"))]
    pub(crate) add: AddEntry,
    /// Makes a map of the entries that a buffer has from some offset on.
    pub(super) sort: fn(&mut dyn Buffer<u8>, usize) -> Result<(), Full>,
}

type AddEntry = fn(&[u8], &[u8], Syntax, &mut dyn Buffer<u8>) -> Result<(), Invalid>;

/// The key and the value of an entry.
#[inline]
pub(crate) fn split(entry: &[u8]) -> (&[u8], &[u8]) {
    let mut parts = entry.splitn(2, |&byte| byte == b'=');
    (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
}

fn add<T: Value>(
    key: &[u8],
    value: &[u8],
    syntax: Syntax,
    out: &mut dyn Buffer<u8>,
) -> Result<(), Invalid> {
    if !(1..=MAX_KEY_LEN).contains(&key.len()) || utf8(key)?.contains('=') {
        return Err(Invalid::Because("a key is 1 to 255 bytes of text without `=`"));
    }
    // A number is judged before it needs any room, as an item of a list is.
    let bits = (!T::TYPE.is_text()).then(|| super::read_bits::<T>(value, syntax)).transpose()?;
    list::pack(out, |out| {
        out.append(key)?;
        out.add(b'=')?;
        list::add_canonical::<T>(out, |out| match bits {
            Some(bits) => Ok(Encoded::Bits(bits)),
            None => T::read(value, syntax, out),
        })
    })
}

/// Makes a map of `entries`, each of which is `key=value`.
fn collect<'a, T: Value>(
    entries: impl Iterator<Item = &'a [u8]>,
    syntax: Syntax,
    out: &mut dyn Buffer<u8>,
) -> Result<Encoded, Invalid> {
    let start = out.items().len();
    for entry in entries {
        let (key, value) = match split(entry) {
            _ if !entry.contains(&b'=') => return Err(Invalid::Malformed),
            (key, value) if syntax.separator.is_some() => (key.trim_ascii(), value.trim_ascii()),
            exact => exact,
        };
        if syntax.separator.is_some() && value.starts_with(b"\"") && !value[1..].contains(&b'"') {
            return Err(Invalid::Because("quotes go around a whole entry, as in \"key=a,b\""));
        }
        add::<T>(key, value, syntax, out)?;
    }
    Map::<T>::TYPE.finish_list(out, start)?;
    Ok(Encoded::Appended)
}

/// There may be no heap, so the work is done after the entries: first their offsets, which are
/// sorted, and then the entries in that order, which are moved back.
#[inline]
fn sort(text: &mut dyn Buffer<u8>, start: usize) -> Result<(), Full> {
    fn entry(text: &[u8], offset: usize) -> &[u8] {
        ItemTexts(Raw::Bytes(&text[offset..])).next().unwrap_or_default()
    }
    fn place(offset: [u8; 4]) -> usize {
        u32::from_ne_bytes(offset) as usize
    }
    fn key_at(text: &[u8], offset: [u8; 4]) -> &[u8] {
        split(entry(text, place(offset))).0
    }
    /// By key, and then the latest first. A sort has very many comparisons, so each is a call.
    #[inline(never)]
    fn compare(text: &[u8], left: [u8; 4], right: [u8; 4]) -> Ordering {
        key_at(text, left).cmp(key_at(text, right)).then(place(right).cmp(&place(left)))
    }
    let (end, mut next) = (text.items().len(), start);
    if start + LENGTH_BYTES + entry(text.items(), start).len() >= end {
        return Ok(());
    }
    while next < end {
        text.append(&(next as u32).to_ne_bytes())?;
        next += LENGTH_BYTES + entry(text.items(), next).len();
    }
    let sorted = text.items().len();
    text.append_zeros(end - start)?;

    let (entries, rest) = text.items_mut().split_at_mut(end);
    let (offsets, room) = rest.split_at_mut(sorted - end);
    let (offsets, _) = offsets.as_chunks_mut();
    let key = |offset: &[u8; 4]| key_at(entries, *offset);
    offsets.sort_unstable_by(|&left, &right| compare(entries, left, right));
    let mut len = 0;
    for latest in offsets.chunk_by(|a, b| key(a) == key(b)).map(|same| place(same[0])) {
        let packed = &entries[latest..][..LENGTH_BYTES + entry(entries, latest).len()];
        room[len..][..packed.len()].copy_from_slice(packed);
        len += packed.len();
    }
    text.items_mut().copy_within(sorted..sorted + len, start);
    text.cut_to(start + len);
    Ok(())
}

impl<T: Value> Value for Map<T> {
    type Ref<'a> = Entries<'a, T>;
    type Default = &'static [&'static str];
    type Literal = &'static [&'static str];
    type Bound = &'static [&'static str];
    type Borrowed = typenum::B1;

    super::made_as_read!();

    const TYPE: Type = Type { map: Some(&Mapping { add: add::<T>, sort }), ..List::<T>::TYPE };
    const MISTAKE: Option<&'static str> = T::MISTAKE;
    const SNAKE_CHOICES: &'static [&'static str] = T::SNAKE_CHOICES;

    fn decode(raw: Raw<'_>) -> Entries<'_, T> {
        Entries { items: List::decode(raw) }
    }

    fn encode(mut value: Entries<'_, T>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        let entries = iter::from_fn(|| value.items.next_with_object()).map(|(entry, _)| entry);
        collect::<T>(entries, Syntax::PLAIN, out)
    }

    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        collect::<T>(syntax.items(text), syntax, out)
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        List::<T>::show(raw, f)
    }
}
