//! Makes many cases at once.

use std::sync::Mutex;

use super::maker::{CaseMaker, Fault};
use crate::model::{CaseResult, Event, Problem};
use crate::pipeline::Builds;
use crate::pipeline::round::Known;
use crate::run::Pool;
use crate::support::locks::{into_inner, lock};

#[derive(Default)]
pub struct Made {
    /// By the position of the case, in order.
    pub faults: Vec<(usize, CaseResult)>,
    /// The runs that gave an answer, where they also count as that solution's run of the case.
    pub passes: Known,
}

/// Makes the generated ones among the cases at `positions`. `Need::MakeCase` must have been built for each, and
/// `Need::Judge` for the solutions at the positions `to_judge`.
pub fn make_cases(
    problem: &Problem,
    positions: impl Iterator<Item = usize>,
    to_judge: &[usize],
    builds: &Builds,
    pool: &Pool,
    observer: &mut (dyn FnMut(Event) + Send),
) -> Made {
    let due: Vec<_> = positions.filter(|&position| problem.cases[position].generated.is_some()).collect();
    if due.is_empty() {
        return Made::default();
    }
    let (maker, shared) = (CaseMaker::new(problem, builds), Mutex::new((observer, Made::default())));
    pool.for_each(due.len(), |worker, done| {
        let (position, case) = (due[done], &problem.cases[due[done]]);
        lock(&shared).0(Event::Generating { case: &case.name, done, total: due.len() });
        let outcome = maker.as_ref().map_err(Fault::clone).and_then(|it| it.make(worker, case, to_judge));
        let (_, made) = &mut *lock(&shared);
        match outcome {
            Ok(pass) => made.passes.extend(pass.map(|(solution, pass)| ((solution, position), pass))),
            Err(fault) => made.faults.push((position, CaseResult { name: case.name.clone(), ..*fault })),
        }
    });
    let (_, mut made) = into_inner(shared);
    made.faults.sort_by_key(|(position, _)| *position);
    made
}
