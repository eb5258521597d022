//! Finds the files of a run that a report must not replace.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::formats::{self, Selection, expected_path_for};
use crate::model::{Case, Problem};
use crate::report::files::is_place_for_a_report;
use crate::support::paths;

/// Reports are opened before the problems are loaded. So if a report's path may be one of the user's files, the
/// problems are loaded here too.
pub fn guarded_paths(selection: &Selection) -> Vec<PathBuf> {
    let mut guarded: Vec<_> = selection.cases_folder.iter().chain(&selection.solutions).cloned().collect();
    let in_doubt: HashSet<_> = selection
        .reports
        .iter()
        .filter(|path| !is_place_for_a_report(path))
        .map(|path| paths::real_even_if_missing(path))
        .collect();
    if in_doubt.is_empty() {
        return guarded;
    }
    // The solutions that stand in are guarded already, and a class takes long to unpack.
    let own = Selection {
        solutions: Vec::new(),
        submissions: Vec::new(),
        case_patterns: Vec::new(),
        ..selection.clone()
    };
    let Ok(plan) = formats::load(&own) else { return guarded };
    for problem in &plan.problems {
        let files =
            files_of(problem, &selection.start).into_iter().map(|file| paths::real_even_if_missing(&file));
        guarded.extend(files.filter(|file| in_doubt.contains(file)));
    }
    guarded
}

/// An expected file that is missing counts too, since the report would be taken for it.
fn files_of(problem: &Problem, start: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = problem.cases.iter().flat_map(Case::files).cloned().collect();
    for case in problem.cases.iter().filter(|case| case.expected.is_none()) {
        files.push(expected_path_for(&problem.cases_folder, &case.input));
    }
    for folder in problem.folder.iter().chain([&problem.own_folder()]) {
        files.extend(
            ["problem.toml", "input.spec"].iter().filter_map(|it| formats::walk::settings_file(folder, it)),
        );
    }
    files.extend(problem.loose.iter().flat_map(|loose| &loose.kept_in).map(|label| start.join(label)));
    files
}
