//! Checks a contest package itself: its inputs against its validators, and those against its self-tests.

use std::sync::Mutex;

use super::round::Round;
use super::validators::objection;
use crate::build::Failure;
use crate::model::{CaseResult, Event, Origin, Problem, SelfTest};
use crate::run::{BuiltSolution, Worker, shown};
use crate::support::locks::{into_inner, lock};
use crate::support::text::count;
use crate::support::verdict::Verdict;

/// Of one package's faulty inputs, this many are named.
const NAMED_FAULTS: usize = 5;

#[derive(Default)]
pub struct Findings {
    /// How many cases every validator that runs here has accepted.
    pub valid_inputs: usize,
    pub errors: Vec<String>,
}

/// A shard does its share of the checks.
pub fn self_check(
    round: &Round,
    problem: &Problem,
    self_tests: &[SelfTest],
    observer: &mut (dyn FnMut(Event) + Send),
) -> Findings {
    let Round { plan, builds, pool, .. } = round;
    let is_ours = |position| plan.shard.as_ref().is_none_or(|shard| shard.takes(position));
    let validators = match builds.helpers(problem, &problem.helpers.validators) {
        Ok(validators) => validators,
        Err(Failure::Compile(error) | Failure::Judge(error)) => {
            return Findings { valid_inputs: 0, errors: vec![error] };
        }
        Err(Failure::Cancelled) => return Findings::default(),
    };
    // A checker that does not build is reported with every submission.
    let nobody = Origin::Command { label: String::new(), words: Vec::new() };
    let jury =
        if problem.helpers.interactor.is_none() { builds.to_judge(problem, &nobody).ok() } else { None };
    let cases = if validators.is_empty() { &[][..] } else { &problem.cases };
    // Generated ones are validated as they are made.
    let cases = cases.iter().filter(|case| case.generated.is_none()).map(|case| (case, None));
    let checks = cases.chain(self_tests.iter().map(|test| (&test.case, Some(test))));
    let checks: Vec<_> =
        checks.enumerate().filter(|(position, _)| is_ours(*position)).map(|(_, check)| check).collect();

    observer(Event::Judging { cases: checks.len() });
    let shared = Mutex::new((observer, Vec::new(), 0));
    pool.for_each(checks.len(), |worker, position| {
        let (case, test) = checks[position];
        let objection = objection(worker, &validators, case);
        let fault = match test {
            Some(test) if test.output.is_none() => {
                objection.is_none().then(|| "no input validator rejects it; fix one of them".into())
            }
            Some(test) => objection.or_else(|| misjudgement(worker, jury.as_ref()?, test)),
            None => objection,
        };
        let (observer, faults, valid) = &mut *lock(&shared);
        observer(Event::Judged { unexpected: fault.is_some() });
        *valid += usize::from(fault.is_none() && test.is_none());
        if let Some(fault) = fault
            && !pool.cancel.is_set()
        {
            faults.push((position, fault));
        }
    });
    let (_, mut faults, valid_inputs) = into_inner(shared);
    faults.sort();
    let named = |(position, fault): &(usize, String)| {
        format!("{}: {}: {fault}", problem.name, shown(problem, &checks[*position].0.input))
    };
    let mut errors: Vec<_> = faults.iter().take(NAMED_FAULTS).map(named).collect();
    if faults.len() > NAMED_FAULTS {
        errors.push(format!(
            "{}: and {}",
            problem.name,
            count(faults.len() - NAMED_FAULTS, "more faulty input")
        ));
    }
    Findings { valid_inputs, errors }
}

fn misjudgement(worker: &mut Worker, jury: &BuiltSolution, test: &SelfTest) -> Option<String> {
    let CaseResult { verdict, message, .. } = worker.judge_output(jury, &test.case, test.output.as_ref()?);
    let wanted = if test.valid { Verdict::Ac } else { Verdict::Wa };
    let why = message.map_or(String::new(), |message| format!(" ({message})"));
    (verdict != wanted).then(|| {
        format!("its .out file must get {wanted}, but gets {verdict}{why}; fix it or the output validator")
    })
}
