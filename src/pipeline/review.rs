//! Marks the students who probably failed on form, so that the teacher can look at their work.

use crate::language::crash::{Sign, shows};
use crate::model::{CaseResult, Cause, SolutionResult};
use crate::support::text::{clip, printable};
use crate::verdict::Verdict;

pub fn mark_failures_of_form(results: &mut [SolutionResult]) {
    for result in results.iter_mut().filter(|result| result.submission.is_some() && !result.as_expected) {
        let of_form = fault_of_form(result).map(|fault| format!("it probably failed on form: {fault}"));
        let reasons = [of_form.or(result.doubt_of_problem.take()), result.review.take()];
        result.review = reasons.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"));
    }
}

fn fault_of_form(result: &SolutionResult) -> Option<String> {
    if result.verdict == Verdict::Ce {
        return missing_library(result.message.as_ref()?);
    }
    result.cases.iter().find_map(fault_in_case)
}

fn fault_in_case(case: &CaseResult) -> Option<String> {
    if let Some(Cause::Crash(crash)) = &case.cause
        && let Some(fault) = crash.reason.as_deref().and_then(missing_library)
    {
        return Some(fault);
    }
    case.detail.as_ref()?.fault_of_form.clone()
}

/// `words` are those of a compiler or a runtime.
fn missing_library(words: &str) -> Option<String> {
    let line = words.lines().find(|line| shows(line, Sign::MissingLibrary))?;
    Some(format!("it needs a package or a file that is not here ({})", clip(&printable(line.trim()), 200)))
}
