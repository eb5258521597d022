//! Trying a checker or an interactor on nonsense before one of its passes counts.
//!
//! Its words cannot tell a working helper from one that accepts everything, but this can. Only AC for the nonsense
//! counts against it. A crash does not, since most plain scripts crash on a word where a number is due.

use std::time::Duration;
use std::{env, fs, io};

use process::{Limits, Program};

use super::case_run::missing_expected;
use super::{BuiltSolution, Worker, feedback};
use crate::config::Mode;
use crate::model::{Case, CaseResult, Checked};
use crate::support::files::describe_io_error;
use crate::support::locks::lock;
use crate::verdict::Verdict;

/// It has only words, since any number may be the right answer.
const NONSENSE: &str = "Nonsense! These words answer nothing.\n";
/// Enough to keep most dialogues going until the interactor decides.
const LINES: usize = 50;
/// One case may truly accept anything, so this many are tried.
const MOST_CASES: usize = 3;
/// An interactor that never notices the end of its input should not cost its whole limit.
const INTERACTOR_TIME: Duration = Duration::from_secs(2);
/// With this argument the judge itself is the solution that talks nonsense.
const ARGUMENT: &str = "--internal-nonsense";

/// Returns what to print, if the judge was started to talk nonsense.
pub fn nonsense_if_asked() -> Option<String> {
    env::args_os().nth(1).is_some_and(|word| word == ARGUMENT).then(|| NONSENSE.repeat(LINES))
}

impl Worker {
    /// Returns `result`, unless it rests on helpers that accept anything. A package has tests of its own.
    pub(super) fn unless_nonsense_passes(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        result: CaseResult,
    ) -> CaseResult {
        let problem = solution.problem;
        let Some(helper) = solution.checkers.first().or(solution.interactor.as_ref()) else { return result };
        // An interactor that accepts at once leaves the solution to crash or spin at the end of its input.
        let may_be_deserted =
            solution.interactor.is_some() && matches!(result.verdict, Verdict::Re | Verdict::Tle);
        if !(result.verdict == Verdict::Ac || may_be_deserted) || problem.package.shown_at.is_some() {
            return result;
        }
        let mut known = lock(&solution.trial.0);
        if known.is_none() {
            match self.refuses_nonsense(solution, case) {
                Ok(_) if self.cancel.is_set() => return CaseResult::default(),
                Ok(refuses) => *known = Some(refuses),
                Err(error) => return CaseResult::judge_error(&describe_io_error(&error)),
            }
        }
        if *known == Some(true) {
            result
        } else if problem.settings.comparison.mode == Mode::None {
            CaseResult { checked: Checked(false), ..result }
        } else {
            let message = format!("{} also accepts nonsense, so it cannot judge", helper.label);
            CaseResult { shown: result.shown, ..CaseResult::judge_error(&message) }
                .with_hint(&format!("it accepted lines of `{}`; make it reject those", NONSENSE.trim()))
                .with_hint(r#"if any output will do, set compare = "none""#)
        }
    }

    /// Takes the problem's first cases, so that the answer does not depend on which case passed first.
    fn refuses_nonsense(&mut self, solution: &BuiltSolution, passed: &Case) -> io::Result<bool> {
        let mut cases = Vec::new();
        for case in &solution.problem.cases {
            if cases.len() < MOST_CASES
                && case.generated.is_none()
                && missing_expected(solution, case).is_none()
            {
                cases.push(case);
            }
        }
        if cases.is_empty() {
            cases.push(passed);
        }
        for case in cases {
            if !self.accepts_nonsense(solution, case)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn accepts_nonsense(&mut self, solution: &BuiltSolution, case: &Case) -> io::Result<bool> {
        let Some(interactor) = &solution.interactor else {
            let output = self.launcher()?.temp_path("nonsense");
            let _ = fs::remove_file(&output);
            fs::write(&output, NONSENSE.repeat(LINES))?;
            let is_accepted = self.judge_output(solution, case, &output).verdict == Verdict::Ac;
            // A checker that asks for another pass has not decided yet.
            return Ok(is_accepted && feedback::take_next_input(self.launcher()?)?.is_none());
        };
        let limits = Limits { cpu: interactor.limits.cpu.min(INTERACTOR_TIME), ..interactor.limits };
        let mut interactor = interactor.clone();
        interactor.limits = limits;
        let talker = BuiltSolution {
            program: Program::new(vec![env::current_exe()?.into(), ARGUMENT.into()]),
            limits,
            built: None,
            interactor: Some(interactor),
            ..solution.clone()
        };
        Ok(self.run_until_undisturbed(&talker, case, None)?.result.verdict == Verdict::Ac)
    }
}
