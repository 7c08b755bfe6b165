//! Flags that differ from test to test, while the tests run at once.
//!
//! Enable the `testing` feature in `[dev-dependencies]` only: with it, each `get()` first looks
//! for an override. Within a scope, this thread has the registry to itself: `get()`, `with()`, a
//! [`Frozen`](crate::Frozen) token, live writes, `current()` and the fingerprint all follow it.
//!
//! Another registry with the same flags reads the scope too, but cannot write them within it. A
//! listener hears a scope's live writes only if it was added within that scope.
//!
//! ```
//! use flagstone::{Flag, testing};
//!
//! flagstone::flags! {
//!     /// The compiler.
//!     pub group Jit;
//!     /// Run without generating code.
//!     pub Jitless: bool = false;
//!     /// Use the top tier.
//!     pub Turbo: bool = true;
//!
//!     rules {
//!         strong Jitless => Turbo = false;
//!     }
//! }
//! flagstone::registry!(pub Vm: (Jit));
//!
//! {
//!     let _scope = testing::scope::<Vm>("--jitless")?;
//!     assert!(!Turbo::get());
//! #   #[cfg(not(target_family = "wasm"))]
//!     assert!(!std::thread::spawn(testing::carry(Turbo::get)).join().unwrap());
//! }
//! assert!(Turbo::get());
//! # Ok::<(), flagstone::Error>(())
//! ```

use crate::flag::overlay::{IS_USED, LAYERS, Layer, layers};
use crate::rule::entry::Entry;
use crate::{Error, Origin, Registry, Resolved, Settings};
use std::boxed::Box;
use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Poll};
use std::vec::Vec;

/// Keeps an override in force on this thread until it is dropped.
/// The [module](self) has an example.
#[must_use = "the override ends when this is dropped"]
pub struct Scope {
    layer: Arc<Layer>,
    not_send: PhantomData<*const ()>,
}

impl Scope {
    fn enter(layer: Arc<Layer>) -> Self {
        IS_USED.store(true, Relaxed);
        let mut layers = LAYERS.take();
        layers.push(Arc::clone(&layer));
        LAYERS.set(layers);
        Self { layer, not_send: PhantomData }
    }

    /// Moves the override from this thread to `future`, which can then be spawned.
    /// [`carry_future`] has an example.
    pub fn around<F: IntoFuture>(self, future: F) -> Carried<F::IntoFuture> {
        carry_future(future)
    }
}

impl fmt::Debug for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope").finish_non_exhaustive()
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        // The thread's own layers may be gone already, if it is ending.
        let _ = LAYERS.try_with(|layers| {
            let mut layers = layers.borrow_mut();
            if let Some(at) = layers.iter().rposition(|layer| Arc::ptr_eq(layer, &self.layer)) {
                layers.remove(at);
            }
        });
    }
}

/// Overrides flags on this thread, with options in the registry's dialect.
/// The [module](self) has an example.
///
/// # Errors
///
/// If the options do not parse or resolve.
pub fn scope<R: Registry>(options: &str) -> Result<Scope, Error> {
    scope_with::<R>(|settings| settings.parse_str(options))
}

/// Overrides flags on this thread with what `change` sets.
///
/// That is added to the enclosing scope's settings, or else to the installed ones, and resolved
/// and checked like any others. Text that differs from its default is never freed.
///
/// ```
/// use flagstone::{Flag, testing};
///
/// flagstone::registry! {
///     pub Vm: ();
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
///
/// let _scope = testing::scope_with::<Vm>(|settings| settings.set::<Markers>(8))?;
/// assert_eq!(Markers::get(), 8);
/// # Ok::<(), flagstone::Error>(())
/// ```
///
/// # Errors
///
/// If `change` fails, or the result does not resolve.
pub fn scope_with<R: Registry>(
    change: impl FnOnce(&mut Settings<R>) -> Result<(), Error>,
) -> Result<Scope, Error> {
    let (base, mut changes) = (R::current(), Settings::new());
    changes.set_policy(base.policy());
    change(&mut changes)?;
    let values = changes.written().entries.iter().filter(|new| new.is_value());
    let given: BTreeSet<_> = values.map(|new| new.flag).collect();
    let is_replaced =
        |old: &Entry| old.mark.origin == Origin::Computed || given.contains(&old.flag);
    let mut resolved = Resolved::<R>::blank();
    (resolved.settings.policy, resolved.ergonomics) = (changes.policy, base.ergonomics.clone());
    let mut work = resolved.work();
    work.log.copy_if(&base.view().written(), |entry| !entry.is_value() || !is_replaced(entry))?;
    work.log.copy_all(&changes.written())?;
    work.evaluate_and_compute()?;
    work.keep_proposals_of(&base.view());
    work.check()?;
    let layer = crate::install::scope::layer(&resolved)?;
    Ok(Scope::enter(Arc::new(layer)))
}

/// Wraps `work` so that it runs, on any thread, under the overrides that this thread has now.
/// The [module](self) has an example.
pub fn carry<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    let layers = layers();
    move || {
        let _scopes: Vec<Scope> = layers.into_iter().map(Scope::enter).collect();
        work()
    }
}

/// Wraps `future` so that its overrides follow it from thread to thread, and reach no other task.
///
/// It starts with those that this thread has now. A [`Scope`] that it makes is its own too, even
/// across an `.await`, though it is then not `Send`. Wrap each task that it spawns in the same way.
///
/// ```
/// use flagstone::{Flag, testing};
///
/// flagstone::registry! {
///     pub Vm: ();
///     /// Threads that mark.
///     pub Markers: u32 = 2;
/// }
///
/// let task = testing::scope::<Vm>("--markers=8")?.around(async {
///     tokio::task::yield_now().await;
///     tokio::spawn(testing::carry_future(async { Markers::get() })).await.unwrap()
/// });
/// let runtime = tokio::runtime::Builder::new_current_thread().build()?;
/// assert_eq!((Markers::get(), runtime.block_on(task)), (2, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn carry_future<F: IntoFuture>(future: F) -> Carried<F::IntoFuture> {
    Carried { layers: layers(), future: Some(Box::pin(future.into_future())) }
}

/// A future with overrides of its own. [`carry_future`] has an example.
#[must_use = "a future does nothing unless it is polled"]
pub struct Carried<F> {
    layers: Vec<Arc<Layer>>,
    /// Is taken only to be dropped.
    future: Option<Pin<Box<F>>>,
}

/// Gives the thread the layers of a future, until it is dropped.
struct Exchange<'a>(&'a mut Vec<Arc<Layer>>);

impl<'a> Exchange<'a> {
    fn begin(layers: &'a mut Vec<Arc<Layer>>) -> Self {
        let mut exchange = Self(layers);
        exchange.swap();
        exchange
    }

    fn swap(&mut self) {
        let _ = LAYERS.try_with(|own| std::mem::swap(&mut *own.borrow_mut(), self.0));
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.swap();
    }
}

impl<F: Future> Future for Carried<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let Self { layers, future } = self.get_mut();
        let _exchange = Exchange::begin(layers);
        future.as_mut().map_or(Poll::Pending, |future| future.as_mut().poll(context))
    }
}

/// The destructors of a cancelled future see its overrides too.
impl<F> Drop for Carried<F> {
    fn drop(&mut self) {
        let _exchange = Exchange::begin(&mut self.layers);
        self.future = None;
    }
}

impl<F> fmt::Debug for Carried<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Carried").finish_non_exhaustive()
    }
}
