//! Names what was found beside the chosen sources, and belongs to none of their folder's solutions.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::doubts::{self, Doubt};
use super::downloads::is_download;
use super::folder::lower_stem;
use super::names;
use super::owners::Owners;
use crate::formats::Selection;
use crate::formats::file_kinds::is_other_checker_name;
use crate::model::{Plan, Problem};
use crate::support::error::Error;
use crate::support::paths;

const CASES_ADVICE: &str =
    "the cases of NAME.* can go in tests/NAME/, and a name that starts with _ is ignored";
const FILES_ADVICE: &str = "for NAME.*, call it NAME_checker.* or NAME_interactor.*, put problem.toml in tests/NAME/, or start its name with _ to ignore it";

#[derive(Default)]
struct UnusedFiles {
    inputs: Vec<PathBuf>,
    /// The inputs that are named after an absent source.
    waiting: Vec<PathBuf>,
    /// The helpers and settings that could change a verdict.
    others: Vec<PathBuf>,
}

/// `named` are the paths that the user gave.
pub fn report<'a>(
    selection: &Selection,
    folders: impl Iterator<Item = &'a Owners>,
    problems: &[(usize, Problem)],
    named: &HashSet<PathBuf>,
    plan: &mut Plan,
) {
    let mut unused = UnusedFiles::default();
    let mut doubts = Vec::new();
    for owners in folders.filter(|owners| owners.has_solutions()) {
        if selection.cases_folder.is_none() {
            unused.add_cases(owners);
            doubts.extend(doubts::find(owners));
        }
        unused.add_others(owners, selection);
    }
    let mut used = HashSet::new();
    let is_any_judged = problems.iter().any(|(_, problem)| !problem.cases.is_empty());
    for (_, problem) in problems {
        // A source without cases is not judged, but a search for it alone uses its helpers.
        if !problem.cases.is_empty() || !is_any_judged {
            used.extend(problem.helpers.programs().map(|helper| helper.path.as_path()));
        }
        used.extend(problem.cases.iter().map(|case| case.input.as_path()));
        used.extend(problem.solutions.iter().filter_map(|it| it.source()).map(|it| it.path.as_path()));
    }
    let start = &selection.start;
    let reported: HashSet<&Path> = unused.inputs.iter().map(PathBuf::as_path).collect();
    for doubt in &doubts {
        let mut sources: Vec<_> =
            doubt.sources.iter().filter(|it| used.contains(it.as_path())).cloned().collect();
        sources.sort();
        let Some(error) = describe_doubt(start, doubt, &sources, &reported) else { continue };
        if sources.iter().all(|source| named.contains(source)) {
            plan.notes.push(error.to_string());
        } else {
            plan.unused.push(error);
        }
    }
    if let Some(labels) = labels(start, unused.inputs, &used) {
        plan.unused.push(
            Error::new("not judged, since no source has a name that fits").at(labels).advice(CASES_ADVICE),
        );
    }
    if let Some(labels) = labels(start, unused.others, &used) {
        plan.unused.push(Error::new("not used for any source").at(labels).advice(FILES_ADVICE));
    }
    if let Some(labels) = labels(start, unused.waiting, &used) {
        plan.notes.push(format!(
            "{labels}: left out, since the name is that of another problem; the cases of NAME.* can go in tests/NAME/"
        ));
    }
}

/// Returns `None` if no source in doubt is judged, or if all the inputs are `reported` for another reason.
fn describe_doubt(
    start: &Path,
    doubt: &Doubt,
    sources: &[PathBuf],
    reported: &HashSet<&Path>,
) -> Option<Error> {
    let sources = paths::some_labels(start, sources)?;
    let inputs = labels(start, doubt.inputs.clone(), reported)?;
    let cause = format!("may also be a case of {sources}, but is not judged for that source");
    Some(
        Error::new(cause)
            .at(inputs)
            .advice("move it to tests/NAME/, where NAME.* is the source that it belongs to"),
    )
}

impl UnusedFiles {
    fn add_cases(&mut self, owners: &Owners) {
        let material = &owners.material;
        if !owners.is_unnamed_used() {
            self.inputs.extend(material.unnamed_inputs());
        }
        if owners.holds_downloads {
            let mut unopened = material.unnamed_inputs();
            unopened
                .retain(|input| is_download(input) && owners.folder.sources_naming(input).next().is_none());
            self.inputs.extend(unopened);
        }
        // A name means another problem only where the solutions that are there have cases by their names.
        let is_unsure = owners.has_solution_for_any_case();
        if is_unsure || owners.names_cases_in_two_ways() {
            self.inputs.extend_from_slice(&material.waiting_files);
        } else {
            for input in &material.waiting_files {
                // `2.in` may as well be the second case of `1.py`.
                let is_case_number = names::starts_with_case_number(&lower_stem(input));
                let list = if is_case_number { &mut self.inputs } else { &mut self.waiting };
                list.push(input.clone());
            }
        }
        let list = if is_unsure { &mut self.inputs } else { &mut self.waiting };
        list.extend_from_slice(&material.waiting_in_folders);
    }

    fn add_others(&mut self, owners: &Owners, selection: &Selection) {
        let files = &owners.material.unnamed_files;
        let flags = &selection.flags;
        let mut has_checker = flags.checker.is_some();
        let is_used = owners.is_unnamed_used();
        if !is_used && owners.material.named.values().any(|named| named.has_cases) {
            self.others.extend(files.settings.clone());
        }
        for (role, file) in &files.helpers {
            has_checker |= *role == "checker";
            let is_wanted = match *role {
                "checker" => flags.checker.is_none(),
                "interactor" => flags.interactor.is_none(),
                _ => false,
            };
            if is_wanted && !is_used && selection.cases_folder.is_none() {
                self.others.push(file.clone());
            }
        }
        for file in owners.folder.sources.values().flatten() {
            let stem = lower_stem(file);
            let is_meant =
                is_other_checker_name(&stem) && stem != "checker" && !owners.material.has_cases_for(&stem);
            if is_meant && !has_checker && !owners.folder.is_module(file) {
                self.others.push(file.clone());
            }
        }
    }
}

fn labels(start: &Path, mut files: Vec<PathBuf>, used: &HashSet<&Path>) -> Option<String> {
    files.retain(|file| !used.contains(file.as_path()));
    files.sort();
    files.dedup();
    paths::some_labels(start, &files)
}
