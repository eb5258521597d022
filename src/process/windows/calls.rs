//! Small system calls that the files of this back end share.

use std::fs::File;
use std::io;
use std::os::windows::io::FromRawHandle;
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::core::BOOL;

/// As on Linux. The system's own 4 KiB would block programs that talk ahead of their listener.
pub const PIPE_SIZE: usize = 64 * 1024;

pub fn sandbox_support() -> Result<(), String> {
    Err("the sandbox needs Linux, such as that of WSL 2 or a container".into())
}

/// A pipe's reading and writing ends.
pub fn pipe() -> io::Result<(File, File)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: both pointers are to live values, and the handles that they receive have no other owner.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), PIPE_SIZE as u32))?;
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

/// Whether writing this many bytes to a pipe is sure not to wait. Its writing end cannot tell here.
pub fn fits(_pipe: &File, _count: usize) -> bool {
    false
}

/// Turns the 0 of a system call into its error.
pub fn checked(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
