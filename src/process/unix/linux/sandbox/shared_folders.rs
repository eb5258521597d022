//! Stands in for `/tmp` and `/dev/shm`, which the C library insists on for `tmpfile()` and for semaphores.
//!
//! The supervisor makes the call itself, in the program's scratch folder. Any other call goes on to Landlock, so
//! a program that changes the path after it was read gains nothing.

use std::ffi::{CStr, OsStr, c_int};
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use super::filter::{is_temporary, older};

/// Returns the call's result, with the file if it opened one, or `None` if the call is not about these folders.
pub fn stand_in(request: &libc::seccomp_notif, scratch: &Path) -> Option<io::Result<Option<OwnedFd>>> {
    let call = i64::from(request.data.nr);
    let args = request.data.args;
    let memory = File::open(format!("/proc/{}/mem", request.pid)).ok()?;
    let path = |index: usize| {
        let mut bytes = [0; 300];
        memory.read_at(&mut bytes, args[index]).ok()?;
        in_scratch(CStr::from_bytes_until_nul(&bytes).ok()?.to_bytes(), scratch)
    };
    Some(match call {
        libc::SYS_openat if is_temporary(args[2] as c_int) => open(&path(1)?, args[2] as c_int),
        libc::SYS_linkat => fs::hard_link(path(1)?, path(3)?).map(|()| None),
        libc::SYS_unlinkat => fs::remove_file(path(1)?).map(|()| None),
        _ if older::OPEN.contains(&call) && is_temporary(args[1] as c_int) => {
            open(&path(0)?, args[1] as c_int)
        }
        _ if older::LINK.contains(&call) => fs::hard_link(path(0)?, path(1)?).map(|()| None),
        _ if older::UNLINK.contains(&call) => fs::remove_file(path(0)?).map(|()| None),
        _ => return None,
    })
}

/// Only a bare name is taken, so that no link or `..` can lead out of the folder.
fn in_scratch(path: &[u8], scratch: &Path) -> Option<PathBuf> {
    if path == b"/tmp" {
        return Some(scratch.to_owned());
    }
    let name = path.strip_prefix(b"/dev/shm/").or_else(|| path.strip_prefix(b"/tmp/"))?;
    (!name.contains(&b'/') && name != b"..").then(|| scratch.join(OsStr::from_bytes(name)))
}

fn open(path: &Path, flags: c_int) -> io::Result<Option<OwnedFd>> {
    let kept = flags & (libc::O_CREAT | libc::O_EXCL | libc::O_TRUNC | libc::O_APPEND | libc::O_TMPFILE);
    let mut options = File::options();
    options.read(true).write(true).mode(0o600).custom_flags(kept | libc::O_NOFOLLOW | libc::O_NONBLOCK);
    Ok(Some(options.open(path)?.into()))
}
