//! Sources that were meant to be judged, but lie where they count as modules.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use compare::clean::read_text;

use super::Listing;
use super::file_kinds::{helper_stem, is_main, is_solutions_folder, is_source};
use crate::model::Project;
use crate::support::paths;
use crate::support::units::MIB;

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
             or start its folder's name with _ to ignore it",
            project.label(module)
        )
    };
    buried.into_values().map(|module| error(module)).collect()
}
