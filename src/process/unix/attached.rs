//! Running a program on the user's own terminal.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;

use rustix::process::Resource;

use super::calls::set_limit;
use crate::Program;

/// Runs `program` on the judge's own streams and gives its exit code. Here the program takes the judge's
/// place, so that signals and the exit status are the program's own.
pub fn run_attached(program: &Program, stack: u64, stdin: Option<File>) -> io::Result<u8> {
    set_limit(Resource::Stack, stack);
    let mut command = program.command();
    if let Some(file) = stdin {
        command.stdin(file);
    }
    Err(command.exec())
}
