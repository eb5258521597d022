//! Gathers the cases of one loose source from all the places where they lie.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::folder::{SourceFolder, lower_stem};
use super::kept::KeptCases;
use super::place_cases::PlaceCases;
use super::share::Share;
use crate::formats::{Paired, expected_path_for, find_cases};
use crate::model::{Loose, Project};
use crate::support::error::Result;
use crate::support::paths;

pub struct SourceCases {
    /// Where new cases go.
    pub folder: PathBuf,
    pub paired: Paired,
    /// Where the cases came from, and which files were not taken as answers.
    pub loose: Loose,
}

impl SourceCases {
    /// Just the cases in `cases_folder`, which need not exist.
    pub fn in_folder(project: &Project, beside: &SourceFolder, cases_folder: PathBuf) -> Self {
        let exists = cases_folder.symlink_metadata().is_ok();
        Self {
            paired: if exists { find_cases(&project.root, &cases_folder) } else { Paired::default() },
            folder: cases_folder,
            loose: Loose { places: vec![beside.path.clone()], ..Loose::default() },
        }
    }

    /// The cases of the source's share of its folder, and those that another tool keeps for it.
    /// Messages give paths from `start`.
    pub fn around(
        start: &Path,
        project: &Project,
        folder: &SourceFolder,
        share: &Share,
        kept: Option<&KeptCases>,
    ) -> Result<Self> {
        let mut cases = Self::in_folder(project, folder, share.cases_folder.clone());
        for place in &share.places {
            cases.add_place(place.clone());
        }
        if let Some(kept) = kept {
            cases.add_kept(start, project, kept)?;
        }
        for case in &cases.paired.cases {
            let is_beside =
                paths::parent(&case.input) == folder.path && paths::extension(&case.input) == "txt";
            let has_lost_answer =
                cases.loose.no_answers.contains_key(&expected_path_for(&folder.path, &case.input));
            if is_beside && case.expected.is_none() && !has_lost_answer {
                cases.loose.scratch_inputs.push(case.input.clone());
            }
            if share.guessed_inputs.contains(&case.input) {
                cases.loose.guessed_cases.push(case.name.clone());
            }
            cases
                .loose
                .editor_outputs
                .extend(case.expected.clone().filter(|it| is_editors_output(folder, it)));
        }
        Ok(cases)
    }

    /// An answer that the source may have written is dropped, since the source would always agree with it.
    pub fn drop_written_answers(&mut self, folder: &SourceFolder, source: &Path) {
        let why_written = folder.output_check(Some(source));
        for case in &mut self.paired.cases {
            if case.input.starts_with(&folder.path)
                && let Some(answer) = &case.expected
                && let Some(reason) = why_written(answer)
            {
                self.loose.no_answers.insert(answer.clone(), reason);
                case.expected = None;
            }
        }
    }

    /// The cases inside the tool's file are the samples, so they come first.
    fn add_kept(&mut self, start: &Path, project: &Project, kept: &KeptCases) -> Result<()> {
        let home = paths::parent(&kept.file);
        for name in &kept.stored.folders {
            let further = paths::absolute(home, name.as_ref());
            if further.is_dir() {
                self.add_place(PlaceCases::in_folder(start, &further));
            }
        }
        let cases = kept.write_cases(project)?;
        let count = cases.len();
        self.add_cases(PlaceCases { place: kept.file.with_extension(""), cases, ..PlaceCases::default() });
        self.paired.cases.rotate_right(count);
        self.loose.places.push(home.to_owned());
        self.loose.kept_in = Some(paths::label(start, &kept.file));
        Ok(())
    }

    fn add_place(&mut self, found: PlaceCases) {
        self.loose.places.push(found.place.clone());
        self.add_cases(found);
    }

    /// A case whose name is taken is named after its place too.
    fn add_cases(&mut self, found: PlaceCases) {
        self.paired.errors.extend(found.errors);
        self.loose.no_answers.extend(found.no_answers);
        let inputs: HashSet<_> = self.paired.cases.iter().map(|case| case.input.clone()).collect();
        let mut names: HashSet<_> = self.paired.cases.iter().map(|case| case.name.clone()).collect();
        for mut case in found.cases {
            if inputs.contains(&case.input) {
                continue;
            }
            while !names.insert(case.name.clone()) {
                case.name = format!("{}/{}", paths::file_name(&found.place), case.name);
            }
            self.paired.cases.push(case);
        }
    }
}

/// Whether this is a name to which an editor's task sends what a program prints.
fn is_editors_output(folder: &SourceFolder, file: &Path) -> bool {
    paths::parent(file) == folder.path && ["output", "out"].contains(&lower_stem(file).as_str())
}
