//! A second run of a case that passed, after the case before it and in the same process, as on LeetCode.
//!
//! There a global or a static field outlives a case. The driver gets both inputs, and answers only the last.

use std::fs::{self, File};
use std::io::{self, Write};
use std::time::Duration;

use process::Limits;

use super::case_run::open_clean;
use super::{BuiltSolution, Worker, function};
use crate::model::{Case, CaseResult};
use crate::support::units::MIB;
use crate::verdict::Verdict;

/// The line by which drivers tell two cases apart. It is no JSON value.
const SEPARATOR: &str = "\n---\n";
/// State that leaks nearly always shows at once, so only a problem's first small cases get the extra run.
const MOST_CASES: usize = 10;
const LARGEST_INPUT: u64 = MIB;
const LONGEST_RUN: Duration = Duration::from_secs(2);

impl Worker {
    /// Returns `result`, unless the case passes only in a process of its own.
    pub(super) fn in_shared_process(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        result: CaseResult,
    ) -> CaseResult {
        let Some(earlier) = earlier_case(solution, case).filter(|_| result.verdict == Verdict::Ac) else {
            return result;
        };
        let Ok(Some(mut failure)) = self.failure_after(solution, earlier, case) else { return result };
        explain_separator(&mut failure);
        let message =
            format!("after case {}: {}", earlier.name, failure.message.as_deref().unwrap_or_default());
        let hint = format!(
            "it passes alone, but {} runs all cases in one process; reset each global or static variable for each call",
            solution.problem.settings.site().name
        );
        // It has no cause, since the runs that explain a cause would pass.
        CaseResult { message: Some(message), cause: None, ..failure }.with_hint(&hint)
    }

    fn failure_after(
        &mut self,
        solution: &BuiltSolution,
        earlier: &Case,
        case: &Case,
    ) -> io::Result<Option<CaseResult>> {
        let launcher = self.launcher()?;
        let input = launcher.temp_path("two-cases");
        let _ = fs::remove_file(&input);
        let mut both = File::create_new(&input)?;
        for (path, after) in [(&earlier.input, SEPARATOR), (&case.input, "")] {
            let cleaned = open_clean(launcher, solution, path, "input")?;
            let (mut arguments, _) =
                function::as_json(launcher, solution, path, &cleaned.0)?.unwrap_or(cleaned);
            io::copy(&mut arguments, &mut both)?;
            both.write_all(after.as_bytes())?;
        }
        drop(both);

        let cpu = solution.limits.cpu.min(LONGEST_RUN);
        let hurried = BuiltSolution { limits: Limits { cpu, ..solution.limits }, ..solution.clone() };
        let result = self.run_until_undisturbed(&hurried, &Case { input, ..case.clone() }, None)?.result;
        if !matches!(result.verdict, Verdict::Wa | Verdict::Re) {
            return Ok(None);
        }
        // The earlier case may be the one that fails.
        let passes_alone = self.run_until_undisturbed(&hurried, earlier, None)?.result.verdict == Verdict::Ac;
        Ok(passes_alone.then_some(result))
    }
}

/// The input of the failure holds both cases. The line between them is in neither of the user's files.
fn explain_separator(failure: &mut CaseResult) {
    let Some(input) = failure.detail_mut().excerpts.first_mut() else { return };
    let Some(at) = input.lines.iter().position(|line| line == SEPARATOR.trim()) else { return };
    input.lines[at] = "(then, in the same process)".into();
    input.lines.retain(|line| !line.is_empty());
}

/// Returns `None` if the case needs no second run.
fn earlier_case<'a>(solution: &BuiltSolution<'a>, case: &Case) -> Option<&'a Case> {
    let problem = solution.problem;
    let is_due = problem.settings.site().shares_process
        && problem.settings.function.is_some()
        && solution.checkers.is_empty()
        && solution.built.as_ref()?.language.definition.driver.is_some();
    if !is_due {
        return None;
    }
    let position = problem.cases.iter().take(MOST_CASES).position(|other| other.input == case.input)?;
    let earlier = &problem.cases[position.checked_sub(1)?];
    (is_small(earlier) && is_small(case)).then_some(earlier)
}

fn is_small(case: &Case) -> bool {
    case.generated.is_none() && case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_INPUT)
}
