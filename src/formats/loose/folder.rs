//! One folder of sources: what lies in it, and whether it holds one problem or many.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::formats::schemes::{file_marker, without_txt};
use crate::formats::tools::cph;
use crate::formats::workspace::{helper_stem, is_main};
use crate::language::Languages;
use crate::language::package::start_of;
use crate::support::names::is_ignored;
use crate::support::paths;

/// What people call the programs that they stress a solution with.
const TOOL_STEMS: [&str; 6] = ["gen", "naive", "bruteforce", "brute_force", "stress", "template"];

pub struct Folder {
    pub path: PathBuf,
    pub files: Vec<PathBuf>,
    /// Sources and headers.
    pub code: Vec<PathBuf>,
    /// Files with a name such as `a.in`, by the lower-case stem of the source that they are named after.
    /// The empty stem has the rest.
    halves: HashMap<String, Vec<PathBuf>>,
    /// By their names in lower case.
    subfolders: HashMap<String, PathBuf>,
    /// cph's files, by their source's name in lower case.
    probs: HashMap<String, Vec<PathBuf>>,
    pub holds_one_problem: bool,
}

impl Folder {
    /// What cannot be listed counts as absent: a source there is then one without cases.
    pub fn read(path: &Path, languages: &Languages) -> Self {
        let visible = entries(path).filter(|entry| !is_ignored(&paths::file_name(entry)));
        let (files, others): (Vec<_>, Vec<_>) = visible.partition(|entry| entry.is_file());
        let subfolders = others.into_iter().filter(|entry| entry.is_dir());
        let subfolders =
            subfolders.map(|folder| (paths::file_name(&folder).to_lowercase(), folder)).collect();
        let (code, data): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|file| languages.is_code(file));

        let sources = || code.iter().filter(|file| languages.of(file, None).is_some());
        let stems: HashSet<_> = sources().map(|file| lower_stem(file)).collect();
        let mut halves = HashMap::<_, Vec<_>>::new();
        for file in data {
            let name = paths::file_name(&file).to_lowercase();
            if file_marker(without_txt(&name)).is_some() {
                halves.entry(owner(&name, &stems).to_owned()).or_default().push(file);
            }
        }
        let mut probs = HashMap::<_, Vec<_>>::new();
        for file in entries(&path.join(".cph")) {
            if let Some(source) = cph::source_name(&paths::file_name(&file)) {
                probs.entry(source.to_lowercase()).or_default().push(file);
            }
        }
        let solutions: HashSet<_> =
            sources().filter(|file| !is_tool(file)).map(|it| lower_stem(it)).collect();
        let holds_one_problem = solutions.len() <= 1 || sources().any(|file| is_main(file));
        Self { path: path.to_owned(), files, code, halves, subfolders, probs, holds_one_problem }
    }

    pub fn halves_of(&self, stem: &str) -> &[PathBuf] {
        self.halves.get(stem).map_or(&[], Vec::as_slice)
    }

    pub fn subfolder(&self, name: &str) -> Option<&PathBuf> {
        self.subfolders.get(name)
    }

    pub fn probs_of(&self, source: &Path) -> &[PathBuf] {
        self.probs.get(&paths::file_name(source).to_lowercase()).map_or(&[], Vec::as_slice)
    }
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut entries: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    entries.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    entries.into_iter()
}

pub fn lower_stem(file: &Path) -> String {
    paths::stem(file).to_lowercase()
}

/// Whether the source is named as a checker, a generator or the like, and so is no solution.
pub fn is_tool(file: &Path) -> bool {
    helper_stem(file).is_some() || TOOL_STEMS.contains(&&*lower_stem(file))
}

/// The words of the lines by which a source takes in other files.
pub fn imported_names(source: &Path) -> HashSet<String> {
    const OPENINGS: [&str; 6] = ["#include \"", "#include\"", "import ", "from ", "mod ", "pub mod "];
    let text = start_of(source);
    let imports = |line: &&str| {
        OPENINGS.iter().any(|opening| line.starts_with(opening))
            || (line.starts_with("const ") && line.contains("require("))
    };
    // In `from heapq import a`, only the first name is a file's.
    let lines =
        text.lines().map(str::trim_start).filter(imports).flat_map(|line| line.split(" import ").next());
    let words = lines.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.map(str::to_lowercase).collect()
}

/// The longest stem that starts `name` and ends where a word or a number does: `a1.in` is `a`'s, unless there is
/// an `a1.cpp`, and `10.in` is never `1`'s.
fn owner<'a>(name: &'a str, stems: &HashSet<String>) -> &'a str {
    let splits = name.char_indices().rev().map(|(at, next)| (&name[..at], next));
    let mut ends = splits.filter(|(stem, next)| {
        !next.is_alphanumeric()
            || (next.is_ascii_digit() && !stem.ends_with(|last: char| last.is_ascii_digit()))
    });
    ends.find(|(stem, _)| stems.contains(*stem)).map_or("", |(stem, _)| stem)
}
