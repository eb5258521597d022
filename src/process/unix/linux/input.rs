//! Keeping a program from writing to the file that it gets as stdin, which Linux lets it open again as `/dev/stdin`.

use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::Path;
use std::ptr::null_mut;

use crate::unix::calls::checked;

/// Up to here a copy costs next to nothing.
const SMALL: u64 = 1 << 20;
const F_SETSIG: c_int = 10;

/// While it is held, the kernel stops whoever opens the file for writing. So a large one need not be copied.
pub struct Lease(File);

impl Lease {
    /// Only the file's owner gets one, and not on every file system.
    fn take(file: &File) -> Option<Self> {
        let file = file.try_clone().ok()?;
        // The usual signal would end the judge. This one is ignored.
        (control(&file, F_SETSIG, libc::SIGURG) == 0 && control(&file, libc::F_SETLEASE, libc::F_RDLCK) == 0)
            .then(|| Self(file))
    }

    /// Whether somebody waits to write.
    pub fn is_contested(&self) -> bool {
        control(&self.0, libc::F_GETLEASE, 0) != libc::F_RDLCK
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        control(&self.0, libc::F_SETLEASE, libc::F_UNLCK);
    }
}

fn control(file: &File, command: c_int, value: c_int) -> c_int {
    // SAFETY: the descriptor is open, and these commands take a number.
    unsafe { libc::fcntl(file.as_raw_fd(), command, value) }
}

/// Replaces `stdin` by a copy that has no name, unless it is no file or gets a lease.
pub fn protect(stdin: &mut File, may_lease: bool, scratch: &Path) -> io::Result<Option<Lease>> {
    let file = stdin.metadata()?;
    if !file.is_file() {
        return Ok(None);
    }
    let mut copy = if file.len() <= SMALL {
        copy_in_memory(stdin, file.len() as usize)?
    } else if may_lease && let Some(lease) = Lease::take(stdin) {
        return Ok(Some(lease));
    } else {
        let mut copy = tempfile::tempfile_in(scratch)?;
        io::copy(stdin, &mut copy)?;
        copy
    };
    copy.rewind()?;
    *stdin = copy;
    Ok(None)
}

pub fn file_in_memory() -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor has no other owner.
    unsafe { Ok(File::from_raw_fd(checked(libc::memfd_create(c"input".as_ptr(), libc::MFD_CLOEXEC))?)) }
}

fn copy_in_memory(file: &mut File, size: usize) -> io::Result<File> {
    let mut copy = file_in_memory()?;
    // SAFETY: both descriptors are open. One call is nearly always enough, where `io::copy` makes five.
    if unsafe { libc::sendfile(copy.as_raw_fd(), file.as_raw_fd(), null_mut(), size) } != size as isize {
        io::copy(file, &mut copy)?;
    }
    Ok(copy)
}
