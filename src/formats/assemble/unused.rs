//! Files that were meant as a problem or a helper, but count as modules or are not read at all.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::parts::ProblemParts;
use crate::formats::file_kinds::{helper_stem, is_main, is_other_checker_name, is_source};
use crate::language::FileIndex;
use crate::model::Project;
use crate::support::error::Error;
use crate::support::paths;

/// A module with a folder of cases of its own was meant as a problem, and would never be judged.
pub fn modules_with_cases(project: &Project, parts: &ProblemParts) -> Vec<Error> {
    let mut errors = Vec::new();
    let (Some(folder), None) = (&parts.folder, &parts.approaches_in) else { return errors };
    for module in &parts.modules {
        let meant =
            if is_main(module) { paths::parent(module).to_owned() } else { module.with_extension("") };
        let Ok(meant_name) = meant.strip_prefix(folder) else { continue };
        let cases = parts.cases_folder.join(meant_name);
        if is_source(project, module) && helper_stem(module).is_none() && cases.is_dir() {
            let cause = format!(
                "{} is a module of problem {}, so it is not judged on {}",
                project.label(module),
                parts.name,
                project.label(&cases)
            );
            let advice = "if it is a problem, move it and its cases out of that problem's folders; \
                if not, rename it or the folder of cases";
            errors.push(Error::new(cause).advice(advice));
        }
    }
    errors
}

/// Without its checker or its settings, a problem may pass what it should not.
pub fn misplaced_helpers(project: &Project, parts: &ProblemParts) -> Option<Error> {
    let mut files = Vec::new();
    if parts.folder.as_ref() != Some(&parts.cases_folder) {
        files.extend(["problem.toml", "checker.cpp", "checker.py"].map(|name| parts.cases_folder.join(name)));
        files.retain(|file| {
            file.is_file()
                && parts.own_settings.as_ref() != Some(file)
                && parts.helpers.iter().all(|(_, it)| it != file)
        });
    }
    if parts.helpers.iter().all(|(role, _)| *role != "checker") {
        files.extend(unused_checkers(project, parts));
    }
    let advice = "put it beside the solution, and call it checker.* or problem.toml";
    Some(Error::new("not used").at(paths::some_labels(&project.root, &files)?).advice(advice))
}

/// The entries of the problem's folder that are named like a checker, and that no solution uses.
fn unused_checkers(project: &Project, parts: &ProblemParts) -> Vec<PathBuf> {
    let mut entries = Vec::new();
    let Some(folder) = &parts.folder else { return entries };
    for module in &parts.modules {
        if let Some(entry) = module.ancestors().find(|entry| entry.parent() == Some(folder))
            && looks_like_a_checker(project, entry)
        {
            entries.push(entry.to_owned());
        }
    }
    entries.dedup();
    if !entries.is_empty() {
        let used = named_by(&parts.solutions);
        entries
            .retain(|entry| !used.contains(&paths::file_name(entry)) && !used.contains(&paths::stem(entry)));
    }
    entries
}

fn looks_like_a_checker(project: &Project, entry: &Path) -> bool {
    is_other_checker_name(&paths::stem(entry).to_lowercase())
        && (is_source(project, entry) || ["", "exe"].contains(&paths::extension(entry)))
}

/// The names of the files and folders that these solutions may use.
pub fn named_by(solutions: &[PathBuf]) -> HashSet<String> {
    let mut index = FileIndex::default();
    solutions.iter().flat_map(|solution| index.names_in(solution)).collect()
}
