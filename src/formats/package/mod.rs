//! Loads contest packages, Kattis/ICPC and Polygon, into the same problems and cases as a workspace.

mod find;
mod kattis;
mod polygon;
mod programs;
mod staging;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use find::{Site, find, guarded_places, is_package};

use anyhow::{Result, anyhow};

use crate::config::{Overrides, Settings};
use crate::model::{
    Expectation, Helpers, JudgingRules, Origin, Problem, Project, Role, SelfTest, Skipped, Solution, Source,
    Timing,
};
use crate::support::paths;

/// What comes with a package's problem.
#[derive(Clone, Debug, Default)]
pub struct Package {
    pub timing: Timing,
    pub skipped: Vec<Skipped>,
    /// Where it strays from its format, and what was made of that.
    pub notes: Vec<String>,
    pub self_tests: Vec<SelfTest>,
    /// The labels of Python submissions that the package leaves open to be Python 2.
    undeclared_python: Vec<String>,
}

impl Package {
    /// The reason for skipping a submission whose failure to compile shows only that it is Python 2.
    pub fn excuse(&self, label: &str, compiler_message: &str) -> Option<&'static str> {
        let is_old = compiler_message.contains("Missing parentheses in call to 'print'");
        (is_old && self.undeclared_python.iter().any(|known| known == label))
            .then_some("Python 2, by its print statement; port it")
    }
}

/// One package while it is being read.
struct Loader<'a> {
    project: &'a Project,
    site: &'a Site,
    problem: Problem,
    package: Package,
    /// Why no submission can be judged, if that is so.
    obstacle: Option<String>,
}

pub fn load(project: &Arc<Project>, site: &Site, flags: &Overrides) -> Result<(Problem, Package)> {
    let mut settings = Settings::default();
    settings.comparison.raw = true;
    settings.helper_time_limit = Duration::from_secs(60);
    settings.language.clone_from(&project.config.defaults.language);
    let problem = Problem {
        project: project.clone(),
        name: site.name.clone(),
        folder: Some(site.folder.clone()),
        cases_folder: site.folder.clone(),
        settings,
        solutions: Vec::new(),
        helpers: Helpers::default(),
        cases: Vec::new(),
        scoring: None,
        rules: JudgingRules::default(),
    };
    let mut loader = Loader { project, site, problem, package: Package::default(), obstacle: None };
    match find::polygon_file(&site.folder) {
        Some(file) if find::kattis_file(&site.folder).is_none() => polygon::load(&mut loader, &file)?,
        _ => kattis::load(&mut loader)?,
    }
    let Loader { mut problem, mut package, obstacle, .. } = loader;
    if let Some(reason) = obstacle {
        let skip = |solution: Solution| Skipped {
            label: solution.label().to_owned(),
            reason: reason.clone(),
            role: Role::Submission,
        };
        package.skipped.extend(problem.solutions.drain(..).map(skip));
        problem.cases.clear();
        package.self_tests.clear();
    }
    if flags.time_limit.is_some() {
        package.timing.derivation = None;
    }
    apply_flags(&mut problem, flags)?;
    Ok((problem, package))
}

/// Flags win over the package, also over what it sets for each case.
fn apply_flags(problem: &mut Problem, flags: &Overrides) -> Result<()> {
    let over = |settings: Settings| {
        let compare = flags.compare.or(Some(settings.comparison.mode));
        settings.resolve(&Overrides { compare, ..*flags })
    };
    if flags.compare.is_some() || flags.tolerance.is_some() {
        for options in problem.cases.iter_mut().filter_map(|case| case.options.as_mut()) {
            if let Some(comparison) = &mut Arc::make_mut(options).comparison {
                let mut settings = Settings::default();
                settings.comparison = *comparison;
                *comparison = over(settings)?.comparison;
            }
        }
    }
    problem.settings = over(problem.settings.clone())?;
    Ok(())
}

impl Loader<'_> {
    /// A file of the package as users see it.
    fn label(&self, path: &Path) -> String {
        let inside = path.strip_prefix(&self.site.folder).unwrap_or(path);
        let label = self.project.label(&paths::absolute(&self.site.shown, inside));
        if label.is_empty() { ".".into() } else { label }
    }

    fn note(&mut self, path: &Path, text: &str) {
        let note = format!("{}: {text}", self.label(path));
        if !self.package.notes.contains(&note) {
            self.package.notes.push(note);
        }
    }

    fn skip(&mut self, path: &Path, role: Role, reason: &str) {
        self.package.skipped.push(Skipped { label: self.label(path), reason: reason.to_owned(), role });
    }

    /// A checker or an interactor. Without it, no submission can be judged.
    fn judge_program(&mut self, path: &Path, program: Result<Source>) -> Option<Source> {
        let stop = |reason: &anyhow::Error| {
            self.skip(path, Role::Judge, &reason.to_string());
            self.obstacle = Some(format!("{} cannot judge it here", paths::file_name(path)));
        };
        program.inspect_err(stop).ok()
    }

    fn add_validator(&mut self, path: &Path, program: Result<Source>) {
        match program {
            Ok(source) => self.problem.helpers.validators.push(source),
            Err(reason) => self.skip(path, Role::InputValidator, &reason.to_string()),
        }
    }

    fn add_submission(&mut self, path: &Path, program: Result<Source>, expectation: Expectation) {
        match program {
            Ok(source) => {
                self.problem.solutions.push(Solution { origin: Origin::Source(source), expectation })
            }
            Err(reason) => self.skip(path, Role::Submission, &reason.to_string()),
        }
    }

    /// What lies directly in `folder`, in order, less what is hidden or litter. A missing folder holds nothing.
    fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        find::entries(folder).map_err(|cause| anyhow!("{}: {cause}", self.label(folder)))
    }
}
