//! `--show`: all that a run read and wrote.

use std::io::{self, Read};
use std::path::Path;

use process::Captured;
use walkdir::WalkDir;

use super::case_run::CaseRun;
use super::excerpts::start_and_size;
use crate::model::Excerpt;
use crate::support::paths;
use crate::support::text::{printable, without_colours};

const MOST_BYTES: u64 = 16 * 1024;
const MOST_FILES: usize = 10;

/// Keeps the start of what is read through it.
pub struct Tee<'a> {
    stream: &'a mut dyn Read,
    start: Vec<u8>,
    size: u64,
}

impl<'a> Tee<'a> {
    pub fn new(stream: &'a mut dyn Read) -> Self {
        Self { stream, start: Vec::new(), size: 0 }
    }

    /// Reads the rest first, since a comparison may stop early.
    pub fn finish(mut self, title: &str) -> io::Result<Excerpt> {
        io::copy(&mut self, &mut io::sink())?;
        Ok(whole(title, &self.start, self.size))
    }
}

impl Read for Tee<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        let room = MOST_BYTES as usize - self.start.len();
        self.start.extend_from_slice(&buffer[..count.min(room)]);
        self.size += count as u64;
        Ok(count)
    }
}

pub fn file(title: &str, path: &Path) -> Option<Excerpt> {
    let (start, size) = start_and_size(path, MOST_BYTES)?;
    Some(whole(title, &start, size))
}

/// Returns both ends of it, or `None` if it was empty.
pub fn stderr(stream: &Captured) -> Option<Excerpt> {
    let bytes = without_colours(&stream.bytes());
    let title = if stream.dropped() > 0 { "start and end of stderr" } else { "stderr" };
    (!bytes.is_empty()).then(|| whole(title, &bytes, bytes.len() as u64))
}

/// Returns the files in the working `folder` that the judge did not put there. Links are not followed: one could lead anywhere.
pub fn written_files(run: &CaseRun, folder: &Path) -> Vec<Excerpt> {
    let given = run.files();
    let input_file = run.solution.problem.settings.input_file.as_deref();
    let mut own_files = Vec::new();
    if let (Some(opened), Some(built)) = (run.solution.opened_files(), &run.solution.built) {
        own_files = opened.folder_with_input(built, &run.solution.program, folder, run.input).files;
    }
    let mut written = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().flatten() {
        let name = paths::label(folder, entry.path());
        let is_given = input_file == Some(&name) || given.iter().any(|(given, _)| *given == name);
        if entry.file_type().is_file() && !is_given && !own_files.iter().any(|(own, _)| *own == name) {
            written.extend(file(&name, entry.path()));
        }
        if written.len() == MOST_FILES {
            break;
        }
    }
    written
}

/// `bytes` is the start of something `size` bytes long.
fn whole(title: &str, bytes: &[u8], size: u64) -> Excerpt {
    let mut lines = Vec::new();
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        lines.push(printable(line.strip_suffix(b"\r").unwrap_or(line)));
    }
    Excerpt {
        title: title.to_owned(),
        lines,
        bytes_before: 0,
        bytes_after: size.saturating_sub(bytes.len() as u64),
    }
}
