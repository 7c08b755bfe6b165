//! Flags that differ from test to test, while the tests run at once.
//!
//! Enable the `testing` feature in `[dev-dependencies]` only: with it, each `get()` first looks
//! for an override. An override changes what `get()`, `with()` and a [`Frozen`](crate::Frozen)
//! token read on its thread. Live writes, `current()` and the fingerprint stay global.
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

use crate::flag::FlagId;
use crate::registry::table::Table;
use crate::value::Raw;
use crate::{Error, Registry, Settings};
use std::any::Any;
use std::boxed::Box;
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::vec::Vec;

/// Spares a program that never overrides, or an allocator, the thread-local.
static IS_USED: AtomicBool = AtomicBool::new(false);

std::thread_local! {
    static LAYERS: RefCell<Vec<Arc<Layer>>> = const { RefCell::new(Vec::new()) };
}

struct Layer {
    table: &'static Table,
    values: Vec<Raw<'static>>,
    /// The `Settings` that a nested scope starts from.
    settings: Box<dyn Any + Send + Sync>,
}

/// Keeps an override in force on this thread until it is dropped.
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
/// # Errors
///
/// If `change` fails, or the result does not resolve.
pub fn scope_with<R: Registry>(
    change: impl FnOnce(&mut Settings<R>) -> Result<(), Error>,
) -> Result<Scope, Error> {
    let enclosing = layers()
        .iter()
        .rev()
        .find_map(|layer| layer.settings.downcast_ref::<Settings<R>>().cloned());
    let (base, mut changes, mut settings) = (
        enclosing.unwrap_or_else(|| R::current().to_settings()),
        Settings::new(),
        Settings::<R>::new(),
    );
    change(&mut changes)?;
    let changed: Vec<u16> = changes
        .written()
        .entries
        .iter()
        .filter(|entry| entry.is_value())
        .map(|entry| entry.flag)
        .collect();
    settings.set_policy(if changes.policy == crate::Policy::Standard {
        base.policy
    } else {
        changes.policy
    });
    settings.log().copy(&base.written(), &mut |entry| {
        (!entry.is_value() || !changed.contains(&entry.flag)).then_some(entry)
    })?;
    settings.log().copy_all(&changes.written())?;

    let resolved = settings.resolve()?;
    let (view, table) = (resolved.view(), R::TABLE);
    let lasting = |flag| match view.raw(flag) {
        raw if raw == table.default(flag) => table.default(flag),
        Raw::Bits(bits) => Raw::Bits(bits),
        raw => raw.bytes().map_or(Raw::Unset, |bytes| Raw::Bytes(bytes.to_vec().leak())),
    };
    Ok(Scope::enter(Arc::new(Layer {
        table,
        values: (0..table.len()).map(lasting).collect(),
        settings: Box::new(settings),
    })))
}

/// Wraps `work` so that it runs, on any thread, under the overrides that this thread has now.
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

#[inline]
pub(crate) fn lookup(flag: FlagId) -> Option<Raw<'static>> {
    if !IS_USED.load(Relaxed) {
        return None;
    }
    let find = |layers: &RefCell<Vec<Arc<Layer>>>| {
        layers
            .try_borrow()
            .ok()?
            .iter()
            .rev()
            .find_map(|layer| Some(layer.values[layer.table.position(&flag)?]))
    };
    LAYERS.try_with(find).ok()?
}
