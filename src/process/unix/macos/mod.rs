//! What the Unix back end does in macOS's own way, or does without.

mod libproc;
mod start;
mod tree;

use std::ffi::{CStr, c_int};
use std::fs::{self, File};
use std::io::{self, PipeReader};
use std::os::fd::{OwnedFd, RawFd};
use std::path::Path;

pub use start::Starter;
pub use tree::Tree;

use crate::process::Confinement;

/// Here it counts bytes.
pub const MAXRSS_PER_KIB: u64 = 1024;
/// There is no flag that keeps arriving descriptors from programs, so `Starter` sees to it.
pub const RECEIVE_FLAGS: c_int = 0;

const NO_SANDBOX: &str = "--sandbox needs Linux; use a container, or leave the flag out";

/// Orphans always go to `launchd`. `Tree` remembers them instead.
pub fn adopt_orphans() {}

/// Its first argument names it already.
pub fn name_process(_name: &CStr) {}

/// This kernel needs no such help.
pub fn fault_in_small_pieces() {}

/// Pipes grow by themselves.
pub fn enlarge(_pipe: &PipeReader) {}

/// # Safety
/// No descriptor above 2 may be in use.
pub unsafe fn close_inherited() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: the caller says that nothing owns it.
        unsafe { libc::close(descriptor) };
    }
}

pub fn sandbox_support() -> Result<(), String> {
    Err(NO_SANDBOX.into())
}

pub fn ruleset(_: &Confinement, _scratch: &Path, _stdin: &File) -> io::Result<OwnedFd> {
    Err(io::Error::other(NO_SANDBOX))
}

/// No program is confined, so none has a gate.
pub enum Gate {}

impl Gate {
    pub fn descriptor(&self) -> RawFd {
        match *self {}
    }

    pub fn answer(&mut self) -> bool {
        match *self {}
    }
}
