//! Finds the state that a test's scope has in place of a registry's own.

use super::{AnyRunning, HasState, Running};
use crate::flag::overlay::{Layer, find_layer};
use crate::table::Table;
use std::any::Any;
use std::sync::Arc;

/// The scope of `R` that is in force on this thread.
pub(crate) fn innermost<R: HasState>() -> Option<(Arc<Layer>, Arc<Running<R>>)> {
    find_layer(|layer| {
        let running: Arc<dyn Any + Send + Sync> = running(layer)?;
        Some((Arc::clone(layer), running.downcast().ok()?))
    })
}

/// [`innermost`] by a registry's table.
pub(crate) fn innermost_of(table: &Table) -> Option<Arc<dyn Scoped>> {
    find_layer(|layer| running(layer).filter(|_| core::ptr::eq(layer.table, table)))
}

fn running(layer: &Layer) -> Option<Arc<dyn Scoped>> {
    layer.running.downcast_ref().cloned()
}

/// The [`Running`] of a scope, whatever its registry.
pub(crate) trait Scoped: Any + Send + Sync {
    fn erased(&self) -> &AnyRunning;
}

impl<R: HasState> Scoped for Running<R> {
    fn erased(&self) -> &AnyRunning {
        self.erased()
    }
}
