//! What the macros expand to. None of it is public API.

pub use crate::base::bitset::words_for;
pub use crate::cell::{Aligned, Alignment, LiveTexts, Opaque, Pages};
pub use crate::flag::declaration::{Declaration, Declared};
pub use crate::flag::group::{Body, Header};
pub use crate::flag::storage::{Layout, Storage};
pub use crate::flag::{Assignment, Flag};
pub use crate::install::Running;
pub use crate::registry::arrays::{Arrays, Sizes};
pub use crate::registry::baseline::Baseline;
pub use crate::registry::hints::Hints;
pub use crate::registry::names::Names;
pub use crate::registry::table::Table;
pub use crate::registry::tree::{Member, Tree};
pub use crate::rule::order::Order;
pub use crate::rule::{Condition, Effect, Rule};
pub use crate::settings::hooks::{check, compute, constrain};
pub use crate::settings::resolved::SlotArray;
pub use crate::settings::stages::Stages;
pub use crate::value::literal::{Constant, Written};

pub use ::core;
pub use core::fmt::Debug;
pub use core::hash::Hash;
pub use core::option::Option::{None, Some};
pub use core::prelude::v1::{Clone, Copy, Eq, Ord, PartialEq, PartialOrd};
pub use core::primitive::{str, u8, u64, usize};
pub use core::{
    cfg, column, compile_error, concat, file, line, module_path, option_env, stringify,
};

use crate::value::{Value, literal::Encoder};

pub mod choice {
    pub use crate::value::choice::{find, kind, room, spell, split};
}

pub type DefaultEncoder<V> = Encoder<<V as Value>::Default>;
pub type LiteralEncoder<V> = Encoder<<V as Value>::Literal>;
pub type OperandEncoder<F> = LiteralEncoder<<F as Flag>::Value>;
pub type BoundEncoder<V> = Encoder<<V as Value>::Bound>;

pub const SLOW_TRACING: bool = cfg!(feature = "slow-tracing");

pub const fn len(table: &Table) -> usize {
    table.len()
}
