//! `judge run`: build and judge.

use process::Cancel;

use super::context::{Context, Outcome};
use super::flags::{Choose, Judging, Substitute};
use super::guarded::guarded_paths;
use super::reports::Reports;
use super::sandbox::require_sandbox_if_wanted;
use crate::build::write_editor_manifest;
use crate::formats::Selection;
use crate::model::{Event, Plan, Problem, Report, Shard, Solution};
use crate::pipeline::{self, Options};
use crate::report::console::{Console, Verbosity};
use crate::report::diagnostics;
use crate::report::terminal::{Terminal, show_tables};
use crate::run::Pool;
use crate::support::error::Result;

/// How many failing solutions are explained, unless `-v` is given.
const MOST_EXPLAINED: usize = 5;

pub const HELP: &str = "\
Examples:
  judge                        judge every solution of this workspace on all its cases
  judge dice --case sample-1   judge one problem on one case
  judge a.cpp --local --show   judge one file, and show its debug output
  judge .                      judge every source file under this folder";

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
    /// Judge only what failed the last time
    #[arg(long, help_heading = "What to judge")]
    pub failed: bool,
    /// Split the work into N parts and do part K; `judge merge` joins the reports
    #[arg(long, value_name = "K/N", value_parser = Shard::parse, conflicts_with = "failed", help_heading = "What to judge")]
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
    #[arg(long, help_heading = "How to judge")]
    pub fail_fast: bool,
    /// Skip the cases that passed in an earlier run with --cached, if nothing has changed. In a package,
    /// also skip those that broke a limit as expected
    #[arg(long, help_heading = "How to judge")]
    pub cached: bool,
    /// Show the input and all the output of each case
    #[arg(long, help_heading = "How to judge")]
    pub show: bool,
    /// Also print failures as `file:line:column: error: text`, which editors can read
    #[arg(long, help_heading = "How to judge")]
    pub diagnostics: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let selection = Selection { reports: args.reports.paths(context), ..args.work.selection(context) };
    let guarded = guarded_paths(&selection);
    args.reports.around(context, &guarded, |console| {
        let pool = args.work.judging.pool(&Cancel::default())?;
        pool.warm_up();
        let mut plan = args.work.plan_of(context, &selection)?;
        args.share.narrow(&mut plan)?;
        let report = args.work.judge(context, console, &plan, &pool, || true);
        show_tables(console, &report);
        Ok(report)
    })
}

impl Share {
    pub fn narrow(&self, plan: &mut Plan) -> Result<()> {
        if self.failed {
            pipeline::keep_failed(plan);
        }
        if let Some(shard) = &self.shard {
            pipeline::keep_shard(plan, shard)?;
        }
        Ok(())
    }
}

impl Work {
    pub fn selection(&self, context: &Context) -> Selection {
        let mut selection = self.substitute.apply(context, self.choose.selection(context));
        selection.show = self.show;
        self.judging.apply(selection)
    }

    pub fn plan(&self, context: &Context) -> Result<Plan> {
        self.plan_of(context, &self.selection(context))
    }

    pub fn plan_of(&self, context: &Context, selection: &Selection) -> Result<Plan> {
        let mut plan = crate::formats::load(selection)?;
        require_sandbox_if_wanted(&plan)?;
        self.choose.require_cases(context, &mut plan);
        write_editor_manifest(&plan.project, &plan.programs);
        Ok(plan)
    }

    pub fn options<'a>(
        &self,
        console: &Console,
        rerun: &'a (dyn Fn(&Problem, &Solution) -> String + Sync),
    ) -> Options<'a> {
        let most_explained = match console.verbosity {
            _ if !self.judging.explains() => 0,
            Verbosity::Verbose => usize::MAX,
            _ => MOST_EXPLAINED,
        };
        Options {
            fail_fast: self.fail_fast,
            cached: self.cached && !self.show,
            one_at_a_time: false,
            most_explained,
            rerun,
        }
    }

    /// Shows each solution as it is graded. Once `is_wanted` no longer holds, they are neither shown nor returned.
    pub fn judge(
        &self,
        context: &Context,
        console: Console,
        plan: &Plan,
        pool: &Pool,
        is_wanted: impl Fn() -> bool + Sync,
    ) -> Report {
        let mut terminal =
            Terminal::new(console, plan.tasks.iter().map(|task| plan.solution_of(task).label()));
        let rerun =
            |problem: &Problem, solution: &Solution| context.command(&self.words_for(problem, solution));
        let mut unwanted = 0;
        let mut report = pipeline::judge(plan, pool, self.options(&console, &rerun), &mut |event| {
            if is_wanted() {
                terminal.observe(event);
            } else if matches!(event, Event::Graded(_)) {
                unwanted += 1;
            }
        });
        report.solutions.truncate(report.solutions.len() - unwanted);
        if self.diagnostics {
            diagnostics::show(&console, plan, &report, &context.start);
        }
        report
    }

    /// The arguments that judge just this solution in the same way.
    fn words_for(&self, problem: &Problem, solution: &Solution) -> Vec<String> {
        let mut words = self.substitute.words(solution);
        let is_student = solution.stand_in.as_ref().is_some_and(|it| it.submission.is_some());
        if words.is_empty() {
            words.push(solution.label().to_owned());
        } else if !self.choose.filters.is_empty() || (is_student && self.choose.cases.is_none()) {
            words.splice(..0, ["run".to_owned(), problem.name.clone()]);
        }
        if let Some(folder) = &self.choose.cases {
            words.extend(["--cases".to_owned(), folder.display().to_string()]);
        }
        words.extend(self.judging.flags.words());
        words
    }
}
