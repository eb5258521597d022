//! Keeping what a solution prints as one more right answer to a case.

use std::fs::{self, File};

use super::Creation;
use crate::formats::free_accepted_path;
use crate::model::{Case, CaseResult, Cause};
use crate::run::{BuiltSolution, Worker};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

pub enum Acceptance {
    /// The file that holds the answer, as users see it, and how the answer differs from the expected one.
    Kept { file: String, difference: Box<CaseResult> },
    /// The output passes already.
    Known,
}

/// Runs the solution once. The case's own expected file stays as it is.
pub fn accept(worker: &mut Worker, solution: &BuiltSolution, case: &Case) -> Result<Acceptance> {
    let problem = solution.problem;
    if let Some(helper) = solution.checkers.first().or(solution.interactor.as_ref()) {
        let cause = format!("{} decides which answers are right", helper.label);
        return Err(Error::new(cause).advice("change it if it refuses a right answer"));
    }
    let Some(file) = free_accepted_path(problem, case) else {
        let cause = "only a case with an expected file of its own can have more answers";
        return Err(Error::new(cause).advice("`judge bless` writes the first answer"));
    };
    let output = worker.launcher().map_err(|error| Error::system(&error))?.temp_path("to-accept");
    let run = worker.record(solution, &case.input, &output);
    if run.verdict != Verdict::Ac {
        return Err(Error::new(format!(
            "the run gave no answer to keep: {} ({})",
            run.verdict,
            run.in_full()
        )));
    }
    let judged = worker.judge_output(solution, case, &output);
    if judged.verdict == Verdict::Ac {
        return Ok(Acceptance::Known);
    } else if !matches!(judged.cause, Some(Cause::Mismatch | Cause::UnknownAnswer)) {
        return Err(Error::new(judged.in_full()));
    }
    if fs::metadata(&output).is_ok_and(|file| file.len() == 0) {
        return Err(Error::new("the solution prints nothing").advice("make it print its answer first"));
    }
    let mut creation = Creation::new(&problem.project.root);
    creation.file(&file, File::open(&output).map_err(|error| Error::system(&error))?)?;
    Ok(Acceptance::Kept { file: creation.keep().concat(), difference: Box::new(judged) })
}
