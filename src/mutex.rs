//! Locking a mutex whatever became of its last holder.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A guest's panic stays inside its machine, so it must not spoil what other machines share.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
