//! Tries the spec and the reference on a problem's shortest cases, since a fault in either would mislead a search.

use std::fs;
use std::time::Duration;

use super::stats::SearchStats;
use super::target::{NamedSolution, StressTarget};
use crate::inputs::advice::give_inputs;
use crate::model::{Case, CaseResult, Problem};
use crate::run::Worker;
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

const MOST_CASES: usize = 8;
const MOST_BYTES: u64 = 4096;
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Returns the cases that cost next to nothing, shortest first.
pub fn samples(problem: &Problem) -> Vec<&Case> {
    let mut small = Vec::new();
    for case in &problem.cases {
        if let Ok(file) = fs::metadata(&case.input)
            && file.len() <= MOST_BYTES
        {
            small.push((file.len(), case));
        }
    }
    small.sort_by_key(|(bytes, _)| *bytes);
    small.into_iter().take(MOST_CASES).map(|(_, case)| case).collect()
}

/// Returns the first wrong answer on a case that has an expected file. It gives up at a case that takes too long.
pub fn wrong_answer(worker: &mut Worker, solution: &NamedSolution, cases: &[&Case]) -> Option<CaseResult> {
    first_failure(worker, solution, cases, |result| result.verdict == Verdict::Wa)
}

fn first_failure(
    worker: &mut Worker,
    solution: &NamedSolution,
    cases: &[&Case],
    is_failure: fn(&CaseResult) -> bool,
) -> Option<CaseResult> {
    let built = solution.with_time_limit(TIME_LIMIT).built;
    for case in cases.iter().filter(|case| case.expected.is_some()) {
        let result = worker.judge(&built, case);
        if is_failure(&result) {
            return Some(result);
        }
        if result.verdict == Verdict::Tle {
            break;
        }
    }
    None
}

/// A search takes the reference's crash for a sign of an illegal input, which a sample is not.
fn is_fault_of_reference(result: &CaseResult) -> bool {
    matches!(result.verdict, Verdict::Wa | Verdict::Re) && !result.is_out_of_stack()
}

/// Refuses a search that found nothing because it compared a program with itself.
pub fn require_other_reference(target: &StressTarget) -> Result<()> {
    match (&target.brute, &target.solutions[..]) {
        (Some(brute), [solution])
            if brute.label == solution.label && target.inputs.problem.helpers.checkers.is_empty() =>
        {
            let cause = format!("{} was compared with itself, so the search shows nothing", brute.label);
            Err(Error::new(cause).advice("give another program with --brute FILE"))
        }
        _ => Ok(()),
    }
}

/// Refuses a search that found nothing because it tried nothing new.
pub fn require_new_inputs(target: &StressTarget, stats: &SearchStats) -> Result<()> {
    let inputs = &target.inputs;
    if let Some(generator) = &inputs.generator
        && stats.few_different() == Some(1)
    {
        let cause = format!("{} made only 1 different input, so the search shows nothing", generator.label);
        return Err(Error::new(cause).advice("seed its random numbers with its first argument"));
    }
    let known: Vec<_> = samples(inputs.problem).iter().flat_map(|case| inputs.read(&case.input)).collect();
    if !stats.is_within(&known) {
        return Ok(());
    }
    let error = Error::new("every input that was compared is one of your cases, so the search shows nothing");
    Err(if stats.too_big > 0 {
        error.advice(format!("the reference gave no answer to the others; {}", stats.advice()))
    } else {
        error.advice(give_inputs(&target.guesses))
    })
}

/// A reference that is wrong or crashes on a valid sample is an error. An invalid sample only gives a warning to
/// show, since a spec may be narrowed on purpose.
pub fn check(worker: &mut Worker, target: &StressTarget) -> Result<Option<String>> {
    let mut valid = Vec::new();
    let mut first_fault = None;
    for case in samples(target.inputs.problem) {
        match target.inputs.why_invalid(worker, case)? {
            Some(fault) => first_fault = first_fault.or(Some(fault)),
            None => valid.push(case),
        }
    }
    if let Some(brute) = &target.brute
        && let Some(result) = first_failure(worker, brute, &valid, is_fault_of_reference)
    {
        let cause = format!(
            "the reference {} is wrong on case {}, so its answers cannot be trusted",
            brute.label, result.name
        );
        return Err(
            Error::new(cause).advice(format!("fix it, or that case's expected file\n{}", result.in_full()))
        );
    }
    Ok(first_fault.map(|fault| {
        format!("one of your cases is invalid, so inputs like it are never tried; if you do not want that, fix the rule that refuses {fault}")
    }))
}
