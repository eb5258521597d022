//! What the Unix back end does in Linux's own way.

mod footprint;
mod input;
mod observer;
mod sandbox;
mod start;
mod tree;

use std::ffi::CStr;
use std::io::PipeReader;
use std::os::fd::AsRawFd;

pub use footprint::fault_in_small_pieces;
pub use input::{Lease, file_in_memory, protect};
pub use sandbox::{Gate, can_observe, ruleset, sandbox_support};
pub use start::Starter;
pub use tree::Tree;

pub const MAXRSS_PER_KIB: u64 = 1;

pub fn adopt_orphans() {
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

pub fn name_process(name: &CStr) {
    // SAFETY: the string lives through the call.
    unsafe { libc::prctl(libc::PR_SET_NAME, name.as_ptr()) };
}

/// # Safety
/// No descriptor above 2 may be in use.
pub unsafe fn close_inherited() {
    // SAFETY: takes numbers.
    unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) };
}

/// Fewer switches between a program that prints much and the judge. Failing only costs time.
pub fn enlarge(pipe: &PipeReader) {
    // SAFETY: the descriptor is open, and the call takes a number.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}
