//! Making the process of a program by `fork`, since `posix_spawn` cannot set its limits.

use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;

use libc::pid_t;
use rustix::io::{FdFlags, fcntl_setfd};

use super::sandbox::Gate;
use crate::unix::calls::{checked, wait_for};
use crate::unix::launch::Launch;

#[derive(Default)]
pub struct Starter {}

impl Starter {
    pub fn start(
        &mut self,
        launch: &Launch,
        _ruleset: Option<&OwnedFd>,
    ) -> io::Result<(pid_t, Option<Gate>)> {
        // Closed by a successful `execve`. Otherwise it carries the error's number.
        let (mut errors_in, mut errors_out) = io::pipe()?;
        // SAFETY: the supervisor has one thread, so its copy may do whatever it could.
        let pid = checked(unsafe { libc::fork() })?;
        if pid == 0 {
            // The copies that the program gets as 0, 1, 2 and so on stay open.
            let close_on_exec = |stream| Ok(fcntl_setfd(stream, FdFlags::CLOEXEC)?);
            let failure = launch.exec(|| launch.streams.iter().try_for_each(close_on_exec)).err();
            let errno = failure.and_then(|error| error.raw_os_error()).unwrap_or(libc::EINVAL);
            let _ = errors_out.write_all(&errno.to_ne_bytes());
            // SAFETY: ends the copy without running what belongs to the supervisor.
            unsafe { libc::_exit(127) }
        }
        drop(errors_out);
        let mut errno = [0; 4];
        if errors_in.read_exact(&mut errno).is_err() {
            return Ok((pid, None));
        }
        wait_for(pid);
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }
}
