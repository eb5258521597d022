//! Runs a program many times in a *host*: a process that has started the program's runtime once.
//!
//! A host is started like any program, by a supervisor of its own. So it is confined like one, and ends with the
//! judge. Its stdin is a file that the judge fills before each run. It talks to the judge over two more pipes:
//!
//! - When it is ready, it writes its process id and a line break to descriptor 4.
//! - For each run, it reads `R`, or in a search `S`, and the arguments, each ending with NUL, in one piece from
//!   descriptor 3. At the end of that pipe it exits.
//! - After the run, it writes a line of four numbers: the exit code; the microseconds of CPU time and the KiB of
//!   memory of its child, or 0 if it made none; and 1 if the program may do something else each time, or else 0.
//!
//! A host that cannot give a run what a new process would have simply exits.

mod facts;
#[cfg(target_os = "linux")]
mod host;
mod hosts;
#[cfg(not(target_os = "linux"))]
mod no_host;

pub use facts::{HostProgram, WarmJob, WarmMiss, WarmRun, Warmth};
pub use hosts::Hosts;
