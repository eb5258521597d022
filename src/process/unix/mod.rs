//! The Unix back end.
//!
//! Each launcher has a supervisor: a second copy of this program that does nothing but start and watch. It is
//! small, which matters because a child's peak memory starts from its parent's. On Linux it adopts whatever a
//! program leaves behind, so nothing escapes by `setsid`. And it outlives the judge for a moment: when its
//! socket closes, for whatever reason, it ends the program and removes the scratch folder.
//!
//! Where Linux and macOS differ, `kernel` offers the same functions for each.

mod attached;
mod backend;
mod calls;
mod launch;
mod signals;
mod spawn;
mod supervisor;
mod usage;
mod watch;
mod wire;

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
use linux as kernel;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "macos")]
use macos as kernel;
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("the judge runs on Linux, macOS and Windows");

pub use attached::run_attached;
pub use backend::{Backend, Killer, Process};
pub use calls::{fits, largest_stack, pipe};
pub use kernel::{can_observe, sandbox_support};
#[cfg(target_os = "linux")]
pub use linux::file_in_memory;
pub use signals::note_interrupts;
pub use supervisor::serve_if_supervisor;
