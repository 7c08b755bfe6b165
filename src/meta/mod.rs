//! What is known of one flag at run time, as plain data: its attributes, its role, its row in a
//! table, and its place in memory.

pub(crate) mod attributes;
mod index;
mod role;
pub(crate) mod row;
pub(crate) mod shelf;
pub(crate) mod storage;

pub use attributes::Attributes;
pub use role::Role;

pub(crate) use index::{
    AliasIndex, BoundsIndex, EntryCount, EntryIndex, ExtraIndex, FlagIndex, NameIndex, NodeIndex,
    RuleIndex, StepIndex,
};
