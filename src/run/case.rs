//! One case from start to verdict. Every command judges through here.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::fault::is_doubtful;
use super::{BuiltSolution, Worker, batch, excerpts, feedback, interactive};
use crate::build::{DRIVER_FAULT_EXIT, DRIVER_FAULT_PREFIX};
use crate::formats::expected_path_for;
use crate::model::{Case, CaseResult, Problem};
use crate::process::{End, Execution, Launcher, Limits};
use crate::support::clean::{Cleaned, is_clean};
use crate::support::files::explain;
use crate::support::paths;
use crate::support::units::millis;
use crate::support::verdict::Verdict;

/// A case with its files opened, and cleaned where the settings ask for that.
pub(super) struct CaseRun<'a> {
    pub entrant: &'a BuiltSolution<'a>,
    pub case: &'a Case,
    pub input: &'a Path,
    pub limits: Limits,
    /// From 1. Only a multi-pass problem has more.
    pub pass: u32,
}

impl CaseRun<'_> {
    pub fn args(&self) -> &[OsString] {
        self.case.options.as_ref().map_or(&[], |options| &options.args)
    }

    pub fn checker_args(&self) -> &[OsString] {
        self.case.options.as_ref().map_or(&[], |options| &options.checker_args)
    }

    /// For the solution's working folder.
    pub fn files(&self) -> Vec<(&str, &Path)> {
        self.case
            .options
            .iter()
            .flat_map(|options| &options.files)
            .map(|(name, path)| (name.as_str(), path.as_path()))
            .collect()
    }
}

/// What one run came to, and the solution's own execution.
pub(super) type RunOutcome = (CaseResult, Execution);

impl Worker {
    pub fn judge(&mut self, entrant: &BuiltSolution, case: &Case) -> CaseResult {
        if case.expected.is_none() && entrant.problem.settings.expected_files {
            let wanted = paths::file_name(&expected_path_for(&entrant.problem.cases_folder, &case.input));
            let otherwise = match entrant.interactor.is_some() || !entrant.checkers.is_empty() {
                true => "set expected_files = false if none is needed",
                false => "let `judge bless` write it",
            };
            let message = format!(
                "{} has no expected file; add {wanted}, or {otherwise}",
                shown(entrant.problem, &case.input)
            );
            return CaseResult { name: case.name.clone(), ..CaseResult::judge_error(&message) };
        }
        self.settle(entrant, case, None)
    }

    /// Runs a solution on `input` and keeps its cleaned answer at `output`. AC says only that the run was sound.
    pub fn record(&mut self, entrant: &BuiltSolution, input: &Path, output: &Path) -> CaseResult {
        self.settle(entrant, &Case::new(paths::stem(input), input.to_owned(), None), Some(output))
    }

    /// Judges the file `output` as if a solution had printed it.
    pub(super) fn judge_output(&mut self, entrant: &BuiltSolution, case: &Case, output: &Path) -> CaseResult {
        let trial = CaseRun { entrant, case, input: &case.input, limits: entrant.limits, pass: 1 };
        let judged = self.launcher_and_buffers().and_then(|(launcher, buffers)| match &case.expected {
            Some(expected) if entrant.checkers.is_empty() => Ok(batch::compared(
                &trial,
                &mut open(entrant, expected)?,
                &mut open(entrant, output)?,
                buffers,
            )),
            _ => batch::checked(launcher, &trial, output),
        });
        judged.unwrap_or_else(|error| CaseResult::judge_error(&explain(&error)))
    }

    fn settle(&mut self, entrant: &BuiltSolution, case: &Case, record: Option<&Path>) -> CaseResult {
        let floor = self.floor.clone();
        let shared = floor.read().unwrap_or_else(PoisonError::into_inner);
        let mut outcome = self.attempt(entrant, case, record);
        drop(shared);
        if matches!(outcome, Ok((_, true))) {
            let _alone = floor.write().unwrap_or_else(PoisonError::into_inner);
            outcome = self.attempt(entrant, case, record);
        }
        let result =
            outcome.map_or_else(|error| CaseResult::judge_error(&explain(&error)), |(result, _)| result);
        CaseResult { name: case.name.clone(), ..result }
    }

    /// Also returns whether the verdict is a TLE that other runs may have caused.
    fn attempt(
        &mut self,
        entrant: &BuiltSolution,
        case: &Case,
        record: Option<&Path>,
    ) -> io::Result<(CaseResult, bool)> {
        let (mut result, mut doubtful) = self.pass(entrant, case, &case.input, 1, record)?;
        let Some(most) = entrant.problem.rules.passes else { return Ok((result, doubtful)) };
        let input = self.launcher()?.temp_path("input");
        for pass in 2..=most {
            let [first, second] = self.both_launchers()?;
            let validators = if entrant.interactor.is_some() { second } else { first };
            if result.verdict != Verdict::Ac || !feedback::take_next_input(validators, &input)? {
                break;
            }
            let earlier = result;
            (result, doubtful) = self.pass(entrant, case, &input, pass, record)?;
            result = result.after(&earlier, pass);
        }
        Ok((result, doubtful))
    }

    /// One run of the solution.
    fn pass(
        &mut self,
        entrant: &BuiltSolution,
        case: &Case,
        input: &Path,
        pass: u32,
        record: Option<&Path>,
    ) -> io::Result<(CaseResult, bool)> {
        let (stdin, copy) = open_clean(self.launcher()?, entrant, input, "input")?;
        let expected = case.expected.as_deref().map(|path| open(entrant, path)).transpose()?;
        let limits = entrant
            .limits_for(expected.as_ref().map_or(Ok(0), |file| file.metadata().map(|file| file.len()))?);
        let trial = CaseRun { entrant, case, input: copy.as_deref().unwrap_or(input), limits, pass };
        let (result, execution) = match (record, &entrant.interactor) {
            (Some(output), _) => batch::record(self.launcher()?, &trial, stdin, output)?,
            (None, Some(interactor)) => interactive::judge(self, &trial, interactor)?,
            (None, None) => batch::judge(self, &trial, stdin, expected)?,
        };
        let doubtful = result.verdict == Verdict::Tle && is_doubtful(&execution, &limits);
        let mut result = CaseResult {
            cpu_ms: millis(execution.cpu),
            wall_ms: millis(execution.wall),
            memory_kib: execution.memory_kib,
            ..driver_fault(entrant, &execution).unwrap_or(result)
        };
        if result.verdict.is_failure() {
            explain_failure(&mut result, &trial, &execution);
        }
        Ok((result, doubtful))
    }
}

/// A function's driver could not make the call, which says nothing about the function.
fn driver_fault(entrant: &BuiltSolution, execution: &Execution) -> Option<CaseResult> {
    if entrant.problem.settings.function.is_none() || execution.end != End::Exited(DRIVER_FAULT_EXIT) {
        return None;
    }
    let stderr = execution.stderr.text();
    Some(CaseResult::judge_error(stderr.trim_end().lines().last()?.split_once(DRIVER_FAULT_PREFIX)?.1))
}

fn explain_failure(result: &mut CaseResult, trial: &CaseRun, execution: &Execution) {
    let unchecked =
        trial.entrant.built.as_ref().is_some_and(|built| built.language.family.is_native() && !built.checked);
    let worth_checking = unchecked && matches!(result.verdict, Verdict::Wa | Verdict::Re);
    let garbled =
        result.verdict == Verdict::Wa && trial.entrant.built.as_ref().is_some_and(|built| built.is_garbled);
    let detail = result.detail_mut();
    detail.excerpts.splice(..0, excerpts::start_of_file("input", trial.input));
    detail.excerpts.extend(excerpts::end_of("stderr", &execution.stderr));
    if worth_checking && detail.hints.is_empty() {
        detail.hints.push("--checked runs it with checks for overflow and bad memory access".into());
    }
    if garbled {
        detail
            .hints
            .push("the source is not UTF-8; if its strings are not all ASCII, save it as UTF-8".into());
    }
}

/// A case's file as messages name it.
pub(super) fn shown(problem: &Problem, path: &Path) -> String {
    let depth = problem.name.split('/').count();
    let top = problem.cases_folder.ancestors().nth(depth).filter(|top| paths::file_name(top) == "cases");
    paths::label(paths::parent(top.unwrap_or(&problem.cases_folder)), path)
}

fn unreadable(entrant: &BuiltSolution, path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: cannot be read: {}", shown(entrant.problem, path), explain(error)))
}

fn open(entrant: &BuiltSolution, path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| unreadable(entrant, path, &error))
}

/// Opens a case's file as programs are to see it. Where that takes a cleaned copy, also returns its path.
pub(super) fn open_clean(
    launcher: &Launcher,
    entrant: &BuiltSolution,
    path: &Path,
    name: &str,
) -> io::Result<(File, Option<PathBuf>)> {
    let mut file = open(entrant, path)?;
    if entrant.problem.settings.comparison.raw
        || is_clean(&mut file).map_err(|error| unreadable(entrant, path, &error))?
    {
        return Ok((file, None));
    }
    let copy = launcher.temp_path(name);
    let copied = File::create(&copy).and_then(|mut target| io::copy(&mut Cleaned::new(file), &mut target));
    copied.map_err(|error| {
        io::Error::other(format!(
            "{}: cannot be copied to the scratch folder: {}",
            shown(entrant.problem, path),
            explain(&error)
        ))
    })?;
    Ok((File::open(&copy)?, Some(copy)))
}
