//! What a language says about running its programs warm, in a host that has started the runtime once.

use std::ffi::OsString;
use std::path::Path;

use super::steps::{CommandLine, Run};

pub type HostCompiler = fn(&Path) -> Option<Vec<OsString>>;

#[derive(Clone, Copy)]
pub struct Host {
    /// The name and the text of its source. `process` describes how it talks to the judge.
    pub file: (&'static str, &'static str),
    /// Gives the command that compiles the file in its own folder, from the program that a run starts.
    pub compile: Option<HostCompiler>,
    /// Turns a program's command into that of its host, which lies in the given folder.
    pub adjust_run: fn(&Run, &Path, &mut CommandLine) -> Fitness,
    /// Each run is a copy of the host. Otherwise runs share the runtime, with its heap and its compiled code.
    pub forks: bool,
    /// Whether any of its programs can be `Fitness::Fit`.
    pub may_judge: bool,
    pub takes_arguments: bool,
}

/// A host that keeps a compiler started. It reads the compiler's arguments from stdin, each ending with NUL, and
/// writes the messages to stdout. It answers only if the source compiles or is at fault.
#[derive(Clone, Copy)]
pub struct WarmCompiler {
    pub file: (&'static str, &'static str),
    pub compile: HostCompiler,
    /// Takes a compile command and the host's folder. Returns `None` if the host would do something else.
    pub split: fn(&[OsString], &Path) -> Option<CompilerCall>,
}

/// A compile command in two parts.
pub struct CompilerCall {
    pub host_words: Vec<OsString>,
    pub arguments: Vec<OsString>,
}

/// What a program may run warm for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fitness {
    Unfit,
    /// A new process might do something else than a warm run did, so a warm pass is no verdict.
    SearchOnly,
    Fit,
}

pub(super) fn is_listed(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
