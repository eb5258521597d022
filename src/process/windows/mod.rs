//! The Windows back end.
//!
//! A program starts suspended, is put into a job object and only then runs, so nothing that it starts is
//! outside the job. The system ends the job when its last handle closes, so also when the judge is killed.
//! Pipes cannot be waited for together here: each has a thread that reads it, and a third watches the limits.

mod attached;
mod backend;
mod console;
mod status;
mod tree;
mod watch;

use std::fs::File;
use std::io;
use std::os::windows::io::FromRawHandle;
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::core::BOOL;

pub use attached::run_attached;
pub use backend::{Backend, Killer, Process};
pub use console::{catch_interrupts, enable_colour};

/// As on Linux. The system's own 4 KiB would block programs that talk ahead of their listener.
const PIPE_SIZE: usize = 64 * 1024;

/// Job objects do a supervisor's work, so no process is one.
pub fn serve_if_supervisor() {}

/// Each program's file says how much stack it gets. Of the runtimes that must be told, Node's says this.
pub fn largest_stack() -> u64 {
    8 * 1024 * 1024
}

pub fn sandbox_support() -> Result<(), String> {
    Err("--sandbox needs Linux; use WSL 2 or a container, or leave the flag out".into())
}

/// A pipe's reading and writing ends.
pub fn pipe() -> io::Result<(File, File)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: both pointers are to live values, and the handles that they receive have no other owner.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), PIPE_SIZE as u32))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

/// Turns the 0 of a system call into its error.
fn checked(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
