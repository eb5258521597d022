//! `judge exec`: run a solution by hand.

use anyhow::anyhow;
use process::{Cancel, run_attached};

use super::context::{Context, Outcome, build, give_up};
use crate::pipeline::Need;
use crate::run::{Mode, Pool};
use crate::support::files::explain;

/// Build a solution, then run it on this terminal's stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 58 | judge exec countdown")]
pub struct Args {
    /// A problem, for its main solution, or the path of a solution [default: that of the current folder]
    problem: Option<String>,
    /// Build with overflow checks, assertions and sanitizers
    #[arg(long)]
    checked: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = crate::formats::load_one(&context.select(args.problem.as_slice()))?;
    let problem = &plan.problems[0];
    let task = plan
        .tasks
        .first()
        .ok_or_else(|| anyhow!("problems/{}: no solution; add main.rs there", problem.name))?;
    let solution = plan.solution_of(task);
    let folder_of = |task| plan.solution_of(task).source().and_then(|source| source.path.parent());
    if plan.tasks[1..].iter().any(|other| folder_of(other) == folder_of(task)) {
        context
            .console
            .on_stderr()
            .note(&format!("running {}; give a path to run another", solution.label()));
    }
    for file in problem.settings.input_file.iter().chain(&problem.settings.output_file) {
        context.console.on_stderr().note(&format!("this solution uses {file}, in the current folder"));
    }

    let mode = Mode { checked: args.checked, ..Mode::default() };
    let pool = Pool::new(Some(1), &Cancel::default())?;
    let builds = build(&context.console.on_stderr(), &[(problem, Need::Run(&solution.origin))], &pool, mode);
    drop(pool);

    match builds.to_run(problem, &solution.origin) {
        Ok(built) => run_attached(&built.program, built.limits.stack)
            .map_err(|error| anyhow!("{} did not start: {}", solution.label(), explain(&error))),
        Err(failure) => Ok(give_up(&context.console, solution.label(), failure)),
    }
}
