//! What a running program needs to be operated: listeners, snapshots, and batches by name.

mod batch;
mod listeners;
mod report;
mod snapshot;
mod update;

pub use batch::Batch;
pub use listeners::{Listener, listen};
pub use report::Report;
pub use update::{Cause, Transition, Update};

pub(crate) use batch::{Edits, lookup};
pub(crate) use listeners::{Occasion, listen_to_registry};
pub(crate) use snapshot::snapshot;

pub(super) use listeners::News;
pub(super) use snapshot::{Snapshots, refresh_snapshots};
