//! Confinement on Linux, without root: Landlock for files and signals, seccomp for the rest.

mod filter;
mod gate;
mod ruleset;

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

pub use filter::Filter;
pub use gate::Gate;
pub use ruleset::ruleset;

use crate::unix::calls::checked;

/// The first Landlock that can keep signals in.
const NEEDED_ABI: i64 = 6;
const CREATE_RULESET_VERSION: u32 = 1;
const RULE_PATH_BENEATH: u32 = 1;
const READ_FILE_AND_DIR: u64 = 0b1100;
const CAPABILITY_VERSION: u32 = 0x2008_0522;

/// Whether this machine can confine programs, or why not.
pub fn sandbox_support() -> Result<(), String> {
    // SAFETY: with this flag the call only reports a version, and reads no memory.
    let abi =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, CREATE_RULESET_VERSION) };
    // SAFETY: the pointer is to a live number.
    let seccomp = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &libc::SECCOMP_RET_USER_NOTIF)
    };
    let missing = match abi {
        ..=0 => "Landlock is off in this kernel or container".to_owned(),
        1..NEEDED_ABI => format!("this kernel's Landlock is version {abi}, and cannot keep signals in"),
        _ if seccomp != 0 => "seccomp is off in this kernel or container".to_owned(),
        _ if filter::ARCHITECTURE.is_none() => "this processor is neither x86-64 nor AArch64".to_owned(),
        _ => return Ok(()),
    };
    Err(format!(
        "--sandbox cannot confine solutions here: {missing}; use Linux 6.12 or later with Landlock on"
    ))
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
        checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize))?;
        // Where the judge runs as root, the program keeps the name but none of the powers.
        checked(libc::syscall(libc::SYS_capset, &[CAPABILITY_VERSION, 0], &[0u32; 6]))?;
        checked(libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0))?;
        let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        Ok(
            checked(libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &filter.program(),
            ))? as RawFd,
        )
    }
}
