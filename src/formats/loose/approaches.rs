//! Sources that share a case are approaches to one problem.

use std::collections::HashMap;
use std::path::Path;

use crate::model::{Plan, Problem};

/// Tells each further approach which source is the first, and moves it behind that one.
/// Each problem comes with its position among the sources that were found.
pub fn bring_together(problems: &mut [(usize, Problem)]) {
    let mut first_with_input = HashMap::<&Path, usize>::new();
    let mut firsts = Vec::new();
    for (index, (_, problem)) in problems.iter().enumerate() {
        let inputs = problem.cases.iter().map(|case| case.input.as_path());
        let first = inputs.clone().find_map(|input| first_with_input.get(input).copied()).unwrap_or(index);
        for input in inputs {
            first_with_input.entry(input).or_insert(first);
        }
        firsts.push(first);
    }
    let mut new_places = HashMap::new();
    for (index, first) in firsts.into_iter().enumerate() {
        let name = problems[first].1.name.clone();
        let (position, problem) = &mut problems[index];
        new_places.insert(*position, first);
        if let Some(loose) = problem.loose.as_mut().filter(|_| index != first) {
            loose.approach_to = Some(name);
        }
    }
    problems.sort_by_cached_key(|(position, _)| new_places[position]);
}

/// Makes one problem of a plan's sources, if all are approaches that are judged in the same way.
/// It has the cases that they share.
pub fn join_approaches(plan: &mut Plan) {
    let [first, others @ ..] = &plan.problems[..] else { return };
    if others.is_empty() || !others.iter().all(|other| is_judged_like(other, first)) {
        return;
    }
    let mut shared: Vec<usize> = plan.cases_due(0).into_iter().collect();
    for other in others {
        shared.retain(|&case| other.cases.iter().any(|it| it.input == first.cases[case].input));
    }
    for other in plan.problems.split_off(1) {
        plan.problems[0].solutions.extend(other.solutions);
    }
    // Each source was a problem with one solution.
    for task in &mut plan.tasks {
        task.solution = task.problem;
        task.problem = 0;
        task.cases.clone_from(&shared);
    }
}

fn is_judged_like(other: &Problem, first: &Problem) -> bool {
    let (Some(loose), Some(first_loose)) = (&other.loose, &first.loose) else { return false };
    loose.approach_to.as_ref() == Some(&first.name)
        && loose.kept_in == first_loose.kept_in
        && other.folder == first.folder
        && other.project.state == first.project.state
        && deciding_helpers(other) == deciding_helpers(first)
}

fn deciding_helpers(problem: &Problem) -> Vec<&Path> {
    let helpers = problem.helpers.checkers.iter().chain(&problem.helpers.interactor);
    helpers.map(|helper| helper.path.as_path()).collect()
}
