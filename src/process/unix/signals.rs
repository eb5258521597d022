//! The signals that end the judge, and those that end programs.

use std::sync::atomic::Ordering;

use libc::c_int;

use crate::cancel::INTERRUPTED;
use crate::{Crash, End};

/// From now on Ctrl-C, SIGTERM and SIGHUP cancel all runs and leave the judge time to report.
/// A second Ctrl-C ends it at once, and the supervisors clean up.
pub fn catch_interrupts() {
    extern "C" fn note(signal: c_int) {
        let code = 128 + signal as u8;
        if INTERRUPTED.swap(code, Ordering::Relaxed) == code && signal == libc::SIGINT {
            // SAFETY: `_exit` may be called in a signal handler.
            unsafe { libc::_exit(code.into()) }
        }
    }
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // `nohup` asks for SIGHUP to be ignored, and that stands.
        if handle(signal, note as *const () as usize) == libc::SIG_IGN && signal == libc::SIGHUP {
            handle(signal, libc::SIG_IGN);
        }
    }
}

/// Lets the supervisor live through a signal. A handler, unlike an ignored signal, is not inherited by programs.
pub fn survive(signal: c_int) {
    extern "C" fn nothing(_: c_int) {}
    handle(signal, nothing as *const () as usize);
}

fn handle(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: the handlers in this file do nothing but touch an atomic or exit.
    unsafe { libc::signal(signal, handler) }
}

pub fn set_of(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: the set is plain data, and is emptied before use.
    unsafe {
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        set
    }
}

/// Blocks these signals and no others.
pub fn block_only(signals: &[c_int]) {
    // SAFETY: the set lives through the call.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, &set_of(signals), std::ptr::null_mut()) };
}

/// Reads a status from `wait`.
pub fn end_of(status: c_int) -> End {
    if libc::WIFEXITED(status) {
        return End::Exited(libc::WEXITSTATUS(status));
    }
    let (name, kind) = match libc::WTERMSIG(status) {
        libc::SIGSEGV => ("SIGSEGV", Crash::BadMemoryAccess),
        libc::SIGBUS => ("SIGBUS", Crash::BadMemoryAccess),
        libc::SIGABRT => ("SIGABRT", Crash::Abort),
        libc::SIGFPE => ("SIGFPE", Crash::Arithmetic),
        libc::SIGILL => ("SIGILL", Crash::IllegalInstruction),
        libc::SIGTRAP => ("SIGTRAP", Crash::IllegalInstruction),
        libc::SIGXFSZ => ("SIGXFSZ", Crash::FileTooLarge),
        libc::SIGKILL => ("SIGKILL", Crash::Killed),
        libc::SIGTERM => ("SIGTERM", Crash::Killed),
        libc::SIGINT => ("SIGINT", Crash::Killed),
        libc::SIGHUP => ("SIGHUP", Crash::Killed),
        libc::SIGQUIT => ("SIGQUIT", Crash::Killed),
        libc::SIGPIPE => ("SIGPIPE", Crash::Other),
        libc::SIGALRM => ("SIGALRM", Crash::Other),
        libc::SIGXCPU => ("SIGXCPU", Crash::Other),
        libc::SIGSYS => ("SIGSYS", Crash::Other),
        libc::SIGUSR1 => ("SIGUSR1", Crash::Other),
        libc::SIGUSR2 => ("SIGUSR2", Crash::Other),
        _ => ("a signal", Crash::Other),
    };
    End::Crashed { name, kind }
}
