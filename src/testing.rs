//! Flags that differ from test to test, while the tests run at once.
//!
//! Enable the `testing` feature in `[dev-dependencies]` only: with it, each `get()` first looks
//! for an override. Within a scope, this thread has the registry to itself: `get()`, `with()`, a
//! [`Frozen`](crate::Frozen) token, live writes, `current()` and the fingerprint all follow it.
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

use crate::flag::overlay::{IS_USED, LAYERS, Layer};
use crate::rule::entry::Entry;
use crate::{Error, Origin, Registry, Resolved, Settings};
use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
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
    work.log.copy(&base.view().written(), &mut |entry| {
        (!entry.is_value() || !is_replaced(&entry)).then_some(entry)
    })?;
    work.log.copy_all(&changes.written())?;
    work.evaluate_and_compute()?;
    work.keep_proposals_of(&base.view());
    work.check_since(None)?;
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

fn layers() -> Vec<Arc<Layer>> {
    LAYERS.with_borrow(Vec::clone)
}
