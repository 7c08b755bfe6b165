//! What the macros expand to. None of it is public API.

pub use crate::base::bitset::words_for;
pub use crate::cell::{Aligned, Alignment, LiveTexts, Opaque, Pages};
pub use crate::compose::Composed;
pub use crate::compose::arrays::Arrays;
pub use crate::compose::baseline::Baseline;
pub use crate::compose::conventions::{Conventions, NameCase, Presets};
pub use crate::compose::members::Member;
pub use crate::compose::names::{Hints, Names};
pub use crate::compose::sizes::Sizes;
pub use crate::compose::spelling::Labels;
pub use crate::flag::Flag;
pub use crate::flag::adapters::{bound, check, compute, constrain};
pub use crate::flag::blame::mistake;
pub use crate::flag::check::Checker;
pub use crate::flag::declaration::{Declaration, Declared, declare};
pub use crate::flag::group::{Body, Header};
pub use crate::flag::groups::{Tree, Visit, Visited};
pub use crate::flag::layout::{Layout, layout_digest};
pub use crate::flag::operand::sorter;
pub use crate::install::{HasState, Running};
pub use crate::meta::storage::Storage;
pub use crate::resolve::callbacks::Callbacks;
pub use crate::rule::order::Order;
pub use crate::rule::{Condition, Effect, Rule};
pub use crate::settings::HasTable;
pub use crate::settings::resolved::{SlotArray, resolved_defaults, slots_for};
pub use crate::settings::values::shape::{HasValues, Packed};
pub use crate::table::Table;
pub use crate::value::Assignment;
pub use crate::value::gate::{Gate, Through, TypeCheck, ValueCheck};
pub use crate::value::literal::{Constant, Typed};
pub use crate::value::reason::{NoReason, Reason};
pub use crate::value::syntax::Measure;

pub use ::core;
pub use core::fmt::{Debug, Formatter, Result as FmtResult};
pub use core::hash::Hash;
pub use core::option::Option::{None, Some};
pub use core::prelude::v1::{Clone, Copy, Default, Eq, Ord, PartialEq, PartialOrd};
pub use core::primitive::{bool, str, u8, u64, usize};
pub use core::result::Result::{Err, Ok};
pub use core::{
    cfg, column, compile_error, concat, file, line, module_path, option_env, stringify,
};

use crate::value::{Value, literal::Encoder};

pub mod choice {
    pub use crate::value::choice::{check, find, idents, kind, room, spell, split};
}

pub type LiteralEncoder<V> = Encoder<<V as Value>::Literal>;
pub type OperandEncoder<F> = LiteralEncoder<<F as Flag>::Value>;
pub type BoundEncoder<V> = Encoder<<V as Value>::Bound>;

pub const SLOW_TRACING: bool = cfg!(feature = "slow-tracing");

/// Each flag's `Debug` calls this, since the compiler checks that sooner than a call of a method.
#[inline]
pub fn write_name(f: &mut Formatter<'_>, name: &'static str) -> FmtResult {
    f.write_str(name)
}

pub const fn len(table: &Table) -> usize {
    table.len()
}
