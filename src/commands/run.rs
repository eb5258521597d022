//! `judge run`: build and judge.

use std::path::Path;

use super::flags::{Choose, Judging, Substitute};
use super::reports::Reports;
use super::{Context, Outcome};
use crate::build::write_editor_manifest;
use crate::judge::{Options, Pool, Report, judge_plan};
use crate::plan::{Plan, Selection, Task};
use crate::process::Cancel;
use crate::report::console::Console;
use crate::report::terminal::Terminal;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[group(id = "run-args")]
pub struct Args {
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    reports: Reports,
}

/// What to judge and how.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Work {
    #[command(flatten)]
    pub choose: Choose,
    #[command(flatten)]
    pub substitute: Substitute,
    #[command(flatten)]
    pub judging: Judging,
    /// Stop at the first failure
    #[arg(long, help_heading = "Judging")]
    pub fail_fast: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let selection = args.work.selection(context);
    let guarded: Vec<&Path> =
        selection.cases_folder.iter().chain(&selection.solution).map(AsRef::as_ref).collect();
    args.reports.around(context, &guarded, |console| {
        let pool = args.work.judging.pool(&Cancel::default())?;
        let plan = args.work.plan(context)?;
        Ok(args.work.judge(context, console, &plan, &pool))
    })
}

impl Work {
    pub fn selection(&self, context: &Context) -> Selection {
        self.judging.apply(self.substitute.apply(context, self.choose.selection(context)))
    }

    pub fn plan(&self, context: &Context) -> Result<Plan, String> {
        let mut plan = Plan::make(&self.selection(context))?;
        plan.require_solutions_and_cases();
        write_editor_manifest(&plan.workspace, &plan.programs);
        Ok(plan)
    }

    /// Judges a plan and shows each solution as it is settled.
    pub fn judge(&self, context: &Context, console: Console, plan: &Plan, pool: &Pool) -> Report {
        let mut terminal =
            Terminal::new(console, plan.tasks.iter().map(|task| plan.solution_of(task).label()));
        let rerun = |task: &Task| context.command(&self.words_for(plan, task));
        let options = Options { mode: self.judging.mode(), fail_fast: self.fail_fast, rerun: &rerun };
        let solutions = judge_plan(plan, pool, &options, &mut |event| terminal.observe(event));
        Report { errors: plan.errors.clone(), solutions, ..Report::default() }
    }

    /// The arguments that judge just this task in the same way.
    fn words_for(&self, plan: &Plan, task: &Task) -> Vec<String> {
        let mut words = self.substitute.words();
        if words.is_empty() {
            words.push(plan.solution_of(task).label().to_owned());
        } else if !self.choose.filters.is_empty() {
            words.splice(..0, ["run".to_owned(), plan.problem_of(task).name.clone()]);
        }
        words.extend(
            self.choose.cases.iter().flat_map(|folder| ["--cases".to_owned(), folder.display().to_string()]),
        );
        words.extend(self.judging.words());
        words
    }
}
