//! What `Flag::get()` compiles to. Every choice here is made on a constant, so one arm is left.

use super::declaration::Declaration;
use super::{Flag, Group, Ref};
use crate::cell::{FrozenProof, Opaque, RecordCell, load_frozen};
use crate::meta::storage::{Home, Storage};
use crate::value::{Constant, Raw, Type, Value};
use core::marker::PhantomData;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The declaration of `F` as its group has finished it, pins included.
pub(super) const fn declaration<F: Flag>() -> &'static Declaration {
    &F::Group::BODY.get().flags[F::DECLARED.index]
}

pub(crate) struct Access<F>(PhantomData<F>);

impl<F: Flag> Access<F> {
    const TYPE: &'static Type = &F::Value::TYPE;
    const HOME: Home = F::Group::BODY.get().homes[F::DECLARED.index];
    const SLOT: usize = F::Group::BODY.get().slots[F::DECLARED.index] as usize;
    const STORAGE: Option<&'static Storage> = F::Group::BODY.get().storage;

    // A copy, so that a read does not link the group's declarations.
    const CONSTANT: &'static Constant = &{ *declaration::<F>().initial() };
    const INITIAL: Raw<'static> = Self::CONSTANT.raw(Self::TYPE.repr);

    // These two are opaque for the reason that `Storage` is.
    pub(crate) const WORD: Opaque<Option<&'static AtomicUsize>> =
        Opaque::new(match (Self::STORAGE, Self::HOME) {
            (Some(storage), Home::Word) => Some(&storage.0.get().region.words[Self::SLOT]),
            (Some(storage), Home::LiveWord) => Some(&storage.0.get().live_words[Self::SLOT]),
            _ => None,
        });

    const RECORD: Opaque<Option<&'static RecordCell>> =
        Opaque::new(match (Self::STORAGE, Self::HOME) {
            (Some(storage), Home::Record) => Some(&storage.0.get().region.records[Self::SLOT]),
            _ => None,
        });

    const IS_LENT: bool = matches!(Self::HOME, Home::LiveText);

    const HAS_OBJECTS: bool = Self::TYPE.keeper().is_some();

    /// The value before any setting or rule.
    #[inline(always)]
    pub(crate) fn initial() -> Raw<'static> {
        if Self::HAS_OBJECTS { Self::CONSTANT.lasting(Self::TYPE.repr) } else { Self::INITIAL }
    }

    #[inline(always)]
    pub(crate) fn get() -> Ref<'static, F> {
        F::Value::decode(Self::raw(|word| word.load(Relaxed)))
    }

    #[inline(always)]
    pub(crate) fn get_frozen(proof: FrozenProof) -> Ref<'static, F> {
        match const { matches!(Self::HOME, Home::Word) } {
            true => F::Value::decode(Self::raw(|word| load_frozen(word, proof))),
            false => Self::get(),
        }
    }

    #[inline(always)]
    pub(crate) fn with<T>(reader: impl FnOnce(Ref<'_, F>) -> T) -> T {
        let read = |raw: Raw<'_>| reader(F::Value::decode(raw));
        match Self::IS_LENT {
            true => match Self::overridden() {
                Some(raw) => read(raw),
                None => {
                    Self::note_read();
                    Self::lend(read)
                }
            },
            false => read(Self::raw(|word| word.load(Relaxed))),
        }
    }

    #[inline(always)]
    fn raw(load: impl FnOnce(&AtomicUsize) -> usize) -> Raw<'static> {
        if let Some(raw) = Self::overridden() {
            return raw;
        }
        Self::note_read();
        // Only behind a constant `bool` does the compiler skip an arm before it generates code.
        if const { Self::WORD.into_inner().is_some() }
            && let Some(word) = Self::WORD.into_inner()
        {
            Raw::Bits(Self::TYPE.widen(load(word)))
        } else if const { Self::RECORD.into_inner().is_some() }
            && let Some(cell) = Self::RECORD.into_inner()
        {
            if Self::HAS_OBJECTS
                && let Some(kept) = cell.load_kept()
            {
                return Raw::Kept(kept);
            }
            cell.load().map_or_else(Self::initial, |record| Self::TYPE.unpack(record))
        } else if Self::IS_LENT {
            // Only a scalar that is wider than this target's word comes here.
            Raw::Bits(Self::lend(|raw| raw.bits()))
        } else {
            Self::initial()
        }
    }

    fn lend<T>(reader: impl FnOnce(Raw<'_>) -> T) -> T {
        let (mut reader, mut result) = (Some(reader), None);
        let read = |raw: Option<Raw<'_>>| {
            result = reader.take().map(|reader| reader(raw.unwrap_or_else(|| Self::initial())));
        };
        match Self::STORAGE {
            #[cfg(feature = "std")]
            Some(storage) if Self::HAS_OBJECTS => storage.lend_object(Self::SLOT, read),
            Some(storage) => storage.lend(Self::HOME, Self::SLOT, || Self::TYPE, read),
            None => {}
        }
        result.expect("a live flag has storage, which calls its reader")
    }

    /// Lets a debug build report a read that has come too early.
    #[inline(always)]
    fn note_read() {
        if const { cfg!(debug_assertions) && !matches!(Self::HOME, Home::Nowhere) }
            && let Some(storage) = Self::STORAGE
        {
            let is_optional = const { F::Group::HEADER.is_optional };
            super::stale::note_read(storage, const { F::ID }, F::Group::NAME, is_optional);
        }
    }

    /// The value that a test has given the flag on this thread.
    #[inline(always)]
    fn overridden() -> Option<Raw<'static>> {
        #[cfg(feature = "testing")]
        if const { !matches!(Self::HOME, Home::Nowhere) } {
            return super::overlay::lookup(const { F::ID });
        }
        None
    }
}
