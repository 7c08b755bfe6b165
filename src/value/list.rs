//! Lists. Each item is kept as its canonical text, after its length in four bytes.

use super::{Constant, Encoded, Invalid, Raw, Repr, Syntax, Type, Value};
use crate::base::buffer::Buffer;
use crate::base::display;
use crate::base::escape::Escaped;
use crate::cell::kept::KeptRef;
use core::fmt::{self, Write};
use core::marker::PhantomData;

pub(crate) const LENGTH_BYTES: usize = 4;

/// A flag that collects an item each time it is given. Reading it gives [`Items`].
///
/// The items of the highest rank that has any replace those below, the default included, unless the
/// flag is declared `gather`. An empty value, `--filter=`, clears the list. Declarations write the
/// items as text.
///
/// ```
/// use flagstone::{List, Settings};
///
/// flagstone::flags! {
///     /// Scheduling.
///     pub group Threads;
///     /// The cores to run on.
///     pub Cores: List<u16> = &["0"], separator(',');
/// }
/// flagstone::registry!(pub Vm: (Threads));
///
/// let mut settings = Settings::<Vm>::new();
/// settings.parse_str("--cores=2,3 --cores 7")?;
/// assert!(settings.resolve()?.get::<Cores>().eq([2, 3, 7]));
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct List<T>(PhantomData<T>);

impl<T> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("List")
    }
}

/// The text of each item in a list.
#[derive(Clone, Copy)]
pub(crate) struct ItemTexts<'a>(pub(crate) Raw<'a>);

impl<'a> Iterator for ItemTexts<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let (item, rest) = match self.0 {
            Raw::Items(items) => {
                items.split_first().map(|(item, rest)| (item.as_bytes(), Raw::Items(rest)))?
            }
            packed => {
                let (len, rest) = packed.bytes()?.split_first_chunk()?;
                let (item, rest) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
                (item, Raw::Bytes(rest))
            }
        };
        self.0 = rest;
        Some(item)
    }
}

/// The items of a list, as an iterator that can be copied. See [`List`] for an example.
pub struct Items<'a, T> {
    texts: ItemTexts<'a>,
    /// The whole list, if its items have objects, and how many of them have been taken.
    objects: Option<(KeptRef<'a>, usize)>,
    item: PhantomData<fn() -> T>,
}

impl<'a, T> Items<'a, T> {
    /// A list for a typed setter, written as a declaration would write it.
    pub const fn new(items: &'a [&'a str]) -> Self {
        Self { texts: ItemTexts(Raw::Items(items)), objects: None, item: PhantomData }
    }
}

impl<'a, T> Items<'a, T> {
    #[inline]
    fn next_raw(&mut self) -> Option<Raw<'a>> {
        self.next_with_object().map(|(text, object)| object.unwrap_or(Raw::Bytes(text)))
    }

    #[inline]
    pub(super) fn next_with_object(&mut self) -> Option<(&'a [u8], Option<Raw<'a>>)> {
        let text = self.texts.next()?;
        let Some((list, taken)) = &mut self.objects else { return Some((text, None)) };
        *taken += 1;
        Some((text, list.item(*taken - 1).map(Raw::Kept)))
    }
}

impl<T> Clone for Items<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, T: Value> Iterator for Items<'a, T> {
    type Item = T::Ref<'a>;

    fn next(&mut self) -> Option<T::Ref<'a>> {
        self.next_raw().map(decode_item::<T>)
    }
}

pub(super) fn decode_item<T: Value>(item: Raw<'_>) -> T::Ref<'_> {
    if T::TYPE.is_text() {
        return T::decode(item);
    }
    let text = item.bytes().unwrap_or_default();
    match super::read_bits::<T>(text, Syntax::PLAIN) {
        Ok(bits) => T::decode(Raw::Bits(bits)),
        _ => panic!("a list of `{}` is declared with an item that is not one", T::TYPE.name),
    }
}

impl<'a, T: Value<Ref<'a>: fmt::Debug>> fmt::Debug for Items<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// Adds whatever `write` adds, with its length in front.
pub(crate) fn pack(
    out: &mut dyn Buffer<u8>,
    write: impl FnOnce(&mut dyn Buffer<u8>) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    let start = out.items().len();
    out.append(&[0; LENGTH_BYTES])?;
    write(out)?;
    let (length, item) = out.items_mut()[start..].split_at_mut(LENGTH_BYTES);
    length.copy_from_slice(&(item.len() as u32).to_le_bytes());
    Ok(())
}

/// Adds the item that `encode` makes, as its canonical text.
fn pack_item<T: Value>(
    out: &mut dyn Buffer<u8>,
    encode: impl FnOnce(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>,
) -> Result<(), Invalid> {
    pack(out, |out| add_canonical::<T>(out, encode))
}

pub(super) fn add_canonical<T: Value>(
    out: &mut dyn Buffer<u8>,
    encode: impl FnOnce(&mut dyn Buffer<u8>) -> Result<Encoded, Invalid>,
) -> Result<(), Invalid> {
    match encode(out)? {
        Encoded::Bits(bits) => {
            write!(out, "{}", display(|f| T::show(Raw::Bits(bits), f))).map_err(|_| Invalid::NoRoom)
        }
        _ => Ok(()),
    }
}

impl<T: Value> List<T> {
    pub(crate) fn encode_item(
        item: T::Ref<'_>,
        out: &mut dyn Buffer<u8>,
    ) -> Result<Encoded, Invalid> {
        Self::pack_all(out, |out| pack_item::<T>(out, |out| T::encode(item, out)))
    }

    /// Makes a list of the items that `pack` adds.
    #[inline]
    fn pack_all(
        out: &mut dyn Buffer<u8>,
        pack: impl FnOnce(&mut dyn Buffer<u8>) -> Result<(), Invalid>,
    ) -> Result<Encoded, Invalid> {
        let start = T::TYPE.keeper().map(|_| out.items().len());
        pack(out)?;
        if let Some(start) = start {
            Self::TYPE.finish_list(out, start)?;
        }
        Ok(Encoded::Appended)
    }
}

crate::__literal!(&'static [&'static str], |items| Constant::Items(items));

impl<T: Value> Value for List<T> {
    type Ref<'a> = Items<'a, T>;
    type Default = &'static [&'static str];
    type Literal = &'static [&'static str];
    type Bound = &'static [&'static str];
    type Borrowed = typenum::B1;

    super::made_as_read!();

    const TYPE: Type = {
        let plain = !T::TYPE.list && !T::TYPE.optional;
        assert!(
            plain && (T::TYPE.is_text() || !matches!(T::TYPE.repr, Repr::Span)),
            "a list cannot hold lists, options or 128-bit integers; use `List<Parsed<T>>`"
        );
        Type { list: true, repr: Repr::Span, limits: None, ..T::TYPE }
    };
    const MISTAKE: Option<&'static str> = T::MISTAKE;
    const SNAKE_CHOICES: &'static [&'static str] = T::SNAKE_CHOICES;

    fn decode(raw: Raw<'_>) -> Items<'_, T> {
        let objects = raw.kept().filter(|_| T::TYPE.keeper().is_some()).map(|list| (list, 0));
        Items { texts: ItemTexts(raw), objects, item: PhantomData }
    }

    fn encode(mut value: Items<'_, T>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        let add = |item: Raw<'_>, out: &mut dyn Buffer<u8>| match item {
            Raw::Kept(_) => T::encode(T::decode(item), out),
            _ => T::read(item.bytes().unwrap_or_default(), Syntax::PLAIN, out),
        };
        let mut items = core::iter::from_fn(|| value.next_raw());
        Self::pack_all(out, |out| {
            items.try_for_each(|item| pack_item::<T>(out, |out| add(item, out)))
        })
    }

    fn read(text: &[u8], syntax: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        Self::pack_all(out, |out| {
            let mut items = syntax.items(text);
            items.try_for_each(|item| pack_item::<T>(out, |out| T::read(item, syntax, out)))
        })
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show(raw, f, |f, item| write!(f, "{}", Escaped(super::without_mark(item))))
    }
}

/// Writes a list in brackets.
pub(crate) fn show(
    list: Raw<'_>,
    f: &mut fmt::Formatter<'_>,
    show_item: impl Fn(&mut fmt::Formatter<'_>, &[u8]) -> fmt::Result,
) -> fmt::Result {
    let mut comma = "";
    f.write_str("[")?;
    for item in ItemTexts(list) {
        f.write_str(core::mem::replace(&mut comma, ", "))?;
        show_item(f, item)?;
    }
    f.write_str("]")
}
