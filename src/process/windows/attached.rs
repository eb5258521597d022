//! Running a program on the user's own console.

use std::fs::File;
use std::io;

use super::console::leave_interrupts_to_program;
use super::tree::Tree;
use crate::Program;

/// Runs `program` on the judge's own streams and gives its exit code. Its stack was set when it was linked.
pub fn run_attached(program: &Program, _stack: u64, stdin: Option<File>) -> io::Result<u8> {
    leave_interrupts_to_program();
    let mut command = program.command();
    if let Some(file) = stdin {
        command.stdin(file);
    }
    let (_tree, mut main) = Tree::start(command, 0)?;
    let code = main.wait()?.code().unwrap_or(1);
    // Cut down to a byte, a crash could read as success.
    Ok(u8::try_from(code).unwrap_or_else(|_| std::process::exit(code)))
}
