//! Starting a program from the supervisor: its words, environment, streams and limits.

use std::ffi::{CStr, c_char, c_int};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::ptr::null;

use super::kernel::{Gate, Starter};
use super::wire::Request;
use super::{checked, signals};

/// All that a confined program keeps of the environment.
const HARMLESS: &[&str] =
    &["PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "JAVA_HOME", "GOROOT"];

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub struct Spawner {
    /// The supervisor's own environment, which never changes.
    inherited: Vec<&'static CStr>,
    starter: Starter,
}

/// All that the child needs. On Linux it shares the supervisor's memory until `execve`, so it must not allocate.
pub struct Launch<'a> {
    pub request: &'a Request,
    folder: &'a CStr,
    words: &'a [*const c_char],
    env: &'a [*const c_char],
    pub streams: &'a [OwnedFd],
}

impl Spawner {
    pub fn new() -> Self {
        // SAFETY: `environ` is an array of C strings that ends with null, and the supervisor never changes it.
        let inherited = unsafe {
            let entries = (0..).map(|index| *environ.add(index)).take_while(|entry| !entry.is_null());
            entries.map(|entry| CStr::from_ptr(entry)).collect()
        };
        Self { inherited, starter: Starter::default() }
    }

    /// A confined program comes with the gate at which it asks to start others.
    pub fn spawn(&mut self, request: &Request, fds: Vec<OwnedFd>) -> io::Result<(libc::pid_t, Option<Gate>)> {
        // The kernel drops descriptors that would pass the open-file limit.
        if fds.len() != request.streams + usize::from(request.confined.is_some()) {
            return Err(io::Error::from_raw_os_error(libc::EMFILE));
        }
        let (streams, ruleset) = fds.split_at(request.streams);
        let strings = request.strings.split_inclusive(|&byte| byte == 0);
        let strings: Vec<_> = strings.filter_map(|bytes| CStr::from_bytes_with_nul(bytes).ok()).collect();
        let (words, added) = strings[1..].split_at(request.words);
        let kept = self.inherited.iter().filter(|old| !added.iter().any(|new| name_of(new) == name_of(old)));
        let kept = kept.filter(|entry| {
            ruleset.is_empty() || HARMLESS.iter().any(|name| name.as_bytes() == name_of(entry))
        });
        let words: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([null()]).collect();
        let env: Vec<_> = kept.chain(added).map(|entry| entry.as_ptr()).chain([null()]).collect();
        let launch = Launch { request, folder: strings[0], words: &words, env: &env, streams };
        self.starter.start(&launch, ruleset.first())
    }
}

fn name_of(entry: &CStr) -> &[u8] {
    entry.to_bytes().split(|&byte| byte == b'=').next().unwrap_or_default()
}

impl Launch<'_> {
    /// Returns only if it fails. `last_steps` are the system's own, and come once the limits are set.
    pub fn exec(&self, last_steps: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let limits = &self.request.limits;
        signals::block_only(&[]);
        set_limit(libc::RLIMIT_STACK as _, limits.stack);
        set_limit(libc::RLIMIT_FSIZE as _, limits.file_size);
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

pub fn hard_limit(resource: c_int) -> u64 {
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
