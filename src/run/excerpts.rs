//! Excerpts of the files and streams of a run.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use process::Captured;

use crate::model::Excerpt;
use crate::support::text::without_colours;

pub fn start_of_file(title: &str, path: &Path) -> Option<Excerpt> {
    let (start, size) = start_and_size(path, 4096)?;
    Some(Excerpt::start_of(title, &start, size))
}

/// Returns `None` if the file cannot be read.
pub(super) fn start_and_size(path: &Path, most_bytes: u64) -> Option<(Vec<u8>, u64)> {
    let file = File::open(path).ok()?;
    let mut start = Vec::new();
    (&file).take(most_bytes).read_to_end(&mut start).ok()?;
    Some((start, file.metadata().ok()?.len()))
}

/// Returns `None` if the stream was blank.
pub fn end_of(title: &str, stream: &Captured) -> Option<Excerpt> {
    Excerpt::end_of(title, &without_colours(&stream.bytes()), stream.dropped())
}
