//! `judge stress`: search for a failing input, then shrink it.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::anyhow;

use super::context::{Context, Outcome};
use super::prepare::{Cast, Subject, random_seed, sound_plan};
use super::shrink::Finish;
use crate::model::Report;
use crate::process::Cancel;
use crate::report::progress::Progress;
use crate::report::stress as report;
use crate::stress::inputs::{all_refused, no_spec};
use crate::stress::reduce::Lead;
use crate::stress::search::Search;
use crate::stress::{alone, samples};
use crate::support::units::parse_duration;

const USUAL_DURATION: Duration = Duration::from_secs(10);

/// Search for an input that a solution fails, shrink it, and save it as a case
#[derive(clap::Args)]
#[command(after_help = "\
Inputs come from the problem's input.spec or generator.*, and answers from its brute.*. Without that, the
solutions are compared with each other.

Examples:
  judge stress dice
  judge stress dice --duration 5min --checked")]
pub struct Args {
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 10s, unless --runs is given]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// The same seed tries the same inputs [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop shrinking after this long
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_duration)]
    shrink_duration: Duration,
    /// Show the failing input, but do not save it
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    subject: Subject,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let (console, subject) = (&context.console, &args.subject);
    let plan = sound_plan(&subject.selection(context))?;
    let problem = &plan.problems[0];
    if problem.helpers.spec.is_none() && problem.helpers.generator.is_none() {
        return Err(no_spec(problem));
    }
    let cast = Cast::for_search(&plan, console)?;
    let pool = subject.judging.pool(&Cancel::default())?;
    let (panel, _builds) = cast.build(console, &plan, &pool, subject.judging.mode())?;
    if let Some(warning) = alone(&pool, |worker| samples::vet(worker, &plan.project, &panel))? {
        console.note(&warning);
    }

    let duration = args.duration.or(args.runs.is_none().then_some(USUAL_DURATION));
    let search = Search { seed: args.seed.unwrap_or_else(random_seed), most_inputs: args.runs, duration };
    report::announce(console, &panel, search.seed);
    let (progress, started) = (Progress::new(console), Instant::now());
    let (tally, found) =
        search.run(&panel, &pool, |tally| report::live(&progress, &search, tally, started.elapsed()));
    drop(progress);
    let effort = report::effort(&tally, panel.runs.load(Ordering::Relaxed), started.elapsed());

    match found {
        Ok(Some((failure, scale))) => {
            report::found(console, &panel, &failure, &tally, &effort);
            let finish =
                Finish { context, subject, plan: &plan, duration: args.shrink_duration, save: !args.no_save };
            finish.run(&panel, &pool, (failure, Lead::Generated { seed: search.seed, scale }))
        }
        _ if pool.cancel.is_set() => {
            report::interrupted(console, &effort);
            Ok(Report::INCOMPLETE)
        }
        Err(error) => Err(error),
        Ok(None) if tally.invalid == tally.inputs => {
            Err(all_refused(tally.inputs, &tally.first_objection.unwrap_or_default()))
        }
        Ok(None) if tally.invalid + tally.too_big == tally.inputs => Err(anyhow!(
            "all {} inputs were too big for the reference, so no answer was checked; {}",
            tally.too_big,
            tally.remedy()
        )),
        Ok(None) => {
            report::passed(console, &panel, &tally, &effort);
            Ok(Report::PASSED)
        }
    }
}
