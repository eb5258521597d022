//! `judge bless`: write expected files from a solution that is trusted.

use std::sync::OnceLock;

use process::{Cancel, interruption};

use super::context::{Context, Outcome, build, unbuilt};
use super::flags::{Choose, Judging, Substitute};
use crate::authoring::bless::{self, Blessing};
use crate::model::{Case, Plan, Problem, Report, Solution};
use crate::pipeline::Need;
use crate::report::authoring;
use crate::report::progress::Progress;
use crate::run::{BuiltSolution, Pool};
use crate::stress::NamedSolution;
use crate::stress::samples;
use crate::support::text::count;
use crate::support::verdict::Verdict;

/// How many of a problem's refused runs are explained in full.
const EXPLAINED: usize = 3;

const HELP: &str = "\
The answers come from brute.*, or else from the main solution. A run that crashes or breaks a limit is never recorded.

Examples:
  judge bless dice
  judge bless dice --case large -t 60s   give a slow reference more time";

/// Write the missing expected files
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Also replace the expected files that differ, and show how
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    choose: Choose,
    #[command(flatten)]
    substitute: Substitute,
    #[command(flatten)]
    judging: Judging,
}

struct Job<'a> {
    problem: &'a Problem,
    reference: Solution,
    cases: Vec<&'a Case>,
}

#[derive(Default)]
struct Tally {
    written: usize,
    unchanged: usize,
    refused: usize,
    timed_out: bool,
    errors: Vec<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let plan = crate::formats::load(
        &args.judging.apply(args.substitute.apply(context, args.choose.selection(context))),
    )?;
    let mut tally = Tally { errors: plan.errors.clone(), ..Tally::default() };
    let jobs = jobs(context, args, &plan, &mut tally.errors);

    let pool = args.judging.pool(&Cancel::default())?;
    let needs: Vec<_> = jobs.iter().map(|job| (job.problem, Need::Judge(&job.reference.origin))).collect();
    let builds = build(console, &needs, &pool, args.judging.mode());
    for job in jobs.iter().take_while(|_| interruption().is_none()) {
        match builds.to_judge(job.problem, &job.reference.origin) {
            Ok(built) => {
                tally.record(context, &plan, &pool, job, &built);
                if !args.overwrite {
                    warn_if_wrong(context, &pool, &NamedSolution { label: job.reference.label(), built });
                }
            }
            Err(failure) => tally.errors.push(unbuilt(job.reference.label(), failure).to_string()),
        }
    }
    tally.errors.iter().for_each(|error| console.error(error));
    Ok(interruption().unwrap_or_else(|| tally.conclude(context, args)))
}

fn jobs<'a>(context: &Context, args: &Args, plan: &'a Plan, errors: &mut Vec<String>) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for (index, problem) in plan.problems.iter().enumerate() {
        let tasks = || plan.tasks.iter().filter(|task| task.problem == index);
        // A problem that has only its reference so far has no task.
        let chosen = tasks().next().map(|task| task.cases.clone()).unwrap_or_else(|| {
            let takes_all = problem.solutions.is_empty() && args.choose.case.is_empty();
            if takes_all { (0..problem.cases.len()).collect() } else { Vec::new() }
        });
        let cases = chosen.into_iter().map(|case| &problem.cases[case]);
        let cases: Vec<_> = cases.filter(|case| args.overwrite || case.expected.is_none()).collect();
        let reference = if args.substitute == Substitute::default() {
            bless::reference(problem, tasks().map(|task| plan.solution_of(task)))
        } else if tasks().count() > 1 {
            errors.push("bless takes its answers from one program; give --solution one file".into());
            continue;
        } else {
            problem.solutions.last().cloned()
        };
        match (bless::exemption(problem), reference) {
            _ if cases.is_empty() => {}
            (Some(reason), _) => context.console.note(&format!("{} is left out: {reason}", problem.name)),
            (None, Some(reference)) => jobs.push(Job { problem, reference, cases }),
            (None, None) => errors.push(format!(
                "problems/{}: no solution that is meant to pass; add brute.* there, or give --solution FILE",
                problem.name
            )),
        }
    }
    jobs
}

/// Only a warning, since the old expected file may be the wrong one.
fn warn_if_wrong(context: &Context, pool: &Pool, reference: &NamedSolution) {
    let cases = samples::samples(reference.built.problem);
    if let Some(result) = pool.run_alone(|worker| samples::wrong_answer(worker, reference, &cases)) {
        context.console.note(&format!(
            "{} is wrong on case {} ({}), so its other answers may be wrong too; fix it, then bless those with --overwrite",
            reference.label,
            result.name,
            result.message.unwrap_or_default()
        ));
    }
}

impl Tally {
    fn record(&mut self, context: &Context, plan: &Plan, pool: &Pool, job: &Job, built: &BuiltSolution) {
        let outcomes: Vec<_> = job.cases.iter().map(|_| OnceLock::new()).collect();
        let progress = Progress::new(&context.console);
        pool.for_each(outcomes.len(), |worker, index| {
            progress.show("running", index, outcomes.len(), job.reference.label());
            let _ = outcomes[index].set(bless::bless(worker, &plan.project, built, job.cases[index]));
        });
        drop(progress);
        let refused_before = self.refused;
        for outcome in outcomes.into_iter().filter_map(OnceLock::into_inner) {
            let Ok(blessing) = outcome.map_err(|error| self.errors.push(error.to_string())) else { continue };
            match &blessing {
                Blessing::Written { .. } | Blessing::Replaced { .. } => self.written += 1,
                Blessing::Unchanged => self.unchanged += 1,
                Blessing::Refused(result) if result.verdict == Verdict::Skip => continue,
                Blessing::Refused(result) if result.verdict == Verdict::Je => {
                    let cause = result.message.as_deref().unwrap_or_default();
                    self.errors.push(format!("{}, case {}: {cause}", job.problem.name, result.name));
                    continue;
                }
                Blessing::Refused(result) => {
                    self.refused += 1;
                    self.timed_out |= result.verdict == Verdict::Tle;
                }
            }
            let in_full = self.refused - refused_before <= EXPLAINED;
            authoring::blessing(&context.console, job.reference.label(), &blessing, in_full);
        }
    }

    fn conclude(&self, context: &Context, args: &Args) -> u8 {
        let console = &context.console;
        if self.unchanged > 0 {
            authoring::done(
                console,
                "kept",
                &format!("{} with the same answer", count(self.unchanged, "expected file")),
            );
        }
        let words: Vec<_> =
            ["run"].into_iter().chain(args.choose.filters.iter().map(String::as_str)).collect();
        let run = context.command(&words);
        let (code, advice) = match self {
            Self { errors, .. } if !errors.is_empty() => return Report::INCOMPLETE,
            Self { timed_out: true, .. } => (
                Report::FAILED,
                "give it more time with -t 60s, or take a faster one with --solution FILE".into(),
            ),
            Self { refused: 1.., .. } => {
                (Report::FAILED, "fix the solution or the input, then bless again".into())
            }
            Self { written: 0, unchanged: 0, .. } => {
                console.note("no expected file is missing; --overwrite replaces those that are there");
                (Report::PASSED, format!("`{run}` judges the solutions"))
            }
            _ => (Report::PASSED, format!("check that the answers are right; `{run}` then judges by them")),
        };
        authoring::next(console, &advice);
        code
    }
}
