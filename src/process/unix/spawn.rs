//! Starting a program from the keeper, without copying the keeper's memory.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::ptr::null;

use super::sandbox::{self, Filter, Gate};
use super::wire::Request;
use super::{checked, signals};

const CHILD_STACK: usize = 64 * 1024;

/// All that a confined program keeps of the environment.
const HARMLESS: &[&str] =
    &["PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "JAVA_HOME", "GOROOT"];

unsafe extern "C" {
    static environ: *const *const c_char;
}

pub struct Spawner {
    /// The keeper's own environment, which never changes.
    inherited: Vec<&'static CStr>,
    stack: Vec<u128>,
    filter: Option<Filter>,
}

/// All that the child needs. It shares the keeper's memory until `execve`, so it must not allocate.
struct Launch<'a> {
    request: &'a Request,
    folder: &'a CStr,
    words: &'a [*const c_char],
    env: &'a [*const c_char],
    streams: &'a [OwnedFd],
    sandbox: Option<(&'a OwnedFd, &'a Filter)>,
    /// Written by a confined child.
    listener: Option<RawFd>,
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
        Self { inherited, stack: Vec::with_capacity(CHILD_STACK / size_of::<u128>()), filter: None }
    }

    /// A confined program comes with the gate at which it asks to start others.
    pub fn spawn(&mut self, request: &Request, fds: Vec<OwnedFd>) -> io::Result<(libc::pid_t, Option<Gate>)> {
        // The kernel drops descriptors that would pass the open-file limit.
        if fds.len() != request.streams + usize::from(request.confined.is_some()) {
            return Err(io::Error::from_raw_os_error(libc::EMFILE));
        }
        let (streams, ruleset) = fds.split_at(request.streams);
        let sandbox = ruleset.first().map(|ruleset| (ruleset, &*self.filter.get_or_insert_with(Filter::new)));
        let strings = request.strings.split_inclusive(|&byte| byte == 0);
        let strings: Vec<_> = strings.filter_map(|bytes| CStr::from_bytes_with_nul(bytes).ok()).collect();
        let (words, added) = strings[1..].split_at(request.words);
        let kept = self.inherited.iter().filter(|old| !added.iter().any(|new| name_of(new) == name_of(old)));
        let kept = kept.filter(|entry| {
            sandbox.is_none() || HARMLESS.iter().any(|name| name.as_bytes() == name_of(entry))
        });
        let words: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([null()]).collect();
        let env: Vec<_> = kept.chain(added).map(|entry| entry.as_ptr()).chain([null()]).collect();
        let mut launch = Launch {
            request,
            folder: strings[0],
            words: &words,
            env: &env,
            streams,
            sandbox,
            listener: None,
            errno: 0,
        };

        // Sharing the descriptors at first is how the listener that the child makes reaches the keeper.
        let shared = if sandbox.is_some() { libc::CLONE_FILES } else { 0 };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD | shared;
        // SAFETY: the child runs on a stack of its own, and the keeper, which has one thread, sleeps until the
        // child has called `execve` or ended. So `launch` outlives its use, and only one side touches it.
        let pid = checked(unsafe {
            let top = self.stack.as_mut_ptr().byte_add(CHILD_STACK);
            libc::clone(child, top.cast(), flags, (&raw mut launch).cast())
        })?;
        // SAFETY: the child opened it among the keeper's descriptors, and nothing else owns it.
        let listener = launch.listener.map(|listener| unsafe { OwnedFd::from_raw_fd(listener) });
        if launch.errno != 0 {
            // SAFETY: reaps the child that has just given up.
            unsafe { libc::waitpid(pid, std::ptr::null_mut(), 0) };
            return Err(io::Error::from_raw_os_error(launch.errno));
        }
        Ok((pid, listener.zip(request.confined).map(|(listener, processes)| Gate::new(listener, processes))))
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
    fn exec(&mut self) -> io::Result<()> {
        let limits = &self.request.limits;
        signals::block_only(&[]);
        set_limit(libc::RLIMIT_STACK as _, limits.stack);
        set_limit(libc::RLIMIT_FSIZE as _, limits.file_size);
        // SAFETY: plain system calls on open descriptors, C strings, and arrays of them that end with null.
        unsafe {
            if let Some((ruleset, filter)) = self.sandbox {
                let file_size = limits.file_size.min(hard_limit(libc::RLIMIT_FSIZE as _));
                checked(libc::setrlimit(
                    libc::RLIMIT_FSIZE,
                    &libc::rlimit { rlim_cur: file_size, rlim_max: file_size },
                ))?;
                checked(libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 }))?;
                self.listener = Some(sandbox::enter(ruleset, filter)?);
                checked(libc::unshare(libc::CLONE_FILES))?;
            }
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
