//! The values of one instance, and nothing else.

pub(crate) mod shape;
pub(super) mod shortcut;
mod slots;

use super::HasTable;
use crate::base::display;
use crate::cell::kept::Position;
use crate::flag::read::Access;
use crate::flag::{Flag, Ref, Visitor};
use crate::meta::{Attributes, FlagIndex};
use crate::resolve::View;
use crate::table::Shown;
use crate::value::mistake::Part::Text;
use crate::value::mistake::refuse;
use crate::value::packing::{Codec, Place};
use crate::value::{Datum, Raw, Value};
use core::hash::{Hash, Hasher};
use core::{fmt, marker::PhantomData};
use shape::{Field, HasValues, Shape};
use slots::Slots;

type SlotsOf<R> = <<R as HasValues>::Shape as Shape>::Slots;

/// The checked values of a registry or a group, as small and as quick to read as a struct.
///
/// A switch takes a bit, and a constant or a preset nothing. If no flag is text, a list or a
/// `Parsed`, it is `Copy` and needs no heap; otherwise its clones share those values. Two sets are
/// equal if their values are, however each came about.
///
/// ```
/// use flagstone::{Settings, Values};
///
/// flagstone::flags! {
///     /// The instruction set.
///     pub group Isa, per_instance;
///     /// Use AVX2.
///     pub Avx2: bool = false;
///     /// Align loops to this many bytes.
///     pub LoopAlignment: u8 = 16, range(1..=64);
/// }
/// flagstone::registry!(pub Codegen: (Isa));
///
/// // A library needs to know only its own group.
/// fn lanes(isa: Values<Isa>) -> u32 {
///     if isa.get::<Avx2>() { 8 } else { 4 }
/// }
///
/// let mut settings = Settings::<Codegen>::new();
/// settings.parse_str("--avx2")?;
/// let values = settings.resolve()?.values();
///
/// assert_eq!((lanes(values.group()), size_of_val(&values)), (8, 2));
/// assert_ne!(values, Values::default());
/// # Ok::<(), flagstone::Error>(())
/// ```
pub struct Values<R: HasValues> {
    bytes: <R::Shape as Shape>::Bytes,
    slots: SlotsOf<R>,
    of: PhantomData<fn() -> R>,
}

/// Generic code to apply to every flag of a [`Values`], with its value.
///
/// ```
/// use flagstone::value::Datum;
/// use flagstone::{Flag, Ref, ValueVisitor, Values};
///
/// flagstone::flags! {
///     /// The compiler.
///     pub group Jit, per_instance;
///     /// Use the top tier.
///     pub Turbo: bool = true;
/// }
///
/// struct SwitchesOn(Vec<&'static str>);
///
/// impl ValueVisitor for SwitchesOn {
///     fn visit<F: Flag>(&mut self, _: Ref<'_, F>, datum: Datum<'_>) {
///         if let Datum::Switch(true) = datum {
///             self.0.push(F::IDENT);
///         }
///     }
/// }
///
/// let mut on = SwitchesOn(Vec::new());
/// Values::<Jit>::default().visit(&mut on);
/// assert_eq!(on.0, ["Turbo"]);
/// ```
pub trait ValueVisitor {
    /// Is called for each flag but the presets, in the order of declaration. It gets the value
    /// both in the flag's own type and by its sort.
    fn visit<F: Flag>(&mut self, value: Ref<'_, F>, datum: Datum<'_>);
}

/// Where `F` is in the values of `R`.
struct At<R, F>(PhantomData<(R, F)>);

impl<R: HasValues, F: Flag> At<R, F> {
    const FLAG: usize = shape::index_of::<R, F>();
    const PLACE: Place = R::Shape::PLACES[Self::FLAG];
}

impl<R: HasValues, F: Flag> Position for At<R, F> {
    const INDEX: usize = Self::PLACE.offset as usize;
}

impl<R: HasValues> Values<R> {
    /// The value of `F`, in one load. It does not compile if `R` lacks `F`, or for a preset.
    #[inline(always)]
    pub fn get<F: Flag>(&self) -> Ref<'_, F> {
        const {
            if F::Value::IS_PRESET {
                refuse(
                    "`{}` is a preset, which has no value; read the flags that it sets",
                    &[Text(F::IDENT)],
                );
            }
        }
        self.read::<F>()
    }

    #[inline(always)]
    fn read<F: Flag>(&self) -> Ref<'_, F> {
        if const { matches!(At::<R, F>::PLACE.packing.codec, Codec::Slot) }
            && let Some(slot) = self.slots.lend::<At<R, F>>()
        {
            F::Value::lend(slot)
        } else if const { matches!(At::<R, F>::PLACE.packing.codec, Codec::Absent) } {
            F::Value::decode(Access::<F>::initial())
        } else {
            F::Value::decode(At::<R, F>::PLACE.read(self.bytes.as_ref()))
        }
    }

    /// A copy of the values of one group, or of a registry that is nested in this one. It does not
    /// compile if `R` lacks that.
    #[inline]
    pub fn group<G: HasValues>(&self) -> Values<G> {
        let start = const { shape::start_of(&G::TREE, &R::TREE) };
        let mut values = Values::<G>::with_slots(|flag| self.raw(start.flags + flag.get()));
        let bytes = values.bytes.as_mut();
        bytes.copy_from_slice(&self.bytes.as_ref()[start.bytes..][..bytes.len()]);
        values
    }

    /// Applies `visitor` to each flag and its value. [`ValueVisitor`] has an example.
    pub fn visit(&self, visitor: &mut impl ValueVisitor) {
        struct Reading<'a, R: HasValues, V>(&'a Values<R>, &'a mut V);

        impl<R: HasValues, V: ValueVisitor> Visitor for Reading<'_, R, V> {
            fn visit<F: Flag>(&mut self) {
                if !F::Value::IS_PRESET {
                    self.1.visit::<F>(self.0.read::<F>(), self.0.datum(At::<R, F>::FLAG));
                }
            }
        }

        R::visit(&mut Reading(self, visitor));
    }

    /// The declared bytes, with the slots that `value_of` gives.
    #[inline(always)]
    fn with_slots<'a>(value_of: impl Fn(FlagIndex) -> Raw<'a>) -> Self {
        let in_slot = |&flag: &usize| R::Shape::PLACES[flag].packing.codec == Codec::Slot;
        let flags = 0..if SlotsOf::<R>::LEN == 0 { 0 } else { R::Shape::PLACES.len() };
        let slot = |flag| (&R::Shape::FIELDS[flag], value_of(FlagIndex::new(flag)));
        let slots = Slots::new(&mut flags.filter(in_slot).map(slot));
        Self { bytes: R::Shape::DECLARED, slots, of: PhantomData }
    }

    pub(super) fn declared() -> Self {
        Self::with_slots(|flag| R::Shape::FIELDS[flag].initial())
    }

    fn raw(&self, flag: usize) -> Raw<'_> {
        let place = R::Shape::PLACES[flag];
        match place.packing.codec {
            Codec::Absent => R::Shape::FIELDS[flag].initial(),
            Codec::Slot => self.slots.raw(place.offset as usize),
            _ => place.read(self.bytes.as_ref()),
        }
    }

    fn datum(&self, flag: usize) -> Datum<'_> {
        match &R::Shape::FIELDS[flag] {
            field if field.attributes.contains(Attributes::SECRET) => Datum::Secret,
            field => Datum::new(field.object.kind(), self.raw(flag)),
        }
    }

    /// Each flag but the presets, with its value.
    pub(crate) fn fields(
        &self,
    ) -> impl Iterator<Item = (FlagIndex, &'static Field, Raw<'_>)> + Clone {
        let fields = R::Shape::FIELDS.iter().enumerate().filter(|(_, field)| !field.is_preset());
        fields.map(|(flag, field)| (FlagIndex::new(flag), field, self.raw(flag)))
    }
}

impl<R: HasTable> Values<R> {
    /// `view` is of the same registry.
    #[inline]
    pub(super) fn of(view: &View<'_>) -> Self {
        let mut values = Self::with_slots(|flag| view.raw(flag));
        pack(view, R::Shape::PLACES, values.bytes.as_mut());
        values
    }

    /// The value of each flag but the presets, in the order of declaration. Each knows its flag,
    /// and can be shown or [taken apart](Shown::typed).
    pub fn iter(&self) -> impl Iterator<Item = Shown<'_>> + Clone {
        self.fields().map(|(flag, _, raw)| R::TABLE.flag(flag).show(raw))
    }
}

/// Writes what may differ from the declared defaults, which `bytes` hold.
fn pack(view: &View<'_>, places: &[Place], bytes: &mut [u8]) {
    let state = view.state();
    for flag in FlagIndex::in_set(view.touched) {
        match places[flag] {
            place if place.packing.codec == Codec::Wide => place.write(bytes, view.raw(flag)),
            place => place.write_bits(bytes, state.bits(flag)),
        }
    }
}

impl Field {
    fn initial(&'static self) -> Raw<'static> {
        self.initial.lasting(self.object.kind().repr)
    }
}

/// For a registry, what resolving no settings gives, with its rules and computed defaults but
/// without its checks. For a group, the declared defaults.
///
/// # Panics
///
/// If a computed default is refused, or contradicts a rule.
impl<R: HasValues> Default for Values<R> {
    fn default() -> Self {
        R::defaults()
    }
}

impl<R: HasValues> Clone for Values<R> {
    #[inline]
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), ..*self }
    }
}

impl<R: HasValues> Copy for Values<R> where SlotsOf<R>: Copy {}

impl<R: HasValues> PartialEq for Values<R> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.slots == other.slots
    }
}

impl<R: HasValues> Eq for Values<R> {}

/// The hasher gets every byte, so a strong one makes a strong key. The bytes differ between
/// targets; those of [`hash_into`](Values::hash_into) do not.
impl<R: HasValues> Hash for Values<R> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.bytes.as_ref());
        self.slots.hash(state);
    }
}

/// Lists every value. Secrets are redacted.
impl<R: HasValues> fmt::Debug for Values<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Only a registry knows the names of all secrets, and so can find one in a command line.
        let hidden = Attributes::SECRET | Attributes::COMMAND_LINE;
        let mut map = f.debug_map();
        for (flag, field, raw) in self.fields() {
            let value = display(|f| match R::NAMES {
                Some(table) => write!(f, "{}", table.flag(flag).show(raw)),
                None if field.attributes.intersects(hidden) => f.write_str(Shown::REDACTED),
                None => field.object.show(raw, f),
            });
            let name = R::NAMES.map_or(field.ident, |table| table.flag(flag).name());
            map.entry(&format_args!("{name}"), &format_args!("{value}"));
        }
        map.finish()
    }
}
