//! Where reports go: refusing paths that hold a user's work, and writing the rest atomically.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::write_data;
use super::json;
use crate::judge::Report;
use crate::support::files::{explain, write_atomic};
use crate::support::paths;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Json,
}

/// A file or stdout that the user named for a report.
pub struct Destination {
    /// `None` is stdout.
    path: Option<PathBuf>,
    /// As the user wrote it.
    name: String,
}

impl Destination {
    /// `guarded` holds further files and folders that are the user's work, such as that of `--cases`.
    pub fn new(given: &Path, start: &Path, guarded: &[&Path]) -> Result<Self, String> {
        let name = given.display().to_string();
        if matches!(name.as_str(), "-" | "/dev/stdout") {
            return Ok(Self { path: None, name });
        }
        let named = paths::absolute(start, given);
        let path = match named.file_name() {
            Some(file) if !named.exists() => paths::real(paths::parent(&named)).join(file),
            _ => paths::real(&named),
        };
        if path.is_dir() {
            return Err(format!("{name}: is a folder; give the report a file name"));
        }
        match precious(&named, start, guarded).or_else(|| precious(&path, start, guarded)) {
            Some(what) => Err(format!("{name}: a report there would overwrite {what}; choose another path")),
            None => {
                Ok(Self { path: Some(if path.exists() && !path.is_file() { named } else { path }), name })
            }
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Whether a later write replaces an earlier one, unlike on a stream or a device.
    pub fn is_file(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.is_file() || !path.exists())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        let Some(path) = &self.path else { return write_data(bytes) };
        let written = if self.is_file() { write_atomic(path, bytes) } else { fs::write(path, bytes) };
        written.map_err(|error| {
            // An earlier report must not be taken for this run's.
            let _ = self.is_file() && fs::remove_file(path).is_ok();
            format!("{}: the report cannot be written: {}", self.name, explain(&error))
        })
    }
}

/// What of the user's lies at `path`, if anything.
fn precious(path: &Path, start: &Path, guarded: &[&Path]) -> Option<&'static str> {
    let root = Workspace::find_root(start);
    let inside = |folder: &str| root.is_some_and(|root| path.starts_with(paths::real(&root.join(folder))));
    let languages = Workspace::find(start).map(|workspace| workspace.config.languages).unwrap_or_default();
    let extension = paths::extension(path).to_lowercase();
    if languages.of(path, None).is_some() || matches!(extension.as_str(), "h" | "hpp") {
        Some("a source file")
    } else if matches!(extension.as_str(), "toml" | "spec" | "lock") {
        Some("a settings file")
    } else if inside("cases") || (matches!(extension.as_str(), "in" | "ans" | "expected") && path.exists()) {
        Some("or pass for a case file")
    } else if guarded.iter().any(|place| path.starts_with(paths::real(place))) && !is_report_name(&extension)
    {
        Some("a file that is being judged")
    } else {
        (inside("problems") && path.exists() && !is_report_name(&extension)).then_some("a problem's file")
    }
}

fn is_report_name(extension: &str) -> bool {
    matches!(extension, "json" | "xml" | "html")
}

impl Format {
    pub fn render(self, report: &Report) -> Vec<u8> {
        match self {
            Self::Json => json::render(report),
        }
    }
}
