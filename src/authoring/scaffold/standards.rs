//! The lines of a new `judge.toml` that ask for the standards which contest sites use today.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::paths;

/// Dotted keys, so that a line that is added after them does not land in a table.
pub fn lines(root: &Path) -> String {
    // A compiler that is installed later is likely to be new enough.
    let takes = |compiler: &str, words: &[&str]| {
        paths::find_program(root, compiler).is_none_or(|program| {
            Command::new(program)
                .args(words)
                .stdin(Stdio::null())
                .output()
                .is_ok_and(|it| it.status.success())
        })
    };
    let mut lines = String::new();
    if let Some(flag) =
        ["-std=gnu++23", "-std=gnu++2b"].iter().find(|flag| takes("g++", &[flag, "-E", "-x", "c++", "-"]))
    {
        lines += &format!("languages.cpp.flags = [\"{flag}\"]\n");
    }
    if takes("rustc", &["--edition", "2024", "--print", "sysroot"]) {
        lines += "rust.edition = \"2024\"\n";
    }
    lines
}
