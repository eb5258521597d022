//! Putting off the end of the judge after Ctrl-C, until it has cleaned up.

use std::sync::Once;
use std::sync::atomic::Ordering;

use crate::cancel::{HOLDS, interruption};
use crate::system;

/// An interruption ends the judge when the last of these is dropped.
pub struct Hold(());

pub fn hold_interrupts() -> Hold {
    static HANDLER: Once = Once::new();
    HOLDS.fetch_add(1, Ordering::SeqCst);
    HANDLER.call_once(system::note_interrupts);
    Hold(())
}

/// From now on an interruption cancels all runs, and leaves the judge time to report.
pub fn catch_interrupts() {
    std::mem::forget(hold_interrupts());
}

impl Drop for Hold {
    fn drop(&mut self) {
        if HOLDS.fetch_sub(1, Ordering::SeqCst) == 1
            && let Some(code) = interruption()
        {
            std::process::exit(code.into());
        }
    }
}
