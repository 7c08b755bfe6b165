//! A flag as a trait object: it parses its text, settles itself in the fixpoint of the rules, and
//! publishes its value.
//!
//! A table holds one object for each flag. An object has no size, and flags of one type and one
//! [`Involvement`] share a vtable, so each flag costs the loader one relocation. The vtables are
//! also what the linker follows: a program has the parser of a type, the solver for loops or the
//! code for lists and long values only if some flag's object leads there.

use crate::base::buffer::Buffer;
use crate::meta::row::Row;
use crate::meta::shelf::Shelf;
use crate::rule::gather::{Gathering, Shortage};
use crate::rule::graph::{Involvement, Step};
use crate::rule::solver::{Conflict, Solver};
use crate::value::snake_case::SnakeCase;
use crate::value::{Common, Encoded, Form, Invalid, Raw, Repr, Syntax, Type, Value};
use core::{fmt, marker::PhantomData};
use static_assertions::{assert_eq_size, assert_obj_safe};

#[doc(hidden)]
pub trait FlagObject: Sync {
    fn kind(&self) -> &'static Type;

    /// Reads what a user typed. The bytes of a wide value are added to `out`.
    fn parse(
        &self,
        text: &[u8],
        syntax: Syntax,
        out: &mut dyn Buffer<u8>,
    ) -> Result<Encoded, Invalid>;

    /// Makes one value of a list that was given in parts.
    fn gather(&self, list: Gathering<'_>) -> Result<(), Shortage>;

    /// Takes the flag's `step` of the fixpoint, once all that its rules read is final.
    fn settle(&self, solver: &mut Solver<'_>, step: Step) -> Result<(), Conflict>;

    /// Puts the flag's value where `get()` reads it.
    fn publish(&self, row: &Row, bits: u64, shelf: &mut Shelf<'_>);

    /// How its values are shown, unless it is a primitive. A program that shows no value then
    /// links no code for those, though it links every vtable.
    fn own_show(&self) -> Option<Show>;
}

type Show = fn(Raw<'_>, &mut fmt::Formatter<'_>) -> fmt::Result;

impl dyn FlagObject {
    #[inline(never)]
    pub(crate) fn show(&self, raw: Raw<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let primitive = || match (self.kind().form, self.kind().repr) {
            (Form::Switch, _) => bool::show as Show,
            (_, Repr::Span) => <&str>::show,
            (_, Repr::Signed) => i64::show,
            _ => u64::show,
        };
        self.own_show().unwrap_or_else(primitive)(raw, f)
    }
}

/// Implements [`FlagObject`] for flags of one type and one involvement.
///
/// It is a macro and not one generic impl because only code without generics is compiled in this
/// crate. Each `const` condition keeps the other arm from being linked.
macro_rules! object {
    (impl [$($generics:tt)*] $object:ty as $value:ty, $involvement:expr) => {
        impl<$($generics)*> FlagObject for $object {
            #[inline(never)]
            fn kind(&self) -> &'static Type {
                &<$value>::TYPE
            }

            #[inline(never)]
            fn parse(
                &self,
                text: &[u8],
                syntax: Syntax,
                out: &mut dyn Buffer<u8>,
            ) -> Result<Encoded, Invalid> {
                read::<$value>(text, syntax, out)
            }

            #[inline(never)]
            fn gather(&self, list: Gathering<'_>) -> Result<(), Shortage> {
                if const { <$value>::TYPE.list } { list.join(&<$value>::TYPE) } else { Ok(()) }
            }

            #[inline(never)]
            fn settle(&self, solver: &mut Solver<'_>, step: Step) -> Result<(), Conflict> {
                if const { $involvement == Involvement::Tangled as u8 } {
                    solver.settle(step)
                } else if const { $involvement == Involvement::Ruled as u8 } {
                    solver.settle_plain(step)
                } else {
                    Ok(())
                }
            }

            #[inline(never)]
            fn publish(&self, row: &Row, bits: u64, shelf: &mut Shelf<'_>) {
                if const { <$value>::TYPE.fits_a_word() } {
                    shelf.put_word(row, bits);
                } else if const { <$value>::TYPE.keeper().is_some() } {
                    shelf.put_object(row, bits, &<$value>::TYPE);
                } else {
                    shelf.put_record(row, bits);
                }
            }

            #[inline(never)]
            fn own_show(&self) -> Option<Show> {
                const { if <$value>::IS_PRIMITIVE { None } else { Some(<$value>::show as Show) } }
            }
        }
    };
}

/// The objects of a type share this, however rules bear on their flags.
#[cfg_attr(feature = "messages", inline(never))]
fn read<V: Value>(
    text: &[u8],
    syntax: Syntax,
    out: &mut dyn Buffer<u8>,
) -> Result<Encoded, Invalid> {
    V::read(text, syntax, out)
}

struct Specimen<V, const INVOLVEMENT: u8>(PhantomData<fn() -> V>);

object!(impl [V: Value, const INVOLVEMENT: u8] Specimen<V, INVOLVEMENT> as V, INVOLVEMENT);

assert_obj_safe!(FlagObject);
assert_eq_size!(Specimen<u64, 0>, ());

/// The objects that a flag of some type can have, one for each [`Involvement`].
#[derive(Clone, Copy)]
pub(crate) struct Objects(pub(crate) [&'static dyn FlagObject; 3]);

/// The objects of a type, and of its `Option`, compiled here.
macro_rules! compiled {
    (@all $value:ty) => {
        [compiled!($value, Unruled), compiled!($value, Ruled), compiled!($value, Tangled)]
    };
    ($value:ty) => {
        const { [compiled!(@all $value), compiled!(@all Option<$value>)] }
    };
    ($value:ty, $involvement:ident) => {{
        struct Compiled;
        object!(impl [] Compiled as $value, Involvement::$involvement as u8);
        &Compiled as &dyn FlagObject
    }};
}

impl Objects {
    pub(crate) const fn of<V: Value>() -> Self {
        Self(match V::COMMON {
            Some(common) => Self::compiled(common)[V::TYPE.optional as usize],
            None => [
                &Specimen::<V, { Involvement::Unruled as u8 }>(PhantomData),
                &Specimen::<V, { Involvement::Ruled as u8 }>(PhantomData),
                &Specimen::<V, { Involvement::Tangled as u8 }>(PhantomData),
            ],
        })
    }

    /// The same, but for a choice, whose objects then spell it with underscores.
    pub(crate) const fn in_snake_case<V: Value>() -> Self {
        if matches!(V::TYPE.form, Form::Choice) {
            Self::of::<SnakeCase<V>>()
        } else {
            Self::of::<V>()
        }
    }

    const fn compiled(common: Common) -> [[&'static dyn FlagObject; 3]; 2] {
        match common {
            Common::Bool => compiled!(bool),
            Common::Str => compiled!(&'static str),
            Common::U32 => compiled!(u32),
            Common::I32 => compiled!(i32),
            Common::U64 => compiled!(u64),
            Common::Usize => compiled!(usize),
            Common::F64 => compiled!(f64),
        }
    }
}
