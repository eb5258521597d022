//! Files in a problem's folder that were meant to be judged, but lie where they count as modules.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::Listing;
use crate::formats::assemble::named_by;
use crate::formats::file_kinds::{
    helper_stem, is_by_product, is_in_another_language, is_no_source, is_other_checker_name, is_packed,
    is_solutions_folder, is_source,
};
use crate::formats::project::source;
use crate::language::Outline;
use crate::model::Problem;
use crate::support::error::Error;
use crate::support::paths;

#[derive(Default)]
pub struct UnusedFiles {
    pub errors: Vec<Error>,
    /// These count as errors unless skips are allowed.
    pub skipped: Vec<Error>,
    pub notes: Vec<String>,
}

/// Each entry of `solutions/` is a solution, goes with one, or is named here. So are cases in the wrong place.
pub fn find(problem: &Problem, listing: &Listing) -> UnusedFiles {
    let project = &problem.project;
    let mut unused = UnusedFiles::default();
    let mut without_source = Vec::new();
    for (entry, files) in unused_entries(listing) {
        let Some(program) = files.iter().find(|file| !is_no_source(file) || is_packed(file)) else {
            without_source.push(entry.to_owned());
            continue;
        };
        let advice = if is_packed(program) {
            "put the source itself into solutions/, or start the name with _ to ignore it"
        } else {
            "move it up into solutions/, or start its folder's name with _ to ignore it"
        };
        let error = Error::new("is neither judged nor used by a solution");
        unused.errors.push(error.at(project.label(program)).advice(advice));
    }
    if let Some(labels) = paths::some_labels(&project.root, &without_source) {
        let advice = "start a name with _ to hide this note";
        unused.notes.push(format!("{labels}: not judged, since it holds no source; {advice}"));
    }
    if let Some(labels) = paths::some_labels(&project.root, &misplaced_cases(listing)) {
        let advice = format!("cases go in cases/{}/", listing.name);
        unused.skipped.push(Error::new("not judged").at(labels).advice(advice));
    }
    if let Some(labels) = paths::some_labels(&project.root, &misplaced_approaches(problem, listing)) {
        let advice = "move an approach into solutions/, or start its name with _ to ignore it";
        unused.skipped.push(Error::new("neither judged nor used by a solution").at(labels).advice(advice));
    }
    unused
}

/// The sources beside `main` that look like solutions, and that nothing names.
fn misplaced_approaches(problem: &Problem, listing: &Listing) -> Vec<PathBuf> {
    let settings = &problem.settings;
    let mut approaches = Vec::new();
    for file in listing.others.iter().filter(|file| file.parent() == listing.folder.as_deref()) {
        let is_helper =
            helper_stem(file).is_some() || is_other_checker_name(&paths::stem(file).to_lowercase());
        let is_program = match (source(&problem.project, file, settings, [].into()), &settings.function) {
            (Err(_), _) => is_in_another_language(file),
            (Ok(source), Some(function)) => source.callee(function).is_some(),
            (Ok(_), None) => Outline::read(file).looks_like_a_program(),
        };
        if is_program && !is_helper {
            approaches.push(file.clone());
        }
    }
    if approaches.is_empty() {
        return approaches;
    }
    let mut programs = listing.solutions.clone();
    programs.extend(listing.others.iter().filter(|file| is_source(&problem.project, file)).cloned());
    let mut used = named_by(&programs);
    let generators = settings.generate.iter().filter_map(|entry| entry.run.first());
    used.extend(generators.chain(&settings.graders).map(|name| paths::file_name(name.as_ref())));
    approaches.retain(|file| !used.contains(&paths::file_name(file)) && !used.contains(&paths::stem(file)));
    approaches
}

/// The files and folders directly in `solutions/` that no solution needs, each with the files that it holds.
fn unused_entries(listing: &Listing) -> BTreeMap<&Path, Vec<&PathBuf>> {
    let mut entries: BTreeMap<&Path, Vec<&PathBuf>> = BTreeMap::new();
    for file in listing.others.iter().filter(|file| !is_by_product(file)) {
        for entry in file.ancestors() {
            let folder = paths::parent(entry);
            if is_solutions_folder(folder) && folder.parent() == listing.folder.as_deref() {
                entries.entry(entry).or_default().push(file);
            }
        }
    }
    // `a/main.py` takes `a/` along, and `a.py` the `a.ipynb` that it came from.
    let mut taken_along = HashSet::new();
    for solution in &listing.solutions {
        taken_along.insert(paths::parent(solution).to_owned());
        taken_along.insert(solution.with_extension(""));
    }
    entries.retain(|entry, files| {
        let is_file = files[0] == entry;
        let place = if is_file { entry.with_extension("") } else { entry.to_path_buf() };
        !taken_along.contains(&place)
    });
    if !entries.is_empty() {
        let used = named_by(&listing.solutions);
        entries.retain(|entry, _| !used.contains(&paths::file_name(entry)));
    }
    entries
}

/// The inputs of the pairs that lie in the problem's folder.
fn misplaced_cases(listing: &Listing) -> Vec<PathBuf> {
    let others: HashSet<_> = listing.others.iter().collect();
    let mut inputs = Vec::new();
    for file in listing.others.iter().filter(|file| paths::extension(file) == "in") {
        if others.contains(&file.with_extension("out")) || others.contains(&file.with_extension("ans")) {
            inputs.push(file.clone());
        }
    }
    inputs
}
