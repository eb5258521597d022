//! `judge run`: build and judge.

use std::path::Path;

use anyhow::Result;

use super::context::{Context, Outcome};
use super::flags::{Choose, Judging, Substitute};
use super::reports::Reports;
use crate::build::write_editor_manifest;
use crate::model::{Plan, Report, Shard, SolutionResult, Task};
use crate::plan::Selection;
use crate::process::Cancel;
use crate::report::console::Console;
use crate::report::terminal::Terminal;
use crate::run::{Event, History, Options, Pool, judge_plan};

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
#[group(id = "run-args")]
pub struct Args {
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    share: Share,
    #[command(flatten)]
    reports: Reports,
}

/// Which share of the chosen work to do this time.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Share {
    /// Only what failed when it last ran
    #[arg(long, help_heading = "Choosing")]
    pub failed: bool,
    /// Only part K of N; `judge merge` joins the parts' reports
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, conflicts_with = "failed", help_heading = "Choosing")]
    pub shard: Option<Shard>,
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
    /// Skip cases that passed under --cached before, if nothing about them has changed
    #[arg(long, help_heading = "Judging")]
    pub cached: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let selection = args.work.selection(context);
    let guarded: Vec<&Path> =
        selection.cases_folder.iter().chain(&selection.solution).map(AsRef::as_ref).collect();
    args.reports.around(context, &guarded, |console| {
        let pool = args.work.judging.pool(&Cancel::default())?;
        let mut plan = args.work.plan(context)?;
        let frame = args.share.narrow(&mut plan, &args.work.judging);
        let Report { errors, solutions, .. } = args.work.judge(context, console, &plan, &pool);
        Ok(Report { errors, solutions, ..frame })
    })
}

impl Share {
    /// Narrows the plan, and returns a report with no results yet that says how.
    pub fn narrow(&self, plan: &mut Plan, judging: &Judging) -> Report {
        let mut report = Report::default();
        let had_work = plan.tasks.iter().any(|task| !task.cases.is_empty());
        let mut if_empty = "nothing failed last time, so nothing was run".to_owned();
        if let Some(shard) = &self.shard {
            report.shard = Some(plan.keep_shard(shard, &format!("{:?}", judging.mode())));
            if_empty =
                format!("part {} of {} is empty: there are fewer cases than parts", shard.part, shard.parts);
        } else if self.failed {
            match History::load(&plan.project) {
                Some(history) => plan.retain_cases(|problem, solution, case| {
                    history.has_failed(&problem.name, solution.label(), case)
                }),
                None => report.notes.push("no earlier run is remembered, so --failed ran everything".into()),
            }
        }
        if had_work && plan.tasks.is_empty() {
            report.may_be_empty = true;
            report.notes.push(if_empty);
        }
        report
    }
}

impl Work {
    pub fn selection(&self, context: &Context) -> Selection {
        self.judging.apply(self.substitute.apply(context, self.choose.selection(context)))
    }

    pub fn plan(&self, context: &Context) -> Result<Plan> {
        let mut plan = crate::plan::load(&self.selection(context))?;
        plan.require_solutions_and_cases();
        write_editor_manifest(&plan.project, &plan.programs);
        Ok(plan)
    }

    /// Judges a plan and shows each solution as it is settled.
    pub fn judge(&self, context: &Context, console: Console, plan: &Plan, pool: &Pool) -> Report {
        let solutions = self.judge_while(context, console, plan, pool, || true);
        Report { errors: plan.errors.clone(), solutions, ..Report::default() }
    }

    /// What is settled once `is_wanted` no longer holds is neither shown nor returned.
    pub fn judge_while(
        &self,
        context: &Context,
        console: Console,
        plan: &Plan,
        pool: &Pool,
        is_wanted: impl Fn() -> bool + Sync,
    ) -> Vec<SolutionResult> {
        let mut terminal =
            Terminal::new(console, plan.tasks.iter().map(|task| plan.solution_of(task).label()));
        let rerun = |task: &Task| context.command(&self.words_for(plan, task));
        let options = Options {
            mode: self.judging.mode(),
            fail_fast: self.fail_fast,
            cached: self.cached,
            rerun: &rerun,
        };
        let mut unwanted = 0;
        let mut results = judge_plan(plan, pool, &options, &mut |event| match is_wanted() {
            true => terminal.observe(event),
            false => unwanted += usize::from(matches!(event, Event::Settled(_))),
        });
        results.truncate(results.len() - unwanted);
        results
    }

    /// The arguments that judge just this task in the same way.
    pub fn words_for(&self, plan: &Plan, task: &Task) -> Vec<String> {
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
