//! The case files around a source: beside it, and in the folders where people put them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::folder::{Folder, entries, lower_stem};
use crate::formats::cases::{Paired, find_cases, pair_files};
use crate::formats::schemes::{Role, file_marker, without_txt};
use crate::formats::workspace::is_main;
use crate::language::package::start_of;
use crate::model::Case;
use crate::support::paths;

/// Each holds a folder for each source.
const GROUPING: [&str; 3] = ["test", "tests", "cases"];
/// Each holds the cases of a folder's one problem.
const SHARED: [&str; 3] = ["test", "tests", "samples"];
/// How the programs of Linux, macOS and Windows start.
const PROGRAM_SIGNS: [[u8; 4]; 4] = [*b"\x7fELF", *b"\xcf\xfa\xed\xfe", *b"\xca\xfe\xba\xbe", *b"MZ\x90\0"];

/// Cases from one place.
pub struct Found {
    pub place: PathBuf,
    pub cases: Vec<Case>,
    pub errors: Vec<String>,
}

impl Found {
    pub fn in_folder(root: &Path, folder: &Path) -> Self {
        let Paired { cases, errors, .. } = find_cases(root, folder);
        Self { place: folder.to_owned(), cases, errors }
    }
}

/// The folders that are named after the source. New cases go to the first, which may not be there yet.
pub fn own_folders(folder: &Folder, source: &Path) -> Vec<PathBuf> {
    let stem = lower_stem(source);
    let grouped = GROUPING.iter().filter_map(|name| folder.subfolder(name)).filter_map(|group| {
        let exact = Some(group.join(paths::stem(source))).filter(|path| path.is_dir());
        exact.or_else(|| entries(group).find(|it| paths::file_name(it).to_lowercase() == stem && it.is_dir()))
    });
    let mut found: Vec<_> = folder.subfolder(&stem).cloned().into_iter().chain(grouped).collect();
    if found.is_empty() {
        found.push(folder.path.join("tests").join(source.file_stem().unwrap_or_default()));
    }
    found
}

pub struct Around {
    pub found: Vec<Found>,
    /// Inputs whose names suggest a problem that has no source yet.
    pub left_out: Vec<PathBuf>,
}

/// The pairs that are named after the source, and with `takes_shared` also those of the folder's one problem.
pub fn around(root: &Path, folder: &Folder, source: &Path, takes_shared: bool) -> Around {
    let mut files = folder.halves_of(&lower_stem(source)).to_vec();
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    if takes_shared {
        // Beside `a.in`, `b.in` waits for a `b.cpp`.
        let has_own = files.iter().any(|file| role(file) == Some(Role::Input)) && !is_main(source);
        for file in folder.halves_of("") {
            if !has_own || !names_a_problem(file) {
                files.push(file.clone());
            } else if role(file) == Some(Role::Input) {
                left_out.push(file.clone());
            }
        }
        for shared in SHARED.iter().filter_map(|name| folder.subfolder(name)) {
            let mut shared = Found::in_folder(root, shared);
            // Likewise `tests/b/`.
            let others = shared.cases.extract_if(.., |case| !is_main(source) && case.name.contains('/'));
            left_out.extend(others.map(|case| case.input));
            found.push(shared);
        }
    }
    if files.iter().any(|file| role(file) == Some(Role::Input)) {
        let text = start_of(source);
        files.retain(|file| role(file) == Some(Role::Input) || !is_made_by(&text, file));
        let Paired { cases, errors, .. } = pair_files(root, &folder.path, files);
        found.insert(0, Found { place: folder.path.clone(), cases, errors });
    }
    Around { found, left_out }
}

fn role(file: &Path) -> Option<Role> {
    file_marker(without_txt(&paths::file_name(file))).map(|marker| marker.role)
}

/// `b.in`, but not `1.in`, `input.txt` or `sample-1.in`.
fn names_a_problem(file: &Path) -> bool {
    let name = paths::file_name(file).to_lowercase();
    let word = name.split(|character: char| !character.is_alphabetic()).next().unwrap_or("");
    !["", "sample", "test", "case", "example"].contains(&word) && file_marker(word).is_none()
}

/// Whether a file with an answer's name came from the source itself, which would then be compared with itself:
/// the compiler's `a.out`, an `output.txt` that it opens, or cpbooster's `a.out1` beside the real `a.ans1`.
fn is_made_by(source: &str, file: &Path) -> bool {
    let name = paths::file_name(file);
    let mut start = [0; 4];
    let is_read = File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    let answer =
        name.rsplit_once(".out").map(|(stem, rest)| file.with_file_name(format!("{stem}.ans{rest}")));
    (is_read && PROGRAM_SIGNS.contains(&start))
        || ['"', '\''].iter().any(|quote| source.contains(&format!("{quote}{name}{quote}")))
        || answer.is_some_and(|answer| answer.is_file())
}
