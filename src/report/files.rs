//! Where reports go: refusing paths that hold a user's work, and writing the rest atomically.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::console::stream_data;
use super::{csv, html, json, junit, markdown};
use crate::model::Report;
use crate::support::error::{Error, Result};
use crate::support::files::staged;
use crate::support::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Junit,
    Html,
    Markdown,
    Csv,
}

impl Format {
    /// How every report of this format starts.
    pub fn opening(self) -> &'static str {
        match self {
            Self::Json => json::OPENING,
            Self::Junit => junit::OPENING,
            Self::Html => html::OPENING,
            Self::Markdown => markdown::MARKER,
            Self::Csv => csv::OPENING,
        }
    }

    pub fn write(self, report: &Report, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Json => json::write(report, out),
            Self::Junit => junit::write(report, out),
            Self::Html => html::write(report, out),
            Self::Csv => csv::write(report, out),
            Self::Markdown => out.write_all(markdown::render(report, markdown::MOST_BYTES).as_bytes()),
        }
    }
}

/// A file or stdout that the user named for a report.
pub struct Destination {
    /// `None` is stdout.
    path: Option<PathBuf>,
    is_file: bool,
    /// As the user wrote it.
    name: String,
}

impl Destination {
    /// `guarded` holds further files and folders that are the user's work, such as that of `--cases`.
    /// There, only a file that starts with the report's `opening` may be replaced.
    pub fn new(given: &Path, start: &Path, guarded: &[PathBuf], opening: &str) -> Result<Self> {
        let name = given.display().to_string();
        if matches!(name.as_str(), "-" | "/dev/stdout" | "/dev/fd/1") {
            return Ok(Self { path: None, is_file: false, name });
        }
        let named = paths::absolute(start, given);
        // These may lead to a log file, which must not be replaced.
        if named.starts_with("/dev/fd") || named == Path::new("/dev/stderr") {
            return Ok(Self { path: Some(named), is_file: false, name });
        }
        let path = paths::real_even_if_missing(&named);
        if path.is_dir() || name.ends_with(std::path::is_separator) {
            return Err(Error::new("is a folder").at(name).advice("give the report a file name"));
        }
        match users_file_at(&named, start, guarded, opening)
            .or_else(|| users_file_at(&path, start, guarded, opening))
        {
            Some(what) => Err(Error::new(format!("a report there would overwrite {what}"))
                .at(name)
                .advice("choose another path")),
            None if path.exists() && !path.is_file() => Ok(Self { path: Some(named), is_file: false, name }),
            None => Ok(Self { path: Some(path), is_file: true, name }),
        }
    }

    pub fn is_stdout(&self) -> bool {
        self.path.is_none()
    }

    /// Whether a later write replaces an earlier one, unlike on a stream or a device.
    pub fn is_file(&self) -> bool {
        self.is_file
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path.as_ref().is_some_and(|own| *own == paths::real(path))
    }

    /// Refuses a place that `earlier` has, since one report would spoil the other.
    pub fn apart_from(&self, earlier: &Self) -> Result<()> {
        // Resolved again: the earlier file may exist by now, under a name in another letter case.
        let both = earlier.path.as_ref().zip(self.path.as_ref());
        if self.is_stdout() && earlier.is_stdout() {
            Err(Error::new("two reports cannot both go to stdout").advice("give one of them a file name"))
        } else if self.is_file && both.is_some_and(|(one, other)| paths::real(one) == paths::real(other)) {
            Err(Error::new("two reports cannot go to one file")
                .at(&self.name)
                .advice("give each a name of its own"))
        } else {
            Ok(())
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.stream(|out| out.write_all(bytes))
    }

    /// Writes what `fill` gives without holding it in memory.
    pub fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let Some(path) = &self.path else { return stream_data(fill) };
        let written = if self.is_file { replace_file(path, fill) } else { append_to_device(path, fill) };
        written.map_err(|error| {
            // An earlier report must not be taken for this run's.
            if self.is_file {
                let _ = fs::remove_file(path);
            }
            let refusal = Error::unwritable(&self.name, &error);
            Error { cause: format!("the report {}", refusal.cause), ..refusal }
        })
    }
}

fn replace_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let _hold = process::hold_interrupts();
    let file = staged(path, io::empty())?;
    write_buffered(file.as_file(), fill)?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn append_to_device(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    write_buffered(&File::options().append(true).open(path)?, fill)
}

fn write_buffered(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    fill(&mut out)?;
    out.flush()
}

/// Describes the user's file that lies at `path`, to follow "would overwrite". Returns `None` if there is none.
fn users_file_at(path: &Path, start: &Path, guarded: &[PathBuf], opening: &str) -> Option<&'static str> {
    let root = crate::formats::find_root(start);
    let inside = |folder: &str| root.is_some_and(|root| path.starts_with(paths::real(&root.join(folder))));
    let languages =
        crate::formats::project_at(start).map(|project| project.config.languages.clone()).unwrap_or_default();
    let extension = paths::extension(path).to_lowercase();
    if languages.is_code(path) {
        Some("a source file")
    } else if matches!(extension.as_str(), "toml" | "spec" | "lock") {
        Some("a settings file")
    } else if inside("cases") || (matches!(extension.as_str(), "in" | "ans" | "expected") && path.exists()) {
        Some("a case file, or be mistaken for one")
    } else if guarded.iter().any(|place| path == paths::real(place)) {
        Some("a file that this command reads")
    } else if guarded.iter().any(|place| path.starts_with(paths::real(place))) {
        (!has_report_name(path) || holds_work(path, opening)).then_some("a file that is being judged")
    } else {
        (inside("problems") && holds_work(path, opening)).then_some("a problem's file")
    }
}

/// Whether the path has a report's extension, and holds nothing or an earlier report.
pub fn is_place_for_a_report(path: &Path) -> bool {
    let formats = [Format::Json, Format::Junit, Format::Html, Format::Markdown, Format::Csv];
    let is_stdout = path.ends_with("-");
    is_stdout || (has_report_name(path) && formats.iter().any(|format| !holds_work(path, format.opening())))
}

fn has_report_name(path: &Path) -> bool {
    matches!(paths::extension(path).to_lowercase().as_str(), "json" | "xml" | "html" | "md" | "csv")
}

/// Whether there is a file that does not start as an earlier report would.
fn holds_work(path: &Path, opening: &str) -> bool {
    let mut start = vec![0; opening.len()];
    path.is_file()
        && (File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_err()
            || start != opening.as_bytes())
}
