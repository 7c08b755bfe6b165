//! The one way in which installed values change: all that must agree changes at once, or nothing.

use super::change::Change;
use super::publish::{Purpose, publish};
use super::running::{AnyRunning, installed};
use super::sharing;
use crate::cell::{Latch, Writer};
use crate::error::Error;
use crate::resolve::View;

/// Gives the values of `view` to `get()`, and to every other registry that has some of its groups.
///
/// The caller commits its own draft before it lets go of the latch that this returns.
#[inline]
pub(super) fn store(
    view: &View<'_>,
    writer: &Writer,
    purpose: Purpose<'_>,
) -> Result<Latch, Error> {
    let mut others = installed().filter(|other| sharing::is_neighbour(view.table, *other));
    store_with(&mut others, view, writer, purpose)
}

/// Each of the `others` has its say on the way down, and commits on the way back.
fn store_with(
    others: &mut impl Iterator<Item = &'static dyn AnyRunning>,
    view: &View<'_>,
    writer: &Writer,
    purpose: Purpose<'_>,
) -> Result<Latch, Error> {
    let Some(other) = others.next() else {
        let latch = Latch::acquire();
        return publish(view, writer, purpose).map(|()| latch);
    };
    let mut draft = other.draft();
    let has_changed = Change::within(&mut draft, &mut |change| change.follow(view))?;
    let mut latch = store_with(others, view, writer, purpose)?;
    if has_changed {
        draft.commit(&mut latch);
    }
    Ok(latch)
}
