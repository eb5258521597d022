//! The console: its keys that end the judge, and its colours.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::sync::atomic::Ordering;
use std::time::Duration;

use windows_sys::Win32::System::Console::{
    CTRL_BREAK_EVENT, CTRL_C_EVENT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode,
    SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::core::BOOL;

use crate::cancel::{HOLDS, INTERRUPTED};

/// While there is a hold, Ctrl-C, Ctrl-Break and closing the window are only noted.
/// A second Ctrl-C ends it at once, and the system ends its jobs.
pub fn note_interrupts() {
    extern "system" fn note(event: u32) -> BOOL {
        if HOLDS.load(Ordering::SeqCst) == 0 {
            return 0;
        }
        if event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT {
            return (INTERRUPTED.swap(130, Ordering::Relaxed) != 130).into();
        }
        INTERRUPTED.store(143, Ordering::Relaxed);
        // The system ends the judge when this thread returns, or after five seconds.
        std::thread::sleep(Duration::from_secs(5));
        1
    }
    handle(note);
}

/// A handler, unlike ignoring the key, is not inherited by the program.
pub fn leave_interrupts_to_program() {
    extern "system" fn nothing(_: u32) -> BOOL {
        1
    }
    handle(nothing);
}

fn handle(handler: extern "system" fn(u32) -> BOOL) {
    // SAFETY: the handler is a plain function, which the system calls on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(handler), 1) };
}

/// The classic console prints colour codes as text until it is asked to obey them.
pub fn enable_colour() {
    for stream in [io::stdout().as_raw_handle(), io::stderr().as_raw_handle()] {
        let mut mode = 0;
        // SAFETY: the pointer is to a live value, and a handle that is no console only makes the call fail.
        unsafe {
            if GetConsoleMode(stream, &mut mode) != 0 {
                SetConsoleMode(stream, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
        }
    }
}
