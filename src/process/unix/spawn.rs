//! Starting a program from the keeper, without copying the keeper's memory.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::ptr::null;

use super::wire::Request;
use super::{checked, signals};

const CHILD_STACK: usize = 64 * 1024;

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub struct Spawner {
    /// The keeper's own environment, which never changes.
    inherited: Vec<&'static CStr>,
    stack: Vec<u128>,
}

/// All that the child needs. It shares the keeper's memory until `execve`, so it must not allocate.
struct Launch<'a> {
    request: &'a Request,
    folder: &'a CStr,
    words: &'a [*const c_char],
    env: &'a [*const c_char],
    streams: &'a [OwnedFd],
    /// Written by the child if it gets no further.
    errno: c_int,
}

impl Spawner {
    pub fn new() -> Self {
        // SAFETY: `environ` is an array of C strings that ends with null, and the keeper never changes it.
        let inherited = unsafe {
            let entries = (0..).map(|index| *environ.add(index)).take_while(|entry| !entry.is_null());
            entries.map(|entry| CStr::from_ptr(entry)).collect()
        };
        Self { inherited, stack: Vec::with_capacity(CHILD_STACK / size_of::<u128>()) }
    }

    pub fn spawn(&mut self, request: &Request, fds: Vec<OwnedFd>) -> io::Result<libc::pid_t> {
        // The kernel drops descriptors that would pass the open-file limit.
        let streams = fds.get(..request.streams).ok_or(io::Error::from_raw_os_error(libc::EMFILE))?;
        let strings = request.strings.split_inclusive(|&byte| byte == 0);
        let strings: Vec<_> = strings.filter_map(|bytes| CStr::from_bytes_with_nul(bytes).ok()).collect();
        let (words, added) = strings[1..].split_at(request.words);
        let kept = self.inherited.iter().filter(|old| !added.iter().any(|new| name_of(new) == name_of(old)));
        let words: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([null()]).collect();
        let env: Vec<_> = kept.chain(added).map(|entry| entry.as_ptr()).chain([null()]).collect();
        let mut launch = Launch { request, folder: strings[0], words: &words, env: &env, streams, errno: 0 };

        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child runs on a stack of its own, and the keeper, which has one thread, sleeps until the
        // child has called `execve` or ended. So `launch` outlives its use, and only one side touches it.
        let pid = checked(unsafe {
            let top = self.stack.as_mut_ptr().byte_add(CHILD_STACK);
            libc::clone(child, top.cast(), flags, (&raw mut launch).cast())
        })?;
        if launch.errno != 0 {
            // SAFETY: reaps the child that has just given up.
            unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
            return Err(io::Error::from_raw_os_error(launch.errno));
        }
        Ok(pid)
    }
}

fn name_of(entry: &CStr) -> &[u8] {
    entry.to_bytes().split(|&byte| byte == b'=').next().unwrap_or_default()
}

extern "C" fn child(launch: *mut c_void) -> c_int {
    // SAFETY: `spawn` passed its `Launch`, and sleeps while this runs.
    let launch = unsafe { &mut *launch.cast::<Launch>() };
    launch.errno = launch.exec().err().and_then(|error| error.raw_os_error()).unwrap_or(libc::EINVAL);
    127
}

impl Launch<'_> {
    fn exec(&self) -> io::Result<()> {
        let limits = &self.request.limits;
        signals::block_only(&[]);
        set_limit(libc::RLIMIT_STACK as _, limits.stack);
        set_limit(libc::RLIMIT_FSIZE as _, limits.file_size);
        // SAFETY: plain system calls on open descriptors, C strings, and arrays of them that end with null.
        unsafe {
            checked(libc::setpgid(0, 0))?;
            // For when the keeper itself is killed.
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            checked(libc::chdir(self.folder.as_ptr()))?;
            for (number, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream.as_raw_fd(), number))?;
            }
            checked(libc::execve(self.words[0], self.words.as_ptr(), self.env.as_ptr())).map(drop)
        }
    }
}

fn hard_limit(resource: c_int) -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointer is to a live `rlimit`.
    unsafe { libc::getrlimit(resource as _, &mut limit) };
    limit.rlim_max
}

/// Sets a soft limit, as far as the hard one allows. The hard one stays: programs raise their own stack.
pub fn set_limit(resource: c_int, value: u64) {
    let most = hard_limit(resource);
    // SAFETY: the pointer is to a live `rlimit`.
    unsafe { libc::setrlimit(resource as _, &libc::rlimit { rlim_cur: value.min(most), rlim_max: most }) };
}

/// The most stack that this system lets a program have.
pub fn largest_stack() -> u64 {
    hard_limit(libc::RLIMIT_STACK as _)
}
