//! A folder into which the files of several problems were downloaded, as `input.txt`, `input (1).txt` and so on.
//!
//! A browser counts inputs and answers apart, so `output (1).txt` may belong to any input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::{SourceFolder, downloaded_name};
use super::place_cases::PlaceCases;
use crate::support::paths;

const DOWNLOADED_NAMES: [&str; 2] = ["input", "sample_input"];

pub fn is_numbered(input: &Path) -> bool {
    is_download(input) && paths::stem(input).ends_with(')')
}

pub fn is_download(input: &Path) -> bool {
    DOWNLOADED_NAMES.contains(&downloaded_name(input).as_str())
}

/// A source that opens one of the downloads gets no other. The pairs that it keeps are added to `guessed_inputs`.
pub fn narrow(
    folder: &SourceFolder,
    source: &Path,
    places: &mut [PlaceCases],
    guessed_inputs: &mut HashSet<PathBuf>,
) {
    let name = paths::file_name(source);
    for place in places.iter_mut().filter(|place| place.place == folder.path) {
        let mut opened = Vec::new();
        for case in place.cases.iter().filter(|case| is_download(&case.input)) {
            if folder.sources_naming(&case.input).any(|opener| *opener == name) {
                opened.push(case.input.clone());
            }
        }
        if !opened.is_empty() {
            place.cases.retain(|case| !is_download(&case.input) || opened.contains(&case.input));
        }
        guessed_inputs.extend(place.answered_inputs().into_iter().filter(|input| is_download(input)));
    }
}
