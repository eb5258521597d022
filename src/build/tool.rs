//! Running a compiler or another tool under limits.

use std::path::Path;
use std::time::Duration;

use process::{Execution, Job, Launcher, Limits, Program, Stop};

use super::request::Failure;
use crate::support::error::Error;
use crate::support::units::{GIB, MIB};

pub const MEMORY: u64 = 4 * GIB;
/// One mistake in C++ can give 50 KiB of notes, and the next mistake must not be lost behind them.
const KEPT_MESSAGES: usize = 1 << 20;

pub fn tool_limits(time: Duration) -> Limits {
    Limits { cpu: time, wall: time, memory: MEMORY, stack: 8 * MIB, output: 64 * MIB, file_size: 2 * GIB }
}

/// Runs a tool in `folder`, and also returns its stdout.
pub fn run_tool(
    launcher: &mut Launcher,
    program: &Program,
    folder: &Path,
    time: Duration,
) -> Result<(Execution, String), Failure> {
    let limits = tool_limits(time);
    let mut stdout = Vec::new();
    let execution =
        launcher.start(Job { folder: Some(folder), ..Job::new(program, limits) }).and_then(|mut running| {
            running.keep_of_stderr(KEPT_MESSAGES);
            running.copy_to(&mut stdout)?;
            running.finish()
        });
    match execution {
        Ok(execution) if execution.stopped == Some(Stop::Cancelled) => Err(Failure::Cancelled),
        Ok(execution) => Ok((execution, String::from_utf8_lossy(&stdout).into_owned())),
        Err(error) => {
            Err(Error::system(&error).at(format!("cannot run {}", program.words[0].display())).into())
        }
    }
}
