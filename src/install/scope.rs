//! The state that a test's scope has in place of a registry's own. Without the `testing` feature
//! there is never one.

#[cfg(feature = "operate")]
pub(super) use imp::all;
pub(super) use imp::{Scoped, around};

use crate::error::{Error, error};
use crate::table::Table;

/// The scope that a write through the registry of `table` goes to.
#[inline]
pub(super) fn to_write(table: &'static Table) -> Result<Option<Scoped>, Error> {
    match around(table).into_iter().next() {
        Some(scope) if !core::ptr::eq(scope.running().standing().table, table) => Err(error!(
            NotInstalled,
            None, "another registry's scope overrides these flags; change them through that one"
        )),
        scope => Ok(scope),
    }
}

#[cfg(feature = "testing")]
pub(crate) use imp::layer;

#[cfg(feature = "testing")]
mod imp {
    use crate::Error;
    use crate::cell::Latch;
    use crate::flag::overlay::{Layer, find_layer};
    use crate::install::current::contains;
    use crate::install::running::{AnyRunning, HasState, Running};
    use crate::install::sharing::Shared;
    use crate::resolve::View;
    use crate::settings::Resolved;
    use crate::table::Table;
    use std::{boxed::Box, sync::Arc, vec::Vec};

    /// A scope that is in force on this thread.
    pub(crate) struct Scoped(Arc<Layer>);

    impl Scoped {
        pub(crate) fn running(&self) -> &dyn AnyRunning {
            let running = self.0.running.downcast_ref::<Box<dyn AnyRunning>>();
            &**running.expect("every layer is made by `layer`")
        }

        /// Makes `view` what `get()` reads within the scope.
        pub(crate) fn publish(&self, view: &View<'_>) {
            self.0.publish(view);
        }
    }

    impl PartialEq for Scoped {
        fn eq(&self, other: &Self) -> bool {
            Arc::ptr_eq(&self.0, &other.0)
        }
    }

    /// Every scope that is in force on this thread.
    #[cfg(feature = "operate")]
    pub(crate) fn all() -> Vec<Scoped> {
        crate::flag::overlay::layers().into_iter().map(Scoped).collect()
    }

    /// The scopes that override some flags of `table`, the innermost first.
    pub(crate) fn around(table: &'static Table) -> Vec<Scoped> {
        let mut scopes = Vec::new();
        find_layer(|layer| {
            if contains(layer.table, table) || Shared::between(table, layer.table).next().is_some()
            {
                scopes.push(Scoped(Arc::clone(layer)));
            }
            None::<()>
        });
        scopes
    }

    /// The state of a new scope, in which `R` has installed `resolved`. It counts as frozen unless
    /// the registry itself has started without a freeze.
    pub(crate) fn layer<R: HasState>(resolved: &Resolved<R>) -> Result<Layer, Error> {
        use crate::install::running::AnyResolved;
        let running: Box<dyn AnyRunning> = Box::new(Running::<R>::new());
        let mut draft = running.draft();
        let (next, choices) = (draft.halves().1, resolved.choices());
        next.resolved.work(choices).become_copy_of(&resolved.view(), choices.0)?;
        let mut latch = Latch::acquire();
        next.is_frozen =
            crate::install::running::<R>().read(&latch).is_none_or(|own| own.is_frozen);
        draft.commit(&mut latch);
        drop(latch);

        let layer =
            Layer { table: R::TABLE, changed: Default::default(), running: Box::new(running) };
        layer.publish(&resolved.view());
        Ok(layer)
    }
}

#[cfg(not(feature = "testing"))]
mod imp {
    use crate::install::running::AnyRunning;
    use crate::resolve::View;
    use crate::table::Table;

    #[derive(PartialEq)]
    pub(crate) enum Scoped {}

    impl Scoped {
        pub(crate) fn running(&self) -> &dyn AnyRunning {
            match *self {}
        }

        pub(crate) fn publish(&self, _: &View<'_>) {
            match *self {}
        }
    }

    #[cfg(feature = "operate")]
    pub(crate) fn all() -> std::vec::Vec<Scoped> {
        std::vec::Vec::new()
    }

    #[inline]
    pub(crate) fn around(_: &'static Table) -> [Scoped; 0] {
        []
    }
}
