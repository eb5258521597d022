//! Small system calls that the judge and the supervisor share.

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit, waitpid};

/// Turns the -1 of a system call into its error.
pub fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Waits for a child to end. Returns whether it exited, as opposed to being killed.
pub fn wait_for(child: libc::pid_t) -> bool {
    let ended = rustix::io::retry_on_intr(|| waitpid(Pid::from_raw(child), WaitOptions::empty()));
    ended.ok().flatten().is_none_or(|(_, status)| status.exited())
}

/// A pipe's reading and writing ends.
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Whether writing this many bytes to a pipe is sure not to wait.
pub fn fits(pipe: &File, count: usize) -> bool {
    let mut watched = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLOUT, revents: 0 };
    // SAFETY: the pointer is to one live value.
    count <= libc::PIPE_BUF && unsafe { libc::poll(&mut watched, 1, 0) } == 1
}

pub fn hard_limit(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(libc::RLIM_INFINITY)
}

/// Sets a soft limit, as far as the hard one allows. The hard one stays: programs raise their own stack.
pub fn set_limit(resource: Resource, value: u64) {
    let most = hard_limit(resource);
    let _ = setrlimit(resource, Rlimit { current: Some(value.min(most)), maximum: Some(most) });
}

/// The most stack that this system lets a program have.
pub fn largest_stack() -> u64 {
    hard_limit(Resource::Stack)
}
