//! The value of any flag, for code that does not know the flag's type.

use super::list::ItemTexts;
use super::{FileMode, Form, Raw, Repr, Scalar, Size, Type, Value, choice, map};
use core::{any::Any, fmt, time::Duration};

/// A flag's value, by its sort.
///
/// ```
/// use flagstone::value::Datum;
/// use flagstone::Registry;
///
/// flagstone::registry! {
///     pub Vm: ();
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
/// assert!(matches!(Vm::info::<Markers>().default().typed(), Datum::Unsigned(2)));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Datum<'a> {
    /// The `None` of an optional flag.
    None,
    /// On or off.
    Switch(bool),
    /// An integer of an unsigned type.
    Unsigned(u128),
    /// An integer of a signed type.
    Signed(i128),
    /// A float of either width.
    Float(f64),
    /// A number of bytes.
    Size(Size),
    /// A span of time.
    Duration(Duration),
    /// The permissions of a file.
    FileMode(FileMode),
    /// A variant, by its name in [`Type::choices`].
    Choice(&'static str),
    /// A string. In a list, also the text of a program's own [`Scalar`].
    Text(&'a str),
    /// The bytes of a path.
    Path(&'a [u8]),
    /// The `T` of a `Parsed<T>`, to downcast.
    Parsed(&'a dyn Any),
    /// The bits of a program's own [`Scalar`].
    Custom(u64),
    /// The items of a list.
    List(Data<'a>),
    /// The keys and values of a map.
    Map(KeyedData<'a>),
    /// The flag is a secret, which only its own type can read.
    Secret,
}

impl<'a> Datum<'a> {
    #[inline]
    pub(crate) fn new(kind: &'static Type, raw: Raw<'a>) -> Self {
        let items = || Data { kind, whole: raw, rest: ItemTexts(raw), index: 0 };
        match raw {
            _ if kind.is_map() => Self::Map(KeyedData(items())),
            _ if kind.list => Self::List(items()),
            Raw::Unset => Self::None,
            Raw::Bits(bits) if kind.optional && bits == kind.repr.unset() => Self::None,
            Raw::Bits(bits) => Self::of_bits(kind, bits),
            _ if kind.is_text() => Self::of_text(kind, raw),
            _ if is_signed(kind) => Self::Signed(i128::decode(raw)),
            _ => Self::Unsigned(u128::decode(raw)),
        }
    }

    pub(crate) fn of_bits(kind: &Type, bits: u64) -> Self {
        match kind.form {
            Form::Switch => Self::Switch(bits != 0),
            Form::Integer if kind.repr == Repr::Signed => Self::Signed((bits as i64).into()),
            Form::Integer => Self::Unsigned(bits.into()),
            Form::Float => Self::Float(f64::from_bits(bits)),
            Form::Size => Self::Size(Size::from_bits(bits)),
            Form::Duration => Self::Duration(Duration::from_bits(bits)),
            Form::FileMode => Self::FileMode(FileMode::from_bits(bits)),
            Form::Choice => kind
                .choices
                .get(bits as usize)
                .map_or(Self::Custom(bits), |name| Self::Choice(name)),
            _ => Self::Custom(bits),
        }
    }

    /// Text, or an item of a list.
    #[inline]
    fn of_text(kind: &Type, raw: Raw<'a>) -> Self {
        let (text, bytes) = (raw.text(), raw.bytes().unwrap_or_default());
        let parsed = match kind.form {
            Form::Path => Some(Self::Path(bytes)),
            Form::Parsed => raw.kept().and_then(|kept| kept.any()).map(Self::Parsed),
            Form::Switch => bool::parse(text).ok().map(Self::Switch),
            Form::Integer if is_signed(kind) => {
                i64::parse(text).ok().map(|it| Self::Signed(it.into()))
            }
            Form::Integer => u64::parse(text).ok().map(|it| Self::Unsigned(it.into())),
            Form::Float if kind.name == "f32" => {
                f32::parse(text).ok().map(|it| Self::Float(it.into()))
            }
            Form::Float => f64::parse(text).ok().map(Self::Float),
            Form::Size => Size::parse(text).ok().map(Self::Size),
            Form::Duration => Duration::parse(text).ok().map(Self::Duration),
            Form::FileMode => FileMode::parse(text).ok().map(Self::FileMode),
            Form::Choice => {
                choice::find(kind.choices, bytes).ok().map(|it| Self::of_bits(kind, it))
            }
            Form::Text | Form::Custom => None,
        };
        parsed.unwrap_or(Self::Text(text))
    }
}

/// For an integer that is kept as bytes, only the name of its type tells.
fn is_signed(kind: &Type) -> bool {
    kind.name.starts_with('i')
}

/// The items of a list. See [`Datum`] for an example.
#[derive(Clone)]
pub struct Data<'a> {
    kind: &'static Type,
    whole: Raw<'a>,
    rest: ItemTexts<'a>,
    index: usize,
}

impl<'a> Data<'a> {
    /// The next item, whose text has been taken.
    #[inline]
    fn item(&mut self, text: &'a [u8]) -> Datum<'a> {
        self.index += 1;
        Datum::of_text(self.kind, self.whole.item(self.index - 1, text))
    }
}

impl<'a> Iterator for Data<'a> {
    type Item = Datum<'a>;

    #[inline]
    fn next(&mut self) -> Option<Datum<'a>> {
        self.rest.next().map(|text| self.item(text))
    }
}

impl fmt::Debug for Data<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The keys and values of a map. See [`Datum`] for an example.
#[derive(Clone)]
pub struct KeyedData<'a>(Data<'a>);

impl<'a> Iterator for KeyedData<'a> {
    type Item = (&'a str, Datum<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = map::split(self.0.rest.next()?);
        Some((Raw::Bytes(key).text(), self.0.item(value)))
    }
}

impl fmt::Debug for KeyedData<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.clone()).finish()
    }
}
