//! One case from start to verdict. Every command judges through here.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::fault::is_doubtful;
use super::{CaseResult, Entrant, Excerpt, Worker, batch, interactive};
use crate::build::{DRIVER_FAULT_EXIT, DRIVER_FAULT_PREFIX};
use crate::process::{End, Execution, Launcher, Limits};
use crate::support::clean::{Cleaned, is_clean};
use crate::support::files::explain;
use crate::support::paths;
use crate::support::verdict::Verdict;
use crate::workspace::{Case, expected_path_for};

/// A case with its files opened, and cleaned where the settings ask for that.
pub(super) struct Trial<'a> {
    pub entrant: &'a Entrant<'a>,
    pub case: &'a Case,
    pub input: &'a Path,
    pub limits: Limits,
}

/// What one run came to, and the solution's own execution.
pub(super) type Attempt = (CaseResult, Execution);

impl Worker {
    pub fn judge(&mut self, entrant: &Entrant, case: &Case) -> CaseResult {
        if case.expected.is_none() && entrant.problem.settings.expected_files {
            let wanted = paths::file_name(&expected_path_for(&entrant.problem.cases_folder, &case.input));
            let message = format!(
                "{} has no expected file; add {wanted}, or let `judge bless` write it",
                shown(entrant, &case.input)
            );
            return CaseResult { name: case.name.clone(), ..CaseResult::new(Verdict::Je, &message) };
        }
        self.settle(entrant, case, None)
    }

    /// Runs a solution on `input` and keeps its cleaned answer at `output`. AC says only that the run was sound.
    pub fn record(&mut self, entrant: &Entrant, input: &Path, output: &Path) -> CaseResult {
        self.settle(entrant, &Case::new(paths::stem(input), input.to_owned(), None), Some(output))
    }

    fn settle(&mut self, entrant: &Entrant, case: &Case, record: Option<&Path>) -> CaseResult {
        let floor = self.floor.clone();
        let shared = floor.read().unwrap_or_else(PoisonError::into_inner);
        let mut outcome = self.attempt(entrant, case, record);
        drop(shared);
        if matches!(outcome, Ok((_, true))) {
            let _alone = floor.write().unwrap_or_else(PoisonError::into_inner);
            outcome = self.attempt(entrant, case, record);
        }
        let result =
            outcome.map_or_else(|error| CaseResult::new(Verdict::Je, &explain(&error)), |(result, _)| result);
        CaseResult { name: case.name.clone(), ..result }
    }

    /// Also returns whether the verdict is a TLE that other runs may have caused.
    fn attempt(
        &mut self,
        entrant: &Entrant,
        case: &Case,
        record: Option<&Path>,
    ) -> io::Result<(CaseResult, bool)> {
        let (stdin, copy) = open_clean(self.launcher()?, entrant, &case.input, "input")?;
        let expected = case.expected.as_deref().map(|path| open(entrant, path)).transpose()?;
        let limits = entrant
            .limits_for(expected.as_ref().map_or(Ok(0), |file| file.metadata().map(|file| file.len()))?);
        let trial = Trial { entrant, case, input: copy.as_deref().unwrap_or(&case.input), limits };
        let (result, execution) = match (record, &entrant.interactor) {
            (Some(output), _) => batch::record(self.launcher()?, &trial, stdin, output)?,
            (None, Some(interactor)) => interactive::judge(self, &trial, interactor)?,
            (None, None) => batch::judge(self, &trial, stdin, expected)?,
        };
        let doubtful = result.verdict == Verdict::Tle && is_doubtful(&execution, &limits);
        let mut result = driver_fault(entrant, &execution).unwrap_or(result).measured(&execution);
        if result.verdict.is_failure() {
            explain_failure(&mut result, &trial, &execution);
        }
        Ok((result, doubtful))
    }
}

/// A function's driver could not make the call, which says nothing about the function.
fn driver_fault(entrant: &Entrant, execution: &Execution) -> Option<CaseResult> {
    if entrant.problem.settings.function.is_none() || execution.end != End::Exited(DRIVER_FAULT_EXIT) {
        return None;
    }
    let stderr = execution.stderr.text();
    Some(CaseResult::new(Verdict::Je, stderr.trim_end().lines().last()?.split_once(DRIVER_FAULT_PREFIX)?.1))
}

fn explain_failure(result: &mut CaseResult, trial: &Trial, execution: &Execution) {
    let unchecked =
        trial.entrant.built.as_ref().is_some_and(|built| built.language.family.is_native() && !built.checked);
    let worth_checking = unchecked && matches!(result.verdict, Verdict::Wa | Verdict::Re);
    let detail = result.detail_mut();
    detail.excerpts.splice(..0, Excerpt::start_of_file("input", trial.input));
    detail.excerpts.extend(Excerpt::end_of("stderr", &execution.stderr));
    if worth_checking && detail.hints.is_empty() {
        detail.hints.push("--checked runs it with checks for overflow and bad memory access".into());
    }
}

/// A case's file as messages name it.
pub(super) fn shown(entrant: &Entrant, path: &Path) -> String {
    let problem = entrant.problem;
    let depth = problem.name.split('/').count();
    let top = problem.cases_folder.ancestors().nth(depth).filter(|top| paths::file_name(top) == "cases");
    paths::label(paths::parent(top.unwrap_or(&problem.cases_folder)), path)
}

fn unreadable(entrant: &Entrant, path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("{}: cannot be read: {}", shown(entrant, path), explain(error)))
}

fn open(entrant: &Entrant, path: &Path) -> io::Result<File> {
    File::open(path).map_err(|error| unreadable(entrant, path, &error))
}

/// Opens a case's file as programs are to see it. Where that takes a cleaned copy, also returns its path.
pub(super) fn open_clean(
    launcher: &Launcher,
    entrant: &Entrant,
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
            shown(entrant, path),
            explain(&error)
        ))
    })?;
    Ok((File::open(&copy)?, Some(copy)))
}
