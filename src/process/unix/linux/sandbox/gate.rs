//! Counts the processes and threads that a confined program starts.
//!
//! `RLIMIT_NPROC` would not do: it counts all of the user's processes, and none of root's.

use std::os::fd::{AsRawFd, OwnedFd, RawFd};

/// Threads are cheaper than processes, and runtimes start some for each core.
const THREADS_A_PROCESS: u32 = 32;

pub struct Gate {
    listener: OwnedFd,
    processes_left: u32,
    threads_left: u32,
}

impl Gate {
    pub fn new(listener: OwnedFd, processes: u32) -> Self {
        Self { listener, processes_left: processes, threads_left: processes * THREADS_A_PROCESS }
    }

    /// Can be read while a program waits for an answer.
    pub fn descriptor(&self) -> RawFd {
        self.listener.as_raw_fd()
    }

    /// Answers the request that waits, if one does. Returns whether any program is left to ask: after the last,
    /// the descriptor is always ready, and waiting on it would spin.
    pub fn answer(&mut self) -> bool {
        let fd = self.descriptor();
        let mut waiting = libc::pollfd { fd, events: libc::POLLIN, revents: 0 };
        // SAFETY: all zeros is what the kernel wants of a new request, and each pointer is to a live value of
        // the type that its call takes.
        unsafe {
            let mut request: libc::seccomp_notif = std::mem::zeroed();
            libc::poll(&mut waiting, 1, 0);
            if waiting.revents & libc::POLLIN == 0
                || libc::ioctl(fd, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request) != 0
            {
                return waiting.revents & libc::POLLHUP == 0;
            }
            let is_thread = i64::from(request.data.nr) == libc::SYS_clone
                && request.data.args[0] & libc::CLONE_THREAD as u64 != 0;
            let left = if is_thread { &mut self.threads_left } else { &mut self.processes_left };
            let (error, flags) = if *left > 0 {
                (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32)
            } else {
                (-libc::EAGAIN, 0)
            };
            *left = left.saturating_sub(1);
            libc::ioctl(
                fd,
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &libc::seccomp_notif_resp { id: request.id, val: 0, error, flags },
            );
        }
        true
    }
}
