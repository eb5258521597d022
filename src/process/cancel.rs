//! Asking runs to end early: for the whole judge by a signal, or for some by a token.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering};

/// The exit code that the signal which arrived calls for, or 0.
pub(crate) static INTERRUPTED: AtomicU8 = AtomicU8::new(0);

/// How many `Hold`s there are.
pub(crate) static HOLDS: AtomicUsize = AtomicUsize::new(0);

/// After Ctrl-C 130, after SIGTERM 143. Only while there is a `Hold`.
pub fn interruption() -> Option<u8> {
    Some(INTERRUPTED.load(Ordering::Relaxed)).filter(|&code| code != 0)
}

/// Clones share one flag. An interruption counts as set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed) || interruption().is_some()
    }
}
