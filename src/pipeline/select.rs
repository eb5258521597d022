//! Which share of the chosen work is done this time: one shard, or what failed before.

use anyhow::{Result, bail};

use crate::model::{Plan, Problem, Shard, Solution};
use crate::run::Mode;
use crate::state::{History, run_id};

/// Deals the cases out in report order, like cards, and keeps one hand. So the parts differ by one case at
/// most, and a solution's large cases, which tend to stand together, are spread over them.
pub fn keep_shard(plan: &mut Plan, shard: &Shard, mode: Mode) -> Result<()> {
    // Each shard would derive a limit of its own.
    let mut problems = plan.tasks.iter().map(|task| plan.problem_of(task));
    if let Some(Problem { name, .. }) = problems.find(|problem| problem.timing.derivation.is_some()) {
        bail!("{name}: --shard needs a given time limit; pass -t, or set limits.time_limit in problem.yaml");
    }
    plan.shard = Some(Shard { run: run_id(plan, mode), ..shard.clone() });
    let if_empty =
        format!("part {} of {} is empty: there are fewer cases than parts", shard.part, shard.parts);
    let mut dealt = 0..;
    keep(plan, &if_empty, |_, _, _| dealt.next().is_some_and(|position| shard.takes(position)));
    Ok(())
}

pub fn keep_failed(plan: &mut Plan) {
    plan.problems.iter_mut().for_each(|problem| problem.self_check = None);
    let Some(history) = History::load(&plan.project) else {
        return plan.notes.push("no earlier run is remembered, so --failed ran everything".into());
    };
    keep(plan, "nothing failed last time, so nothing was run", |problem, solution, case| {
        history.has_failed(&problem.name, solution.label(), case)
    });
}

fn keep(plan: &mut Plan, if_empty: &str, is_due: impl FnMut(&Problem, &Solution, &str) -> bool) {
    let had_work = plan.tasks.iter().any(|task| !task.cases.is_empty());
    plan.retain_cases(is_due);
    if had_work && plan.tasks.is_empty() {
        plan.may_be_empty = true;
        plan.notes.push(if_empty.to_owned());
    }
}
