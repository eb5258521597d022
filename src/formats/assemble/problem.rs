//! Reads a problem's settings, and joins its programs and cases under them.

use std::sync::Arc;

use super::expectations::attach_expectations;
use super::generated::add_generated;
use super::grader::attach_graders;
use super::modules::ProblemModules;
use super::parts::{ProblemParts, is_short_generator};
use super::{subtasks, unused};
use crate::config::{Flags, Mode, Protocol, Settings};
use crate::formats::file_kinds::is_source;
use crate::formats::project::source;
use crate::formats::tools::atcoder_cli;
use crate::model::{Helpers, Origin, Problem, Project, Solution, Source};
use crate::support::error::{At, Error, Result};

/// Adds all that is wrong with the problem to `errors`. Returns `None` if its verdicts could not be trusted.
pub fn assemble(
    project: &Arc<Project>,
    parts: ProblemParts,
    flags: &Flags,
    errors: &mut Vec<Error>,
) -> Option<Problem> {
    match try_assemble(project, parts, flags, errors) {
        Ok(problem) => Some(problem),
        Err(error) => {
            errors.push(error);
            None
        }
    }
}

fn try_assemble(
    project: &Arc<Project>,
    mut parts: ProblemParts,
    flags: &Flags,
    errors: &mut Vec<Error>,
) -> Result<Problem> {
    let cases = std::mem::take(&mut parts.cases);
    let place = match &parts.own_settings {
        Some(file) => project.label(file),
        None => parts.label.clone(),
    };
    if let Some(id) = &flags.lang {
        project
            .config
            .languages
            .by_id(id)
            .map_err(|advice| Error::new("no such language").at(format!("--lang {id}")).advice(advice))?;
    }
    let settings = read_settings(project, &parts)?.resolve(flags).at(&place)?;
    let mut problem = Problem::new(project, &parts.name, parts.cases_folder.clone(), settings);
    problem.folder.clone_from(&parts.folder);

    drop_other_generators(&mut parts, &problem);
    let modules = ProblemModules::of(&parts);
    problem.helpers = helpers(&problem, &parts, &modules)?;
    check_fit(&problem.settings, &problem.helpers, flags).at(&place)?;
    for path in &parts.solutions {
        let source = source(project, path, &problem.settings, modules.seen_by(path))?;
        problem.solutions.push(Solution::new(Origin::Source(source)));
    }
    attach_graders(&mut problem, &modules.shared).at(&place)?;

    problem.notes.extend(cases.note(&project.root));
    problem.cases = cases.cases;
    errors.extend(cases.errors);
    errors.extend(unused::modules_with_cases(project, &parts));
    match unused::misplaced_helpers(project, &parts) {
        Some(error) if parts.checks_groups && flags.checker.is_none() => problem.unused.push(error),
        other => problem.notes.extend(other.map(|error| error.to_string())),
    }
    if parts.generates_cases {
        add_generated(&mut problem, &modules.shared)?;
    }

    let mut group_errors = subtasks::attach_scoring(&mut problem);
    errors.extend(attach_expectations(&mut problem, parts.approaches_in.as_deref(), &mut group_errors));
    if parts.checks_groups {
        errors.extend(group_errors);
    }
    Ok(problem)
}

fn read_settings(project: &Project, parts: &ProblemParts) -> Result<Settings> {
    let mut settings = parts.base_settings.clone();
    for file in parts.shared_settings.iter().chain(&parts.own_settings) {
        settings.apply_file(file, &project.label(file), &project.config.languages)?;
    }
    if settings.url.is_none() {
        settings.url = parts.solutions.first().and_then(|source| atcoder_cli::task_url(source));
    }
    if parts.own_settings.is_none() {
        settings.mark_inherited();
    }
    Ok(settings)
}

/// `gen.*` is not the generator if there is a `generator.*`, or if `[[generate]]` gives it arguments of its own.
fn drop_other_generators(parts: &mut ProblemParts, problem: &Problem) {
    let has_long_name =
        parts.helpers.iter().any(|(role, file)| *role == "generator" && !is_short_generator(file));
    let mut programs = problem.settings.generate.iter().filter_map(|entry| entry.run.first());
    let is_run_otherwise = programs.any(|program| is_short_generator(program.as_ref()));
    parts.helpers.retain(|(_, file)| {
        !is_short_generator(file)
            || (is_source(&problem.project, file) && !has_long_name && !is_run_otherwise)
    });
}

fn helpers(problem: &Problem, parts: &ProblemParts, modules: &ProblemModules) -> Result<Helpers> {
    Ok(Helpers {
        brute: helper("brute", problem, parts, modules)?,
        checkers: Vec::from_iter(helper("checker", problem, parts, modules)?),
        interactor: helper("interactor", problem, parts, modules)?,
        generator: helper("generator", problem, parts, modules)?,
        validators: Vec::from_iter(helper("validator", problem, parts, modules)?),
        graders: Vec::new(),
        spec: parts.spec.clone(),
    })
}

/// Returns the helper in this role, if there is one. Two are an error.
fn helper(
    role: &str,
    problem: &Problem,
    parts: &ProblemParts,
    modules: &ProblemModules,
) -> Result<Option<Source>> {
    let project = &problem.project;
    let mut files = parts.helpers.iter().filter(|(own_role, _)| *own_role == role);
    let Some((_, first)) = files.next() else { return Ok(None) };
    if let Some((_, second)) = files.next() {
        let cause = format!("{} and {} are both the {role}", project.label(first), project.label(second));
        return Err(Error::new(cause).advice("keep one"));
    }
    source(project, first, &problem.settings, modules.seen_by(first)).map(Some)
}

/// Checks that the settings and the helpers can work together.
fn check_fit(settings: &Settings, helpers: &Helpers, flags: &Flags) -> Result<()> {
    let has_checker = !helpers.checkers.is_empty() || flags.checker.is_some();
    let has_interactor = helpers.interactor.is_some() || flags.interactor.is_some();
    let compares = settings.comparison.mode != Mode::None;
    if compares && !settings.expected_files && !has_checker && !has_interactor {
        let cause = "with expected_files = false, nothing decides whether an output is right";
        return Err(Error::new(cause).advice("add a checker.* or an interactor.*"));
    }
    let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
    if has_interactor && (settings.function.is_some() || uses_files) {
        let cause = "an interactor talks over stdin and stdout";
        return Err(Error::new(cause).advice("remove function, input_file and output_file"));
    }
    let interactor_decides = matches!(settings.protocol, Protocol::Kattis | Protocol::Cms);
    if interactor_decides && has_interactor && has_checker {
        let cause = "under this protocol the interactor alone decides, so the checker would never run";
        return Err(Error::new(cause).advice("remove it"));
    }
    Ok(())
}
