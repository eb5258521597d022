//! What a new process does to become the program: set its limits, folder and streams, then `execve`.

use std::ffi::{CStr, c_char};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::Resource;

use super::calls::{checked, set_limit};
use super::signals;
use super::wire::Request;

/// All that the child needs. On Linux it shares the supervisor's memory until `execve`, so it must not allocate.
pub struct Launch<'a> {
    pub request: &'a Request,
    pub folder: &'a CStr,
    #[cfg_attr(target_os = "macos", allow(dead_code, reason = "only the sandbox needs it"))]
    pub scratch: &'a [u8],
    pub words: &'a [*const c_char],
    pub env: &'a [*const c_char],
    pub streams: &'a [OwnedFd],
}

impl Launch<'_> {
    /// Returns only if it fails. `last_steps` are the system's own, and come once the limits are set.
    pub fn exec(&self, last_steps: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let limits = &self.request.limits;
        signals::block_only(&[]);
        set_limit(Resource::Stack, limits.stack);
        set_limit(Resource::Fsize, limits.file_size);
        last_steps()?;
        // SAFETY: plain system calls on open descriptors, C strings, and arrays of them that end with null.
        unsafe {
            checked(libc::setpgid(0, 0))?;
            checked(libc::chdir(self.folder.as_ptr()))?;
            for (number, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream.as_raw_fd(), number))?;
            }
            checked(libc::execve(self.words[0], self.words.as_ptr(), self.env.as_ptr())).map(drop)
        }
    }
}
