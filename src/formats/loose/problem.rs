//! Finds the parts of the problem that one loose source is: its project, settings, helpers, modules and cases.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cases::SourceCases;
use super::folder::{SourceFolder, lower_stem};
use super::kept::{self, KeptCases};
use super::owners::Owners;
use super::projects::Projects;
use super::share::Share;
use crate::config::Flags;
use crate::formats::Selection;
use crate::formats::assemble::{ProblemParts, assemble};
use crate::formats::file_kinds::{is_main, is_source};
use crate::formats::tools::Unsupported;
use crate::language::Outline;
use crate::model::{Loose, Origin, Plan, Problem, Project};
use crate::support::error::{Error, Result};
use crate::support::paths;

/// A source with all that belongs to it. Its settings files are not read yet.
pub struct LooseProblem {
    project: Arc<Project>,
    parts: ProblemParts,
    loose: Loose,
    /// What another tool's file asks for, and the judge cannot take from that file.
    unsupported: Option<Unsupported>,
    notes: Vec<String>,
    /// The cases in another tool's file that cannot be read.
    unused: Vec<Error>,
}

impl LooseProblem {
    /// `is_named` says that the user gave the file itself, and not a folder above it.
    pub fn find(
        selection: &Selection,
        projects: &mut Projects,
        owners: &Owners,
        source: &Path,
        is_named: bool,
    ) -> Result<Self> {
        let start = &selection.start;
        let name = paths::label(start, source);
        let (project, cargo_package) = projects.of_source(source)?;
        let folder = &owners.folder;
        let share = owners.share_of(source, is_named);
        let has_own_cases = selection.cases_folder.is_none();
        let mut parts = ProblemParts {
            name: name.clone(),
            label: name.clone(),
            folder: share.home.clone(),
            base_settings: project.config.defaults.clone(),
            solutions: vec![source.to_owned()],
            generates_cases: has_own_cases && share.home.is_some(),
            checks_groups: has_own_cases,
            approaches_in: Some(folder.path.clone()),
            ..ProblemParts::default()
        };
        add_files(&mut parts, &project, &share);
        let modules = modules(&project, folder, &parts, source, is_named);
        parts.modules.extend(modules);

        // Another tool's file, or a saved page, may hold limits and cases.
        let reads_folders_page = share.has_unnamed && share.page.is_none();
        let kept = kept::find(start, folder, source, cargo_package.as_deref(), reads_folders_page)?;
        let mut kept = kept.or_else(|| KeptCases::in_page(share.page.as_ref()?));
        if kept.is_none() && has_own_cases && share.places.iter().all(|place| place.cases.is_empty()) {
            kept = KeptCases::in_comment(source, share.cases_folder.is_dir());
        }
        let mut unused = Vec::new();
        let mut notes = Vec::new();
        if let Some(kept) = &kept {
            let label = paths::label(start, &kept.file);
            kept.add_helpers(&mut parts);
            unused.extend(kept.stored.unread.iter().map(|error| error.clone().at(&label)));
            parts.base_settings.apply_table(&kept.stored.settings, &label, &project.config.languages)?;
            notes.extend(kept.stored.notes.iter().map(|note| format!("{name}: {note}")));
        }

        let mut cases = match &selection.cases_folder {
            Some(given) => SourceCases::in_folder(&project, folder, given.clone()),
            None => SourceCases::around(start, &project, folder, &share, kept.as_ref())?,
        };
        cases.drop_written_answers(folder, source);
        cases.loose.own_folder = share.own_folder;
        cases.loose.unowned_helpers = share.unowned_helpers;
        cases.loose.earlier_attempt = share.earlier_attempt.filter(|_| has_own_cases);
        if let Some(earlier) = cases.loose.earlier_attempt.as_ref().filter(|_| is_named) {
            let earlier = paths::label(start, &earlier.source);
            notes.push(format!("{name} has no cases of its own, so it gets those of {earlier}"));
        }
        parts.cases_folder = cases.folder;
        parts.cases = cases.paired;

        let unsupported = kept.and_then(|kept| kept.stored.unsupported);
        Ok(Self { project, parts, loose: cases.loose, unsupported, notes, unused })
    }

    /// A settings file counts too, since it may have cases generated.
    pub fn has_cases(&self) -> bool {
        !self.parts.cases.cases.is_empty() || self.parts.own_settings.is_some()
    }

    /// Errors and notes go to `plan`. Returns `None` if the problem's verdicts could not be trusted.
    pub fn read(self, flags: &Flags, plan: &mut Plan) -> Option<Problem> {
        plan.notes.extend(self.notes);
        plan.unused.extend(self.unused);
        let mut problem = assemble(&self.project, self.parts, flags, &mut plan.errors)?;
        // The source is shown by its path from the current folder, which need not be its project's root.
        for solution in &mut problem.solutions {
            if let Origin::Source(source) = &mut solution.origin {
                source.label.clone_from(&problem.name);
            }
        }
        let obstacle = self.unsupported.and_then(|unsupported| obstacle(unsupported, &problem, flags));
        problem.loose = Some(Loose { obstacle, ..self.loose });
        Some(problem)
    }
}

/// Adds the settings and the helpers. What is nearer to the source wins.
fn add_files(parts: &mut ProblemParts, project: &Project, share: &Share) {
    for files in &share.files {
        if let Some(file) = &files.settings {
            parts.shared_settings.extend(parts.own_settings.replace(file.clone()));
        }
        parts.spec = files.spec.clone().or(parts.spec.take());
        parts.helpers.retain(|(role, _)| files.helpers.iter().all(|(nearer, _)| nearer != role));
        for (role, file) in &files.helpers {
            // One that decides verdicts is an error in an unknown language. The others only matter to a search.
            if is_source(project, file) || ["checker", "interactor"].contains(role) {
                parts.helpers.push((role, file.clone()));
            }
        }
        parts.modules.extend_from_slice(&files.modules);
    }
}

/// `main` may use every other source. In a folder of many problems, a source gets those that it imports.
fn modules(
    project: &Project,
    folder: &SourceFolder,
    parts: &ProblemParts,
    source: &Path,
    is_named: bool,
) -> Vec<PathBuf> {
    let mut files = folder.headers.clone();
    if is_main(source) || (is_named && folder.has_main) {
        files.extend(
            folder
                .sources
                .values()
                .flatten()
                .filter(|it| !is_main(it) && !folder.is_tool(&lower_stem(it)))
                .cloned(),
        );
    }
    files.extend(folder.imported_by(source, &Outline::read(source)));
    for (_, helper) in &parts.helpers {
        files.extend(folder.imported_by(helper, &Outline::read(helper)));
    }
    files.retain(|file| file != source && project.config.languages.is_code(file));
    files.sort();
    files.dedup();
    files
}

/// Returns why the problem cannot be judged, unless a helper or a flag makes up for what is unsupported.
fn obstacle(unsupported: Unsupported, problem: &Problem, flags: &Flags) -> Option<&'static str> {
    match unsupported {
        Unsupported::Interactive if problem.helpers.interactor.is_none() && flags.interactor.is_none() => {
            Some("it is interactive; give it cases, and an interactor with --interactor FILE")
        }
        Unsupported::Checker
            if problem.helpers.checkers.is_empty() && flags.checker.is_none() && flags.compare.is_none() =>
        {
            Some(
                "it has a checker that is missing or that only another tool can run; to judge it without the checker, give --compare tokens or --compare none",
            )
        }
        _ => None,
    }
}
