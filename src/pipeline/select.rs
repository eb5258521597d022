//! Which share of the chosen work is done this time: one shard, or what failed before.

use crate::model::{Plan, Problem, Shard};
use crate::state::{History, assign_parts, run_id};
use crate::support::error::{Error, Result};

pub fn keep_shard(plan: &mut Plan, shard: &Shard) -> Result<()> {
    // Each shard would derive a limit of its own.
    let mut problems = plan.tasks.iter().map(|task| plan.problem_of(task));
    if let Some(Problem { name, .. }) = problems.find(|problem| problem.package.timing.derivation.is_some()) {
        let advice = "give one with -t, or set limits.time_limit in problem.yaml";
        return Err(Error::new("--shard needs a given time limit").at(name).advice(advice));
    }
    plan.shard = Some(Shard { run: run_id(plan), ..shard.clone() });
    let if_empty =
        format!("part {} of {} is empty: there are fewer cases than parts", shard.part, shard.parts);
    let mut assigned = assign_parts(plan, shard.parts).into_iter();
    keep(plan, &if_empty, |plan| plan.retain_cases(|_, _, _| assigned.next() == Some(shard.part - 1)));
    Ok(())
}

pub fn keep_failed(plan: &mut Plan) {
    let history = History::load(&plan.project);
    if !history.knows(plan) {
        return plan.notes.push("no earlier run is remembered, so --failed ran everything".into());
    }
    keep(plan, "nothing failed last time, so nothing was run", |plan| history.keep_failed(plan));
}

fn keep(plan: &mut Plan, if_empty: &str, narrow: impl FnOnce(&mut Plan)) {
    let had_work = plan.tasks.iter().any(|task| !task.cases.is_empty());
    narrow(plan);
    if had_work && plan.tasks.is_empty() {
        plan.may_be_empty = true;
        plan.notes.push(if_empty.to_owned());
    }
}
