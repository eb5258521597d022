//! Turns an existing case into a failure that can be reduced: one whose witness can answer it.

use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};

use super::BRUTE_LIMIT;
use crate::model::Case;
use crate::run::Worker;
use crate::spec::{Cut, Input, Spec};
use crate::stress::Done;
use crate::stress::inputs::stage;
use crate::stress::panel::{Failure, Reference, StagedInput, StressTarget};
use crate::support::verdict::Verdict;

/// `None` if every solution passes the case, whose cleaned input is `input`.
pub fn failure_on_case(
    worker: &mut Worker,
    panel: &StressTarget,
    case: &Case,
    input: &[u8],
) -> Done<Option<Failure>> {
    let path = stage(worker, input)?;
    let mut exhibit = StagedInput { input, path: &path, answer: None };
    let Some(expected) = &case.expected else { return without_expected(worker, panel, case, &mut exhibit) };
    let (mut failed, mut passing) = (None, None);
    for (index, runner) in panel.solutions.iter().enumerate() {
        let result = runner.verdict(runner.run(worker, &path, Some(expected))?)?;
        match exhibit.failure(index, result)? {
            Some(failure) => failed = failed.or(Some(failure)),
            None => passing = passing.or(Some(Reference::Solution(index))),
        }
    }
    let Some(failure) = failed else { return Ok(None) };
    if failure.result.verdict != Verdict::Wa || panel.witness() == Reference::Nobody && is_self_judging(panel)
    {
        return Ok(Some(failure));
    }
    let (suspect, name) = (failure.suspect, &case.name);
    let label = panel.solutions[suspect].label;
    for witness in [Reference::Brute].into_iter().chain(passing) {
        panel.ask(worker, witness, BRUTE_LIMIT, &mut exhibit)?;
        if let (Some(_), Some(other)) = (&exhibit.answer, panel.runner(witness)) {
            let agrees = anyhow!(
                "{label} fails case {name} but agrees with {} on it; either that or the expected file is wrong",
                other.label
            );
            return panel.try_solution(worker, suspect, &exhibit)?.ok_or(agrees).map(Some);
        }
    }
    let Some(brute) = &panel.brute else {
        let problem = &panel.inputs.problem.name;
        bail!(
            "{label} gives a wrong answer on case {name}, and nothing says what is right for a smaller input; \
             add a slow, sure solution as problems/{problem}/brute.* (any language)"
        );
    };
    failing_piece(worker, panel, suspect, input)?.map(Some).ok_or_else(|| {
        anyhow!(
            "case {name} is too big for {}, and {label} is right on the small pieces of it that were tried; \
             use `judge stress`, or add a solution that passes this case",
            brute.label
        )
    })
}

fn is_self_judging(panel: &StressTarget) -> bool {
    !panel.inputs.problem.settings.expected_files
}

fn without_expected(
    worker: &mut Worker,
    panel: &StressTarget,
    case: &Case,
    exhibit: &mut StagedInput,
) -> Done<Option<Failure>> {
    let asked = panel.ask(worker, panel.witness(), BRUTE_LIMIT, exhibit)?;
    match panel.try_all(worker, panel.witness(), asked, exhibit)? {
        None if exhibit.answer.is_none() && !is_self_judging(panel) => Err(anyhow!(
            "case {} crashes no solution, and has no expected file or reference to judge the answer by; add one",
            case.name
        )),
        failure => Ok(failure),
    }
}

/// Tries ever longer stretches of an input, for as long as the reference copes with them.
fn failing_piece(
    worker: &mut Worker,
    panel: &StressTarget,
    suspect: usize,
    whole: &[u8],
) -> Done<Option<Failure>> {
    const PLACES: i64 = 12;
    let Some((spec, Ok(whole))) = panel.inputs.spec.as_ref().map(|spec| (spec, spec.read_bytes(whole)))
    else {
        return Ok(None);
    };
    let started = Instant::now();
    for (length, place) in
        [4, 16, 128, 1024, 8192].into_iter().flat_map(|n| (0..=PLACES).map(move |at| (n, at)))
    {
        let input = spec.write(&piece(spec, &whole, length, place as f64 / PLACES as f64)).into_bytes();
        let path = stage(worker, &input)?;
        if panel.inputs.objection(worker, &input, &path)?.is_some() {
            continue;
        }
        let mut exhibit = StagedInput { input: &input, path: &path, answer: None };
        panel.ask(worker, Reference::Brute, Duration::from_secs(1), &mut exhibit)?;
        if exhibit.answer.is_none() || started.elapsed() > 2 * BRUTE_LIMIT {
            break;
        }
        let failure = panel.try_solution(worker, suspect, &exhibit)?;
        if failure.as_ref().is_some_and(Failure::needs_witness) {
            return Ok(failure);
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
            let cut =
                (length > 0).then(|| spec.fix(&piece, Some(Cut { size, start, length, renumber: true })));
            piece = cut.flatten().unwrap_or(piece);
        }
    }
    piece
}
