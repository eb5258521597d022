//! Turns an existing case into a failure that can be shrunk: one whose reference can answer it.

use std::time::{Duration, Instant};

use spec::{Cut, Input, Spec};

use crate::inputs::advice::add_brute;
use crate::inputs::stage;
use crate::model::Case;
use crate::run::Worker;
use crate::stress::target::{BRUTE_LIMIT, FailingInput, Reference, StagedInput, StressTarget};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

/// Returns `None` if every solution passes the case, whose cleaned input is `input`.
pub fn failure_on_case(
    worker: &mut Worker,
    target: &StressTarget,
    case: &Case,
    input: &[u8],
) -> Result<Option<FailingInput>> {
    let path = stage(worker, input)?;
    let mut staged = StagedInput { input, path: &path, answer: None };
    let Some(expected) = &case.expected else { return without_expected(worker, target, case, &mut staged) };
    let mut first_failure = None;
    let mut first_passing = None;
    for (index, solution) in target.solutions.iter().enumerate() {
        let result = solution.run(worker, &path, Some(expected))?;
        match staged.failure(index, result)? {
            Some(failure) => first_failure = first_failure.or(Some(failure)),
            None => first_passing = first_passing.or(Some(index)),
        }
    }
    let Some(failure) = first_failure else { return Ok(None) };
    let needs_no_answer = target.best_reference() == Reference::Nobody && is_self_judging(target);
    if failure.result.verdict != Verdict::Wa || needs_no_answer {
        return Ok(Some(failure));
    }
    against_a_reference(worker, target, &case.name, &mut staged, failure.solution_index, first_passing)
        .map(Some)
}

/// The expected file fits only the whole case, so a wrong answer must be shown again against a program: the brute
/// force, or else the solution `passing`.
fn against_a_reference(
    worker: &mut Worker,
    target: &StressTarget,
    case: &str,
    staged: &mut StagedInput,
    failing: usize,
    passing: Option<usize>,
) -> Result<FailingInput> {
    let label = target.solutions[failing].label;
    for reference in [Reference::Brute].into_iter().chain(passing.map(Reference::Solution)) {
        target.run_reference(worker, reference, BRUTE_LIMIT, staged)?;
        if staged.answer.is_some()
            && let Some(other) = target.program_of(reference)
        {
            let cause = format!("{label} fails case {case} but agrees with {} on it", other.label);
            let agrees = Error::new(cause).advice("both programs are wrong, or the expected file is wrong");
            return target.try_solution(worker, failing, staged)?.ok_or(agrees);
        }
    }
    let Some(brute) = &target.brute else {
        let cause = format!(
            "{label} gives a wrong answer on case {case}, but there is no reference to give the right answer for a smaller input"
        );
        return Err(Error::new(cause).advice(add_brute(target.inputs.problem)));
    };
    if let Some(failure) = failing_piece(worker, target, failing, staged.input)? {
        return Ok(failure);
    }
    let cause = format!(
        "case {case} is too big for {}, and {label} is right on the small pieces of it that were tried",
        brute.label
    );
    Err(Error::new(cause).advice("use `judge stress`, or add a solution that passes this case"))
}

fn is_self_judging(target: &StressTarget) -> bool {
    !target.inputs.problem.settings.expected_files
}

fn without_expected(
    worker: &mut Worker,
    target: &StressTarget,
    case: &Case,
    staged: &mut StagedInput,
) -> Result<Option<FailingInput>> {
    let reference_run = target.run_reference(worker, target.best_reference(), BRUTE_LIMIT, staged)?;
    let failure = target.try_all(worker, target.best_reference(), reference_run, staged)?;
    if failure.is_none() && staged.answer.is_none() && !is_self_judging(target) {
        let cause = format!(
            "no solution crashes on case {}, and there is no expected file or reference to check the answers with",
            case.name
        );
        return Err(Error::new(cause).advice("add an expected file, or a brute.*"));
    }
    Ok(failure)
}

/// Tries ever longer stretches of an input, for as long as the reference can solve them.
fn failing_piece(
    worker: &mut Worker,
    target: &StressTarget,
    solution_index: usize,
    whole: &[u8],
) -> Result<Option<FailingInput>> {
    const PLACES: i64 = 12;
    let Some(spec) = &target.inputs.spec else { return Ok(None) };
    let Ok(whole) = spec.read_bytes(whole) else { return Ok(None) };
    let started = Instant::now();
    for length in [4, 16, 128, 1024, 8192] {
        for place in 0..=PLACES {
            let input = spec.write(&piece(spec, &whole, length, place as f64 / PLACES as f64)).into_bytes();
            let path = stage(worker, &input)?;
            if target.inputs.rejection(worker, &path)?.is_some() {
                continue;
            }
            let mut staged = StagedInput { input: &input, path: &path, answer: None };
            target.run_reference(worker, Reference::Brute, Duration::from_secs(1), &mut staged)?;
            if staged.answer.is_none() || started.elapsed() > 2 * BRUTE_LIMIT {
                return Ok(None);
            }
            let failure = target.try_solution(worker, solution_index, &staged)?;
            if failure.as_ref().is_some_and(FailingInput::needs_reference) {
                return Ok(failure);
            }
        }
    }
    Ok(None)
}

/// Keeps `length` elements of each of the first sizes. `place` goes from 0, their start, to 1, their end.
fn piece(spec: &Spec, whole: &Input, length: i64, place: f64) -> Input {
    let mut piece = whole.clone();
    for size in 0..16 {
        let Some(spare) = piece.sizes().get(size).map(|count| count.saturating_sub(length)) else { break };
        let before = (spare as f64 * place) as i64;
        for (start, length) in [(before + length, spare - before), (0, before)] {
            if length > 0
                && let Some(shorter) = spec.fix(&piece, Some(Cut { size, start, length, renumber: true }))
            {
                piece = shorter;
            }
        }
    }
    piece
}
