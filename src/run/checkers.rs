//! Judging a saved output by the problem's checkers.

use std::io;
use std::path::Path;

use process::Launcher;

use super::case_run::{CaseRun, HelperFiles};
use super::protocol::CheckerFiles;
use super::{excerpts, feedback};
use crate::model::CaseResult;
use crate::verdict::Verdict;

/// Asks each checker about the file `output`, until one does not accept.
pub fn ask(launcher: &mut Launcher, run: &CaseRun, output: &Path) -> io::Result<CaseResult> {
    if run.solution.problem.is_unchecked() {
        return Ok(CaseResult::passed(""));
    }
    let mut result =
        CaseResult::judge_error("there is no expected file and no checker, so the output cannot be judged");
    for checker in &run.solution.checkers {
        let HelperFiles { input, answer } = run.helper_files(launcher)?;
        let feedback = feedback::folder(launcher, run)?;
        let files = CheckerFiles {
            input: &input,
            output,
            answer: &answer,
            feedback: &feedback,
            flags: run.checker_args(),
        };
        let judged =
            feedback::result_of(checker.check(launcher, &files)?, run, &feedback, checker, "checker");
        result = CaseResult { said: feedback::said(run, &feedback), ..judged };
        if result.verdict != Verdict::Ac {
            let expected =
                run.case.expected.as_ref().and_then(|_| excerpts::start_of_file("expected", &answer));
            return Ok(result.with_excerpt(excerpts::start_of_file("output", output)).with_excerpt(expected));
        }
    }
    Ok(result)
}
