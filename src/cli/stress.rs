//! `judge stress`: search for a failing input, then shrink it.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use process::Cancel;

use super::context::{Context, Outcome};
use super::inferring::BoundsFlag;
use super::one_problem::{ProblemArgs, plan_without_errors, random_seed, refuse_unowned_brute};
use super::programs::{ChosenPrograms, Infer};
use super::shrinking::{Shrinking, shrink_command};
use crate::config::SearchFiles;
use crate::inputs::all_refused;
use crate::model::Report;
use crate::report::progress::Progress;
use crate::report::stress as report;
use crate::run::Pool;
use crate::stress::samples;
use crate::stress::save::save;
use crate::stress::search::InputSearch;
use crate::stress::shrink::FailureSource;
use crate::stress::slowest::{ENOUGH_INPUTS, doubt, find_slowest};
use crate::stress::target::{Reference, StressTarget};
use crate::support::error::Error;
use crate::support::units::parse_duration;
use crate::verdict::Verdict;

const USUAL_DURATION: Duration = Duration::from_secs(10);

/// Search for a small input on which a solution fails
#[derive(clap::Args)]
#[command(after_help = "\
The inputs come from the problem's input.spec or generator.*. If it has neither, the judge guesses the input \
format from the cases and README.md. The right answers come from brute.*. If there is none, the problem's \
solutions are compared with each other.

Examples:
  judge stress dice
  judge stress dice --duration 5min --checked
  judge stress a.cpp --brute brute.py
  judge stress dice --slowest
  judge stress a.cpp --slowest --bounds 'n<=2e5, 1<=a<=1e9'")]
pub struct Args {
    /// Search for the slowest input instead. This needs no brute.*
    #[arg(long, conflicts_with_all = ["brute", "shrink_duration"])]
    slowest: bool,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop searching after this time [default: 10s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// The random seed. The same seed gives the same inputs [default: a new seed]
    #[arg(long, value_name = "SEED")]
    seed: Option<u64>,
    /// Spend at most this time on making the failing input smaller
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_duration)]
    shrink_duration: Duration,
    /// Show the failing input, but do not save it
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
    #[command(flatten)]
    files: SearchFiles,
    #[command(flatten)]
    bounds: BoundsFlag,
}

impl Args {
    fn input_flags(&self) -> Vec<String> {
        [self.files.words(), self.bounds.words()].concat()
    }
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let problem_args = &args.problem_args;
    let mut selection = problem_args.selection(context);
    selection.flags.files = args.files.clone();
    let plan = plan_without_errors(&selection)?;
    let programs = if args.slowest {
        ChosenPrograms::meant_right(&plan, console)
    } else {
        refuse_unowned_brute(&plan.problems[0], &selection)?;
        ChosenPrograms::for_search(&plan, console)
    }?;
    let pool = problem_args.judging.pool(&Cancel::default())?;
    let (target, builds) = programs.build(console, &plan, &pool, Infer::Asking, &args.bounds)?;
    if let Some(warning) = pool.run_alone(|worker| samples::check(worker, &target))? {
        console.note(&warning);
    }

    let duration = args.duration.or(args.runs.is_none().then_some(USUAL_DURATION));
    let least_inputs = if args.slowest && args.duration.is_none() { ENOUGH_INPUTS } else { 1 };
    let search = InputSearch {
        seed: args.seed.unwrap_or_else(random_seed),
        least_inputs,
        most_inputs: args.runs,
        duration,
    };
    if args.slowest {
        return slowest(context, args, &search, &target, &pool);
    }
    report::announce(console, &target, search.seed);
    let progress = Progress::new(console);
    let started = Instant::now();
    let (stats, found) =
        search.run(&target, &pool, |stats| report::live(&progress, &search, stats, started.elapsed()));
    drop(progress);
    let effort = report::effort(&stats, target.runs.load(Ordering::Relaxed), started.elapsed());

    match found {
        Ok(Some((failure, scale))) => {
            report::found(console, &target, &failure, &stats, &effort);
            let shrinking = Shrinking {
                context,
                builds: &builds,
                problem_args,
                flags: &args.input_flags(),
                duration: args.shrink_duration,
                save: !args.no_save,
            };
            shrinking.run(&target, &pool, failure, FailureSource::Generated { seed: search.seed, scale })
        }
        _ if pool.cancel.is_set() => {
            report::interrupted(console, &effort);
            Ok(Report::INCOMPLETE)
        }
        Err(error) => Err(error),
        Ok(None) if stats.invalid == stats.inputs => {
            Err(all_refused(stats.inputs, &stats.first_rejection.unwrap_or_default()))
        }
        Ok(None) if stats.invalid + stats.too_big == stats.inputs => {
            let cause = format!(
                "all {} inputs were too big for the reference, so no answer was checked",
                stats.too_big
            );
            Err(Error::new(cause).advice(stats.advice()))
        }
        Ok(None) => {
            samples::require_other_reference(&target)?;
            samples::require_new_inputs(&target, &stats)?;
            report::passed(console, &target, &stats, &effort);
            Ok(Report::PASSED)
        }
    }
}

fn slowest(
    context: &Context,
    args: &Args,
    search: &InputSearch,
    target: &StressTarget,
    pool: &Pool,
) -> Outcome {
    let console = &context.console;
    let problem = target.inputs.problem;
    report::announce_slowest(console, search.seed);
    let progress = Progress::new(console);
    let started = Instant::now();
    let found = find_slowest(search, target, pool, &|stats| {
        report::live(&progress, search, stats, started.elapsed())
    });
    drop(progress);
    let (stats, slowest) = found?;
    for (solution, slowest) in target.solutions.iter().zip(&slowest) {
        let mut saved = None;
        if slowest.result.verdict != Verdict::Ac && !args.no_save {
            saved = Some(problem.project.label(&save(&target.inputs, &slowest.input, None)?.input));
        }
        let shrink =
            shrink_command(context, &args.problem_args, &args.input_flags(), problem, solution.label);
        report::slowest(console, solution, slowest, saved.as_deref(), &shrink);
    }
    let failed = slowest.iter().filter(|slowest| slowest.result.verdict != Verdict::Ac).count();
    let effort = report::effort(&stats, target.runs.load(Ordering::Relaxed), started.elapsed());
    let mut verdicts = slowest.iter().map(|slowest| slowest.result.verdict);
    if failed > 0 && verdicts.all(|it| it == Verdict::Ac || target.is_unconfirmed(Reference::Nobody, it)) {
        report::unconfirmed(console, target);
        return Ok(Report::INCOMPLETE);
    }
    if failed == 0
        && let Some(doubt) = doubt(search, target, pool, &stats, &slowest)?
    {
        report::slowest_in_doubt(console, target, &stats, doubt, &effort);
        return Ok(Report::INCOMPLETE);
    }
    report::slowest_summary(console, target, &stats, failed, &effort);
    Ok(if failed == 0 { Report::PASSED } else { Report::FAILED })
}
