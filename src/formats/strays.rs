//! Files under `problems/` that were meant to count, but lie or are named so that they would not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::layout::{helper_stem, is_main, is_solutions_folder, is_source, unknown_language};
use super::{Listing, walk};
use crate::model::Project;
use crate::support::clean::read_text;
use crate::support::paths;
use crate::support::units::MIB;

const SETTINGS_FILES: [&str; 3] = ["problem.toml", "defaults.toml", "judge.toml"];

/// A file in no known language that has the name of the problem beside it.
pub fn beside_solution(project: &Project, problem: &str, file: &Path) -> String {
    let read_as = match paths::extension(file).to_lowercase().as_str() {
        "toml" => "problem.toml",
        "spec" => "input.spec",
        _ => return unknown_language(project, file),
    };
    format!("{}: is not read; move it to problems/{problem}/{read_as}", project.label(file))
}

/// A file that is named like settings, or nearly so, in a folder where only `read_here` is read.
pub fn unread_settings(project: &Project, file: &Path, read_here: &str) -> Option<String> {
    let name = paths::file_name(file).to_lowercase();
    // `problem.yaml` and `problem.xml` are other tools' files.
    let is_toml = strsim::damerau_levenshtein(paths::extension(name.as_ref()), "toml") <= 1;
    let resembles = |known: &&str| {
        walk::is_named(&name, known) || (is_toml && strsim::damerau_levenshtein(&name, known) <= 2)
    };
    let meant = SETTINGS_FILES.into_iter().find(resembles).filter(|_| !walk::is_named(&name, read_here))?;
    let advice = match (meant, read_here) {
        ("problem.toml", "defaults.toml") => {
            "move it to a problem's own folder as problem.toml, or name it defaults.toml".into()
        }
        _ => format!("rename it to {read_here}"),
    };
    Some(format!("{}: is not read here; {advice}", project.label(file)))
}

/// A module with a folder of cases of its own was meant as a problem, and would never be judged.
pub fn modules_with_cases(project: &Project, listing: &Listing, cases_folder: &Path) -> Vec<String> {
    let Some(folder) = &listing.folder else { return Vec::new() };
    let hidden = |module: &PathBuf| {
        let meant =
            if is_main(module) { paths::parent(module).to_owned() } else { module.with_extension("") };
        let cases = cases_folder.join(meant.strip_prefix(folder).ok()?);
        (is_source(project, module) && helper_stem(module).is_none() && cases.is_dir()).then(|| {
            format!(
                "{} is a module of problem {}, so it is not judged on {}; to make it a problem, move it and \
                 its cases out of that problem's folders, and otherwise rename one of the two",
                project.label(module),
                listing.name,
                project.label(&cases)
            )
        })
    };
    listing.others.iter().filter_map(hidden).collect()
}

/// Sources in a folder inside `solutions/` are modules, unless nothing there mentions that folder.
pub fn buried_solutions(project: &Project, listing: &Listing) -> Vec<String> {
    let own_folder = listing.folder.as_deref();
    let is_approaches = |folder: &Path| is_solutions_folder(folder) && folder.parent() == own_folder;
    let mut buried: BTreeMap<&Path, &PathBuf> = BTreeMap::new();
    for module in listing.others.iter().filter(|file| is_source(project, file)) {
        if let Some(folder) = module.ancestors().skip(1).find(|folder| is_approaches(paths::parent(folder))) {
            buried.entry(folder).or_insert(module);
        }
    }
    let uses = |solution: &PathBuf, folder: &Path| {
        solution.starts_with(folder)
            || read_text(solution, 64 * MIB).map_or(true, |text| text.contains(&paths::file_name(folder)))
    };
    buried.retain(|folder, _| !listing.solutions.iter().any(|solution| uses(solution, folder)));
    let error = |module| {
        format!(
            "{}: is neither judged nor used by a solution; move it up into solutions/, \
             or start its folder's name with _ to pass over it",
            project.label(module)
        )
    };
    buried.into_values().map(|module| error(module)).collect()
}
