//! Runs a `Program` under `Limits` and returns facts. Knows nothing of problems or verdicts.
//!
//! Each worker owns a `Launcher`, which runs one program at a time in an empty scratch folder. Stdin is a
//! file; stdout is read while it is written; of stderr only the two ends are kept. A run ends when its main
//! process does, and whatever that process started is ended with it. The system's own part sits behind
//! `system`, whose back ends offer the same functions.

#![allow(unsafe_code, reason = "system calls; this is the only room that makes them")]

mod cancel;
mod captured;
mod facts;
mod launcher;
mod scratch;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
use windows as system;

pub use cancel::{Cancel, interruption};
pub use captured::Captured;
pub use facts::{Confinement, Crash, End, Execution, Job, Limits, Program, Stop};
pub use launcher::{Launcher, Remote, Running};
pub use system::{catch_interrupts, largest_stack, pipe, run_attached, sandbox_support, serve_if_supervisor};
#[cfg(windows)]
pub use windows::enable_colour;
