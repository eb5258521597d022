//! Making the process of a program by `fork`, since `posix_spawn` cannot set its limits.

use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};

use libc::pid_t;

use super::Gate;
use crate::process::unix::checked;
use crate::process::unix::spawn::Launch;

#[derive(Default)]
pub struct Starter {}

impl Starter {
    pub fn start(
        &mut self,
        launch: &Launch,
        _ruleset: Option<&OwnedFd>,
    ) -> io::Result<(pid_t, Option<Gate>)> {
        // Closed by a successful `execve`. Otherwise it carries the error's number.
        let (mut complaints, mut complain) = io::pipe()?;
        // SAFETY: the supervisor has one thread, so its copy may do whatever it could.
        let pid = checked(unsafe { libc::fork() })?;
        if pid == 0 {
            let failure = launch.exec(|| launch.streams.iter().try_for_each(close_on_exec)).err();
            let errno = failure.and_then(|error| error.raw_os_error()).unwrap_or(libc::EINVAL);
            let _ = complain.write_all(&errno.to_ne_bytes());
            // SAFETY: ends the copy without running what belongs to the supervisor.
            unsafe { libc::_exit(127) }
        }
        drop(complain);
        let mut errno = [0; 4];
        if complaints.read_exact(&mut errno).is_err() {
            return Ok((pid, None));
        }
        // SAFETY: reaps the child that has just given up.
        unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
    }
}

/// The copies that the program gets as 0, 1, 2 and so on stay open.
fn close_on_exec(stream: &OwnedFd) -> io::Result<()> {
    // SAFETY: the descriptor is open, and the call takes a number.
    checked(unsafe { libc::fcntl(stream.as_raw_fd(), libc::F_SETFD, libc::FD_CLOEXEC) }).map(drop)
}
