//! Confinement on Linux, without root: Landlock for files, and for signals where it can; seccomp for the rest.

mod filter;
mod gate;
mod ruleset;
mod shared_folders;

use std::ffi::c_ulong;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::sync::LazyLock;

pub use filter::Filter;
pub use gate::Gate;
pub use ruleset::ruleset;

use crate::io_error::describe_io_error;
use crate::unix::calls::checked;

/// The first Landlock that governs the truncation of files, and the first that can keep signals in.
const NEEDED_ABI: i64 = 3;
const SIGNALS_ABI: i64 = 6;
const CREATE_RULESET_VERSION: u32 = 1;
const RULE_PATH_BENEATH: u32 = 1;
const READ_FILE_AND_DIR: u64 = 0b1100;
const CAPABILITY_VERSION: u32 = 0x2008_0522;

fn landlock_abi() -> i64 {
    // SAFETY: with this flag the call only reports a version, and reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, CREATE_RULESET_VERSION) }
}

/// The one that goes with this kernel's Landlock.
pub fn filter(observed_after: Option<usize>) -> Filter {
    Filter::for_sandbox(landlock_abi() < SIGNALS_ABI, observed_after)
}

/// Whether this machine lets the judge see which files a program uses.
pub fn can_observe() -> bool {
    static IS_POSSIBLE: LazyLock<bool> =
        LazyLock::new(|| filter::ARCHITECTURE.is_some() && try_listening().is_ok());
    *IS_POSSIBLE
}

/// Like `enter`, for a program that is only observed. Older kernels would slow it down against Spectre.
pub fn be_observed(filter: &Filter) -> io::Result<RawFd> {
    install(filter, libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW)
}

/// Whether this machine can confine programs, or why not.
pub fn sandbox_support() -> Result<(), String> {
    let newer = "use Linux 6.2 or later with Landlock on";
    let missing = match landlock_abi() {
        ..=0 => format!("Landlock is off in this kernel or container; {newer}"),
        abi @ 1..NEEDED_ABI => {
            format!(
                "this kernel's Landlock is version {abi}, which cannot stop a program from emptying files; {newer}"
            )
        }
        _ if filter::ARCHITECTURE.is_none() => "this processor is neither x86-64 nor AArch64".to_owned(),
        _ => match try_listening() {
            Ok(()) => return Ok(()),
            Err(error) if error.raw_os_error() == Some(libc::EBUSY) => {
                "a parent process holds the one seccomp listener that Linux allows; \
                 under WSL, set networkingMode=nat in .wslconfig"
                    .to_owned()
            }
            Err(error) => {
                format!("seccomp cannot be used in this kernel or container ({})", describe_io_error(&error))
            }
        },
    };
    Err(format!("the sandbox cannot confine solutions here: {missing}"))
}

/// A filter holds only for the thread that sets it, and this one ends at once.
fn try_listening() -> io::Result<()> {
    let listen = || {
        let listener = install(&Filter::allowing_all(), 0)?;
        // SAFETY: the descriptor is new, and has no other owner.
        unsafe { libc::close(listener) };
        Ok(())
    };
    std::thread::Builder::new().spawn(listen)?.join().unwrap_or(Ok(()))
}

fn install(filter: &Filter, more_flags: c_ulong) -> io::Result<RawFd> {
    forgo_privileges()?;
    let flags =
        libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV | more_flags;
    // SAFETY: the pointer is to a live program of the layout that the kernel documents.
    let listener =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &filter.program()) };
    Ok(checked(listener)? as RawFd)
}

fn forgo_privileges() -> io::Result<()> {
    // SAFETY: takes numbers.
    checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize) }).map(drop)
}

/// Confines the calling process for good, and returns the descriptor on which it will ask to start others.
/// Runs between `clone` and `execve`, so it must not allocate.
pub fn enter(ruleset: &OwnedFd, filter: &Filter) -> io::Result<RawFd> {
    #[repr(C, packed)]
    struct PathBeneath(u64, RawFd);
    // SAFETY: each pointer is to a live value of the layout that the kernel documents for that call.
    unsafe {
        // Runtimes read their own entry, which exists only now. Those of other processes show command lines.
        let own = checked(libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC))?;
        let rule = PathBeneath(READ_FILE_AND_DIR, own);
        let added = checked(libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset.as_raw_fd(),
            RULE_PATH_BENEATH,
            &rule,
            0,
        ));
        libc::close(own);
        added?;
        forgo_privileges()?;
        // Where the judge runs as root, the program keeps the name but none of the powers.
        checked(libc::syscall(libc::SYS_capset, &[CAPABILITY_VERSION, 0], &[0u32; 6]))?;
        checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
    }
    install(filter, 0)
}
