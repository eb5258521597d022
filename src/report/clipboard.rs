//! Puts text on the user's clipboard.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::{Command, Stdio};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::support::error::{Error, Result};

/// Returns the words that say where the text is now.
pub fn copy(text: &[u8]) -> Result<&'static str> {
    for words in tools() {
        if pipe_into(words, text).unwrap_or(false) {
            return Ok(if words[0] == "tmux" {
                "copied to tmux's clipboard"
            } else {
                "copied to the clipboard"
            });
        }
    }
    if !io::stderr().is_terminal() {
        let advice = "install wl-copy, xclip or xsel, or leave out --copy";
        return Err(Error::new("no clipboard was found").advice(advice));
    }
    let request = format!("\x1b]52;c;{}\x07", STANDARD.encode(text));
    io::stderr().write_all(request.as_bytes()).map_err(|error| Error::unwritable("the terminal", &error))?;
    // A terminal does not answer, and some ignore the request.
    Ok("sent to the terminal's clipboard, if it has one")
}

/// The programs that may reach the clipboard of the computer at which the user sits.
fn tools() -> Vec<&'static [&'static str]> {
    let is_here = !is_set("SSH_CONNECTION");
    let all: [(bool, &[&str]); 6] = [
        (is_here && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_here && (cfg!(windows) || is_set("WSL_DISTRO_NAME")), &["clip.exe"]),
        (is_set("WAYLAND_DISPLAY"), &["wl-copy"]),
        (is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_set("DISPLAY"), &["xsel", "--clipboard", "--input"]),
        (is_set("TMUX"), &["tmux", "load-buffer", "-w", "-"]),
    ];
    all.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

fn pipe_into(words: &[&str], text: &[u8]) -> io::Result<bool> {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut tool = command.spawn()?;
    let mut bytes = text.to_vec();
    // It reads anything else in the console's code page.
    if words[0] == "clip.exe" && !text.is_ascii() {
        bytes = String::from_utf8_lossy(text).encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    let is_written = tool.stdin.take().is_some_and(|mut stdin| stdin.write_all(&bytes).is_ok());
    Ok(tool.wait()?.success() && is_written)
}
