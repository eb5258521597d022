//! What a language is told, and what it answers, at each step from a source to a running program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use compare::clean::clean_bytes;

use super::function::Callee;
use super::search::SearchPath;
use super::siblings::Sibling;
use super::submitted::submitted_part;
use crate::support::error::{Error, Result};
use crate::support::paths;

/// The cleaned copy of a script that its driver loads.
pub const SCRIPT_SNAPSHOT: &str = "solution.txt";

/// The surroundings of a source.
#[derive(Clone, Copy)]
pub struct ProjectInfo<'a> {
    pub root: &'a Path,
    pub rust: &'a RustConfig,
}

#[derive(Clone, Debug, Default)]
pub struct RustConfig {
    /// Without one, each source gets the newest that compiles it.
    pub edition: Option<String>,
    /// In Cargo's syntax.
    pub dependencies: toml::Table,
    /// Where these come from a Cargo package: its lock file, which is only ever read.
    pub cargo_lock: Option<PathBuf>,
}

/// A source as the user saved it.
pub struct Original<'a> {
    pub path: &'a Path,
    pub label: &'a str,
    pub modules: &'a [PathBuf],
    /// See `Language::units`.
    pub units: &'a [PathBuf],
    pub bytes: &'a [u8],
    /// Cleaned.
    pub text: &'a str,
    pub built_in: bool,
    pub confined: bool,
}

impl Original<'_> {
    /// Compilers cannot read such a file where it lies.
    pub fn is_utf16(&self) -> bool {
        matches!(self.bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
    }

    /// Whether a driver must take `text`, and cannot include the file where it lies.
    pub(super) fn needs_copy(&self) -> bool {
        self.is_utf16() || submitted_part(self.text).is_some()
    }

    pub(super) fn unicode_path(&self) -> Result<&str> {
        let error = Error::new(format!("the path {} is not valid Unicode", self.path.display()));
        self.path.to_str().ok_or(error.advice("rename the file"))
    }

    /// There are none for a user's own command, which says itself what it compiles.
    pub(super) fn modules_in_same_language(&self) -> Vec<PathBuf> {
        let mut files = self.modules.to_vec();
        files.retain(|file| self.built_in && file.extension() == self.path.extension());
        files
    }
}

/// What the compiler gets in place of the source, or besides it.
#[derive(Clone, Default)]
pub struct Staged {
    /// To be written into the build folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// Which of them takes the source's place.
    pub entry: Option<String>,
    pub siblings: Vec<Sibling>,
}

impl Staged {
    pub(super) fn with_entry(name: &str, text: String) -> Self {
        Self { files: vec![(name.into(), text.into())], entry: Some(name.into()), siblings: Vec::new() }
    }

    /// A script's driver runs a snapshot of the text under the original's path, which tracebacks then show.
    pub(super) fn script(entry: &str, driver: &str, source: &Original, callee: &Callee) -> Result<Self> {
        let path = serde_json::Value::from(source.unicode_path()?).to_string();
        let driver = callee.fill(driver).replacen("\"{source}\"", &path, 1);
        let mut staged = Self::with_entry(entry, driver);
        staged.add(SCRIPT_SNAPSHOT, clean_bytes(source.bytes));
        Ok(staged)
    }

    pub(super) fn add(&mut self, name: &str, content: impl Into<Vec<u8>>) {
        self.files.push((name.into(), content.into()));
    }

    /// Puts a cleaned copy in the place of a source that the compiler would refuse as it is.
    pub fn copy_as(&mut self, stem: &str, source: &Original) {
        let name = format!("{stem}.{}", paths::extension(source.path).to_lowercase());
        self.add(&name, source.text);
        self.entry = Some(name);
    }
}

/// A compiler that is about to start in `root`, to build into `folder`.
pub struct Compile<'a> {
    pub root: &'a Path,
    pub folder: &'a Path,
    pub source: &'a Path,
    pub staged: &'a Staged,
    pub compiler: Option<&'a Path>,
    pub search: &'a SearchPath,
    pub built_in: bool,
}

/// A program that is about to start from its build `folder`.
pub struct Run<'a> {
    pub folder: &'a Path,
    pub source: &'a Path,
    /// The source, or the file that takes its place.
    pub entry: &'a Path,
    pub search: &'a SearchPath,
    /// The one with `main`, on the JVM.
    pub class: &'a str,
    pub built_in: bool,
    pub checked: bool,
    pub confined: bool,
    pub heap_mib: u64,
}

pub struct CommandLine {
    pub words: Vec<OsString>,
    pub env: Vec<(String, OsString)>,
}

impl CommandLine {
    pub fn new(words: Vec<OsString>, env: &[(&str, &str)]) -> Self {
        Self { words, env: env.iter().map(|&(name, value)| (name.into(), value.into())).collect() }
    }

    pub(super) fn set(&mut self, name: &str, value: impl Into<OsString>) {
        // Of two entries, a program would see the first.
        self.env.retain(|(known, _)| known != name);
        self.env.push((name.into(), value.into()));
    }

    /// Puts `folder` at the end of a list of folders that was set or is inherited.
    pub(super) fn add_to_path(&mut self, name: &str, folder: &Path) {
        self.change_path(name, |folders| folders.push(folder.to_owned()));
    }

    pub(super) fn put_first_in_path(&mut self, name: &str, folder: &Path) {
        self.change_path(name, |folders| folders.insert(0, folder.to_owned()));
    }

    fn change_path(&mut self, name: &str, change: impl FnOnce(&mut Vec<PathBuf>)) {
        let set = self.env.extract_if(.., |(known, _)| known == name).last().map(|(_, value)| value);
        let list = set.or_else(|| std::env::var_os(name)).filter(|list| !list.is_empty());
        let mut folders = list.iter().flat_map(std::env::split_paths).collect();
        change(&mut folders);
        self.set(name, std::env::join_paths(folders).ok().or(list).unwrap_or_default());
    }
}

/// Relative to the root, so that messages are short, but never so that it could be read as an option.
pub fn short_path<'a>(root: &Path, path: &'a Path) -> &'a Path {
    match path.strip_prefix(root) {
        Ok(relative) if relative.to_string_lossy().starts_with(char::is_alphanumeric) => relative,
        _ => path,
    }
}

/// A compile that may be able to start from a precompiled header.
pub struct PrecompileRequest<'a> {
    /// The text of `entry`.
    pub text: &'a str,
    pub entry: &'a Path,
    /// The folder in which `command` runs.
    pub root: &'a Path,
    pub command: &'a [OsString],
    pub is_confined: bool,
}

/// The start of a source, which can be compiled once for all sources that start so.
#[derive(Default)]
pub struct Precompile {
    pub header: String,
    /// The text that the compiler must read between the header and the source.
    pub afterwards: String,
    /// The user's folders that the header takes files from.
    pub libraries: Vec<PathBuf>,
    /// For the compiler, before the header's path.
    pub flags: Vec<String>,
    /// What the compiler adds to that path when it looks for the compiled form.
    pub extension: &'static str,
    /// Folders of the user's that are searched before the system's.
    pub searched: Vec<PathBuf>,
}
