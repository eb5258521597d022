//! Rust.

mod bundle;
mod driver;
mod explain;
mod library;
mod names;
mod trim;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::language::definition::{Definition, Driver, PLAIN, Sign, Standard, Template};
use crate::language::steps::{Compile, short_path};
use crate::language::tokens::Syntax;
use crate::support::paths;
pub use names::crate_names;

pub const NEWEST_EDITION: &str = "2024";

pub const RUST: Definition = Definition {
    id: "rust",
    extensions: "rs",
    compile: "rustc --edition {edition} --crate-name solution -C opt-level=3 -C strip=debuginfo -A warnings \
        --emit=link,dep-info -o {program} {source}",
    syntax: Syntax::Rust,
    template: Some(Template {
        file: "main.rs",
        text: include_str!("main.rs.in"),
        sum: "let (a, b): (i64, i64) = (read(&mut words), read(&mut words));\nwriteln!(out, \"{}\", a + b)?;",
    }),
    driver: Some(Driver { wrap: driver::wrap, starter: ("main.rs", "fn NAME(n: i64) -> i64 {\n    n\n}\n") }),
    bundle: bundle::inline,
    install: "Rust, from https://rustup.rs",
    version_flags: &[("rustc", "-vV")],
    home_flags: &[("rustc", "--print=sysroot")],
    managers: &[("rustup", "which")],
    compile_flags,
    checked_flags: "-Coverflow-checks=on -Cdebug-assertions=on",
    standards: &[
        Standard { word: NEWEST_EDITION, name: "Rust 2024" },
        Standard { word: "2021", name: "Rust 2021" },
    ],
    env: &[("RUST_MIN_STACK", "")],
    uses_crates: true,
    machine_faults: &[
        ("linker `cc` not found", "install a C toolchain (the package gcc), which Rust links with"),
        ("linker `link.exe` not found", "install the Visual Studio build tools, which Rust links with"),
    ],
    inputs_are_known: true,
    shadowing_files,
    implied_files: &["mod"],
    // A backtrace would push the panic's own line out of sight.
    adjust_run: |_, command| command.set("RUST_BACKTRACE", "0"),
    crashes: &[
        (Sign::MissingLibrary, "undeclared crate or module"),
        (Sign::MissingLibrary, "unlinked crate"),
        (Sign::OutOfMemory, "memory allocation of "),
        (Sign::StackOverflow, "has overflowed its stack"),
        (Sign::Panic, "panicked at "),
        (Sign::DeadThread, "thread '<unnamed>' "),
        (Sign::Uncaught, "Error: Os { code: "),
        (Sign::Uncaught, "index out of bounds: the len is "),
        (Sign::Frame, "note: run with `RUST_BACKTRACE"),
    ],
    explain: explain::EXPLAIN,
    host: Some(super::c::warm::HOST),
    ..PLAIN
};

/// Makes panics name the user's file, not the driver's view of it.
fn compile_flags(&Compile { root, folder, source, staged, .. }: &Compile) -> Vec<OsString> {
    if staged.entry.is_none() {
        return Vec::new();
    }
    vec![remap(root, "".as_ref()), remap(short_path(root, folder), short_path(root, paths::parent(source)))]
}

fn remap(from: &Path, to: &Path) -> OsString {
    format!("--remap-path-prefix={}={}", from.display(), to.display()).into()
}

fn shadowing_files(file: &Path, _searched: &[PathBuf]) -> Vec<PathBuf> {
    if file.ends_with("mod.rs") {
        vec![paths::parent(file).with_extension("rs")]
    } else {
        vec![file.with_extension("").join("mod.rs")]
    }
}
