//! `judge verify`: judge contest packages in place.

use std::path::Path;
use std::sync::Mutex;

use anyhow::{Result, anyhow};

use super::context::{Context, Outcome};
use super::reports::Reports;
use super::round;
use super::run::{Share, Work};
use crate::model::{Plan, SolutionResult, Stopping};
use crate::plan::Entry;
use crate::process::{Cancel, interruption};
use crate::report::console::Console;
use crate::report::terminal::Terminal;
use crate::run::{BuildPlan, Builds, Event, Pool};
use crate::support::locks::lock;
use crate::support::text::count;
use round::Round;

const EXAMPLES: &str = "\
Examples:
  judge verify contest/                      every package in a folder
  judge verify sum.zip --solution mine.cpp   your own solution against a package
  judge verify sum/submissions/accepted      some of a package's submissions";

/// Judge contest packages (Kattis/ICPC, Polygon) in place
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("filters", |arg| arg.value_name("PATH")
    .help("Packages, zips of them, folders of either, or submissions in them [default: the current folder]")))]
#[command(mut_arg("cases", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    pub work: Work,
    #[command(flatten)]
    pub share: Share,
    /// Pass even if some programs cannot run here; they are still listed
    #[arg(long, help_heading = "Judging")]
    allow_skips: bool,
    /// Run every case, even after a submission's outcome is settled
    #[arg(long, help_heading = "Judging")]
    all_cases: bool,
    #[command(flatten)]
    reports: Reports,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let selection = args.work.selection(context);
    let named: Vec<_> = selection.filters.iter().map(|path| context.absolute(path.as_ref())).collect();
    let mut guarded = crate::formats::package::guarded_places(&context.start, &named);
    guarded.extend(selection.solution.clone());
    let guarded: Vec<&Path> = guarded.iter().map(AsRef::as_ref).collect();
    args.reports.around(context, &guarded, |console| {
        let pool = args.work.judging.pool(&Cancel::default())?;
        let (mut plan, entries) = crate::plan::load_packages(&selection, || interruption().is_some())?;
        if args.share.shard.is_some() {
            require_given_limits(&plan, &entries)?;
        }
        if args.all_cases {
            plan.problems.iter_mut().for_each(|problem| problem.rules.stopping = Stopping::Never);
        }
        let mut report = args.share.narrow(&mut plan, &args.work.judging);
        report.errors.append(&mut plan.errors);
        let builds = build(args, console, &plan, &entries, &pool);
        let mut round =
            Round { context, args, console, plan, builds: &builds, pool: &pool, report, shown: 0 };
        for (problem, entry) in entries.iter().enumerate() {
            round.verify(problem, entry);
        }
        let mut report = round.report;
        let skipped = report.solutions.iter().filter(|result| result.is_skipped()).count();
        if skipped > 0 && !args.allow_skips {
            let programs = count(skipped, "program");
            report.errors.push(format!(
                "{programs} could not run here; see to the reasons given with SKIP, or pass --allow-skips"
            ));
        }
        Ok(report)
    })
}

/// Each shard would derive a limit of its own.
fn require_given_limits(plan: &Plan, entries: &[Entry]) -> Result<()> {
    let mut deriving =
        plan.tasks.iter().filter(|task| entries[task.problem].package.timing.derivation.is_some());
    deriving.next().map_or(Ok(()), |task| {
        let name = &plan.problem_of(task).name;
        Err(anyhow!(
            "{name}: --shard needs a given time limit; pass -t, or set limits.time_limit in problem.yaml"
        ))
    })
}

/// Builds the programs of all packages at once, and before anything is timed.
fn build(args: &Args, console: Console, plan: &Plan, entries: &[Entry], pool: &Pool) -> Builds {
    let mut wanted = BuildPlan::new(args.work.judging.mode());
    for (index, (problem, entry)) in plan.problems.iter().zip(entries).enumerate() {
        let chosen: Vec<_> =
            plan.tasks.iter().filter(|task| task.problem == index).map(|task| task.solution).collect();
        let limit_setters = round::limit_setters(problem, entry).filter(|_| !chosen.is_empty());
        for solution in limit_setters.chain(chosen.iter().copied()) {
            wanted.entrant(problem, &problem.solutions[solution].origin);
        }
        if entry.whole {
            let helpers = &problem.helpers;
            helpers
                .validators
                .iter()
                .chain(&helpers.checkers)
                .for_each(|helper| wanted.helper(problem, helper));
        }
    }
    let terminal = Mutex::new(Terminal::new(console, [].into_iter()));
    wanted.build(pool, &plan.project, |label, done, total| {
        lock(&terminal).observe(Event::Building { label, done, total });
    })
}

pub fn is_unexpected(result: &SolutionResult) -> bool {
    !result.as_expected && !result.is_skipped()
}
