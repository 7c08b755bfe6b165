//! What the compiler builds from a list of groups: it checks them as a whole, and fills the arrays
//! of their [`Table`]. None of this code is in a program.

pub(crate) mod arrays;
pub(crate) mod baseline;
mod collect;
pub(crate) mod conventions;
mod implied;
pub(crate) mod members;
pub(crate) mod names;
mod pins;
mod rules;
pub(crate) mod sizes;
pub(crate) mod spelling;

use crate::cell::Opaque;
use crate::resolve::callbacks::Callbacks;
use crate::table::Table;

/// A registry as `registry!` leaves it.
#[doc(hidden)]
pub struct Composed {
    pub table: Opaque<Table>,
    /// They are apart from the table because they take a view of it.
    pub callbacks: &'static [Callbacks],
}
