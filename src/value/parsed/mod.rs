//! A program's own types, which are parsed once and kept beside their text.

mod declared;
mod set;

use super::literal::Typed;
use super::{Constant, Encoded, Form, Invalid, Keeper, KeptSet, OPAQUE, Raw, Syntax, Type, Value};
use super::{Map, list::ItemTexts, map, utf8, without_mark};
use crate::base::buffer::Buffer;
use crate::base::escape::Escaped;
use crate::cell::kept::{
    Content, DeclaredValue, Kept, KeptRef, Lent, Object, Tag, TextOr, text_or,
};
use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, sync::Arc};
use core::any::TypeId;
use core::fmt::{self, Debug, Display};
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use core::{marker::PhantomData, str::FromStr};

/// A flag of your own type, such as an enum with fields or a `Vec`. It is parsed once, and a read
/// gives a `&T`. It needs the `alloc` feature.
///
/// `T` is `FromStr + Display + Debug + Clone + PartialEq + Send + Sync`. An error gives the message
/// of `T::Err`, if that is `Display` and the flag is not a secret.
///
/// The default is text, or a reference to a value: `&Limit::None`, or `const { &Vec::new() }` for
/// one that has a destructor. Const code cannot check text: a bad default is an error from
/// `resolve`, and a panic if it is read before that.
///
/// ```
/// use flagstone::{Flag, Parsed, Settings};
/// use std::net::{Ipv4Addr, SocketAddr};
///
/// flagstone::registry! {
///     pub Inspector: ();
///     /// Where to listen.
///     pub Listen: Parsed<SocketAddr> = "127.0.0.1:9229";
///     /// Who may connect.
///     pub Peer: Parsed<Ipv4Addr> = &Ipv4Addr::LOCALHOST;
/// }
/// assert_eq!(Listen::get().port(), 9229);
/// assert!(Peer::get().is_loopback());
///
/// let mut settings = Settings::<Inspector>::new();
/// settings.set::<Peer>(&Ipv4Addr::BROADCAST)?;
/// assert_eq!(settings.values()?.get::<Peer>(), &Ipv4Addr::BROADCAST);
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct Parsed<T>(PhantomData<T>);

impl<T> Debug for Parsed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Parsed")
    }
}

/// What [`Parsed`] asks of a type, as one bound with one error.
#[diagnostic::on_unimplemented(
    message = "the type in `{Self}` lacks a trait that `Parsed` needs",
    label = "it must be `FromStr + Display + Debug + Clone + PartialEq + Send + Sync`",
    note = "`FromStr` reads what users type, and `Display` writes it in help and reports"
)]
#[doc(hidden)]
pub trait Parsable {}

#[diagnostic::do_not_recommend]
impl<V: Value> Parsable for V {}

impl<T> Value for Parsed<T>
where
    T: FromStr + Display + Debug + Clone + PartialEq + Send + Sync + 'static,
{
    type Ref<'a> = &'a T;
    type Made<'a> = T;
    type Default = &'static str;
    type DefaultEncoder = DefaultEncoder<T>;
    type Literal = &'static str;
    type Bound = &'static str;
    type Borrowed = typenum::B1;

    const TYPE: Type = Type {
        keeper: Some(&Keeper { find: find_whole::<T>, join: join::<T> }),
        ..Type::of(Form::Parsed, "value", "a value that the flag's type can parse")
    };
    const TAG: Option<Tag> = Some(Tag::of::<T>());

    #[inline]
    fn decode(raw: Raw<'_>) -> &T {
        let object = |kept| KeptRef::any(kept)?.downcast_ref();
        raw.kept().and_then(object).unwrap_or_else(|| declared(raw))
    }

    #[inline(always)]
    fn lend(slot: Lent<'_>) -> &T {
        slot.object().unwrap_or_else(|| Self::decode(slot.kept().into()))
    }

    fn encode(value: &T, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        Self::encode_made(value.clone(), out)
    }

    fn encode_made(value: T, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        add(&one::<T>(text_of(&value), Content::Owned(Box::new(value))), out)
    }

    /// Keeps what was typed, not what the value displays: a type may round or mask there.
    fn read(text: &[u8], _: Syntax, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
        add(&parse::<T>(text)?, out)
    }

    fn show(raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&Escaped(without_mark(raw.bytes().unwrap_or_default())), f)
    }
}

fn one<T: Object>(text: String, content: Content) -> Arc<Kept> {
    Kept::new(TypeId::of::<T>(), text.into_bytes(), content, set::attach)
}

fn parse<T: Object + FromStr>(text: &[u8]) -> Result<Arc<Kept>, Invalid> {
    let text = utf8(text)?;
    if text.contains(OPAQUE) {
        return Err(Invalid::Because("it stands for a value that has no text of its own"));
    }
    let value: T = text.parse().map_err(|_| Invalid::Malformed)?;
    Ok(one::<T>(text.into(), Content::Owned(Box::new(value))))
}

/// Text that stands for `value` alone. Where its own would parse to something else, or not at all,
/// a mark follows that differs for each such value.
#[inline]
fn text_of(value: &dyn Object) -> String {
    static MARKED: AtomicUsize = AtomicUsize::new(0);
    let text = value.to_string();
    if value.is_parsed_from(&text) {
        return text;
    }
    // The count tells values apart within this run, and the hash from those of other runs.
    let hash = crate::base::bytes::mix_bytes(0, format!("{value:?}").as_bytes());
    format!("{text}{OPAQUE}{:x}.{hash:x}", MARKED.fetch_add(1, Relaxed))
}

fn add(kept: &Arc<Kept>, out: &mut dyn Buffer<u8>) -> Result<Encoded, Invalid> {
    out.append(kept.lend().bytes())?;
    kept.lend().attach_to(out);
    Ok(Encoded::Appended)
}

/// The object for text that no store has parsed, which is text in a declaration.
#[cold]
fn declared<T: Object + FromStr>(raw: Raw<'_>) -> &'static T {
    let kept = find::<T>(KeptSet::NONE, raw.bytes().unwrap_or_default());
    kept.and_then(|kept| kept.any()?.downcast_ref()).unwrap_or_else(|| {
        let name = core::any::type_name::<T>();
        panic!("a `Parsed<{name}>` flag is declared with text that it cannot parse")
    })
}

fn find<'a, T: Object + FromStr>(store: KeptSet<'a>, text: &[u8]) -> Option<KeptRef<'a>> {
    let kind = TypeId::of::<T>();
    set::find(store, kind, text).or_else(|| declared::find(kind, text, &|| parse::<T>(text).ok()))
}

/// The object of a flag of that `kind`: one `T`, or a list or a map of them.
fn find_whole<'a, T: Object + FromStr>(
    kind: &Type,
    store: KeptSet<'a>,
    text: &[u8],
) -> Option<KeptRef<'a>> {
    if !kind.list {
        return find::<T>(store, text);
    }
    let (id, make) = (list_id::<T>(kind), || list::<T>(kind, store, text));
    set::find(store, id, text).or_else(|| declared::find(id, text, &make))
}

fn list_id<T: 'static>(kind: &Type) -> TypeId {
    if kind.is_map() { TypeId::of::<Map<T>>() } else { TypeId::of::<[T]>() }
}

/// A list of the objects that its items, or the values of a map, have already.
fn list<T: Object + FromStr>(kind: &Type, store: KeptSet<'_>, packed: &[u8]) -> Option<Arc<Kept>> {
    let texts =
        ItemTexts(Raw::Bytes(packed)).map(|it| if kind.is_map() { map::split(it).1 } else { it });
    let items = texts.map(|text| find::<T>(store, text).map(KeptRef::share));
    let items = Content::Items(items.collect::<Option<_>>()?);
    Some(Kept::new(list_id::<T>(kind), packed.into(), items, set::attach))
}

fn join<T: Object + FromStr>(kind: &Type, text: &mut dyn Buffer<u8>, start: usize) {
    if text.attachment_mut().is_some()
        && let Some(list) = list::<T>(kind, KeptSet::of(text), &text.items()[start..])
    {
        list.lend().attach_to(text);
    }
}

/// Takes a default that is text or a reference to a value.
pub struct DefaultEncoder<T>(PhantomData<T>);

impl<T: Object> DefaultEncoder<T> {
    pub const fn encode<Either: TextOr<T> + ?Sized>(
        default: &'static Either,
    ) -> Typed<&'static str> {
        match text_or::<T, Either>(default) {
            Ok(text) => Typed { value: text, constant: Constant::Text(text) },
            Err(object) => Typed {
                value: OPAQUE,
                constant: Constant::Value(DeclaredValue {
                    object,
                    lend: lend_declared::<T>,
                    digest: |kept| kept.digest(),
                }),
            },
        }
    }
}

fn lend_declared<T: Object>(object: &'static dyn Object) -> KeptRef<'static> {
    let make = || Some(one::<T>(text_of(object), Content::Declared(object)));
    let address = core::ptr::from_ref(object).addr().to_ne_bytes();
    declared::find(TypeId::of::<&T>(), &address, &make).expect("it has just been made")
}
