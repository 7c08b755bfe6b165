//! The lock that writers take. Readers of scalars never do.

#[cfg(not(feature = "std"))]
use spin::mutex::{SpinMutex as Mutex, SpinMutexGuard as MutexGuard};
#[cfg(feature = "std")]
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A mutex that ignores poison: writers change what it guards only after every check has passed.
pub(crate) struct Lock<T>(Mutex<T>);

impl<T> Lock<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        #[cfg(feature = "std")]
        return self.0.lock().unwrap_or_else(PoisonError::into_inner);
        #[cfg(not(feature = "std"))]
        return self.0.lock();
    }
}

/// The sole right to write any group's storage. Registries can share groups, so there is one.
pub(crate) struct Writer {
    _guard: MutexGuard<'static, ()>,
}

impl Writer {
    pub(crate) fn acquire() -> Self {
        static WRITING: Lock<()> = Lock::new(());
        Self { _guard: WRITING.lock() }
    }
}
