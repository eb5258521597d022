//! Work that the judge leaves to a copy of itself, which goes on after it has ended.

use std::io;
use std::process::{Command, Stdio};

/// The copy holds none of the judge's streams, and does not get the terminal's Ctrl-C.
pub fn start_in_background(args: &[&str]) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(args).current_dir("/").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child = command.spawn()?;
    // `watch` lives long enough to see it end.
    std::thread::Builder::new().spawn(move || child.wait()).map(drop)
}

/// Lets every other program have the cores first.
pub fn lower_priority() {
    #[cfg(unix)]
    let _ = rustix::process::nice(19);
}
