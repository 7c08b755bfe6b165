//! The one way in which installed values change: all that must agree changes at once, or nothing.

use super::publish::{Purpose, publish};
use super::revision::Revision;
use super::running::{AnyResolved, Installed, installed};
use super::sharing;
use crate::cell::{Latch, Warm, Writer};
use crate::error::Error;
use crate::resolve::View;
use spin::Once;

/// The code that brings registries which share a group into agreement.
struct Reconciler {
    catch_up: fn(&mut dyn AnyResolved) -> Result<(), Error>,
    store: fn(Installed, &View<'_>, &Writer, Purpose<'_>) -> Result<Latch, Error>,
}

static RECONCILER: Warm<Once<&Reconciler>> = Warm::new(Once::new());

/// Must be called before anything but a plain `init()` gives a registry its values.
///
/// Plain start-ups all read the same arguments, so they have nothing to reconcile. A program that
/// has only those does not link the code for it.
pub(crate) fn expect_differences() {
    if !RECONCILER.is_completed() {
        // A fork waits for the latch, so no child finds this half done.
        let _latch = Latch::acquire();
        RECONCILER.call_once(|| &Reconciler { catch_up: sharing::catch_up, store: store_with });
    }
}

/// Gives a set that is about to be installed the live values that other registries have for it.
#[cfg_attr(feature = "std", inline(never))]
pub(super) fn catch_up(set: &mut dyn AnyResolved) -> Result<(), Error> {
    match RECONCILER.get() {
        Some(reconciler) => (reconciler.catch_up)(set),
        None if installed().next().is_some() => sharing::check_agreement(&set.view()),
        None => Ok(()),
    }
}

/// Gives the values of `view` to `get()`, and to every other registry that has some of its groups.
///
/// The caller commits its own draft before it lets go of the latch that this returns.
#[cfg_attr(feature = "std", inline(never))]
pub(super) fn store(
    view: &View<'_>,
    writer: &Writer,
    purpose: Purpose<'_>,
) -> Result<Latch, Error> {
    match RECONCILER.get() {
        Some(reconciler) => (reconciler.store)(installed(), view, writer, purpose),
        None => store_alone(view, writer, purpose),
    }
}

/// Each neighbour among the `others` has its say on the way down, and commits on the way back.
fn store_with(
    mut others: Installed,
    view: &View<'_>,
    writer: &Writer,
    purpose: Purpose<'_>,
) -> Result<Latch, Error> {
    let Some(other) = others.find(|other| sharing::is_neighbour(view.table, *other)) else {
        return store_alone(view, writer, purpose);
    };
    let mut draft = other.draft();
    let has_changed = Revision::within(&mut draft, &mut |change| change.follow(view))?;
    let mut latch = store_with(others, view, writer, purpose)?;
    if has_changed {
        draft.commit(&mut latch);
    }
    Ok(latch)
}

#[inline]
fn store_alone(view: &View<'_>, writer: &Writer, purpose: Purpose<'_>) -> Result<Latch, Error> {
    let latch = Latch::acquire();
    #[cfg(feature = "operate")]
    let news = match purpose {
        Purpose::Install => super::operate::News::of_install(view, &latch),
        Purpose::LiveWrite(now, _) => super::operate::News::of_write(now, view, None, &latch),
    };
    let result = publish(view, writer, purpose);
    #[cfg(feature = "operate")]
    if let Some(news) = news {
        news.post(result.is_ok(), &latch);
    }
    result.map(|()| latch)
}

/// Lets every neighbour have its say on `view`, and changes none. The caller holds the writer.
#[cfg(feature = "operate")]
pub(super) fn consult(view: &View<'_>) -> Result<(), Error> {
    sharing::neighbours(view.table).try_for_each(|other| {
        Revision::within(&mut other.draft(), &mut |change| change.follow(view)).map(drop)
    })
}
