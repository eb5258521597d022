//! `judge shrink`: shrink a failing case.

use std::time::Duration;

use process::Cancel;
use spec::InputSize;

use super::building::make_cases;
use super::context::{Context, Outcome};
use super::inferring::BoundsFlag;
use super::one_problem::{ProblemArgs, plan_without_errors, refuse_unowned_brute};
use super::programs::{ChosenPrograms, Infer};
use super::shrinking::Shrinking;
use crate::config::SearchFiles;
use crate::formats::expected_path_for;
use crate::model::{Case, Plan, Report};
use crate::report::progress::Progress;
use crate::report::shrink as report;
use crate::stress::samples;
use crate::stress::shrink::{FailureSource, failure_on_case};
use crate::support::error::{Error, Result};
use crate::support::names::suggest;
use crate::support::paths;
use crate::support::units::parse_duration;

const LIST_CASES: &str = "`judge list -v` shows the cases";

/// Make a failing case as small as possible
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge shrink dice large/7",
    override_usage = "judge shrink [OPTIONS] [PROBLEM] <CASE>"
)]
pub struct Args {
    /// Stop after this time. Ctrl-C also stops, and keeps the smallest input so far
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = parse_duration)]
    duration: Duration,
    /// Show the small input, but do not save it
    #[arg(long)]
    no_save: bool,
    #[command(flatten)]
    problem_args: ProblemArgs,
    #[command(flatten)]
    files: SearchFiles,
    #[command(flatten)]
    bounds: BoundsFlag,
    /// The name of a case, or the path of an input file
    #[arg(help_heading = None)]
    case: Option<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let problem_args = &args.problem_args;
    let mut selection = problem_args.selection(context);
    // A single word is the case. clap's own rule for that refuses a flag between two words.
    let Some(wanted) = args.case.clone().or_else(|| selection.filters.pop()) else {
        let cause = "name the case to shrink, as in `judge shrink dice large/7`";
        return Err(Error::new(cause).advice(LIST_CASES));
    };
    selection.flags.files = args.files.clone();
    let plan = plan_without_errors(&selection)?;
    let problem = &plan.problems[0];
    let case = find_case(context, &plan, &wanted)?;
    refuse_unowned_brute(problem, &selection)?;
    let programs = ChosenPrograms::for_search(&plan, console)?;
    let pool = problem_args.judging.pool(&Cancel::default())?;
    make_cases(console, problem, problem.cases.iter().position(|it| it.name == case.name), &pool)?;
    let (target, builds) =
        programs.build(console, &plan, &pool, Infer::UnlessGenerator(Some(&case)), &args.bounds)?;

    let progress = Progress::new(console);
    progress.show("judging", 0, 1, &case.name);
    let (failure, values) = pool.run_alone(|worker| {
        if let Some(fault) = target.inputs.why_invalid(worker, &case)? {
            let cause = format!("{fault}\nonly a valid input can be shrunk");
            return Err(Error::new(cause).advice("fix the case, or the rule that it breaks"));
        }
        let input = target.inputs.read(&case.input)?;
        Ok((failure_on_case(worker, &target, &case, &input)?, InputSize::of(&input).values))
    })?;
    drop(progress);
    let Some(failure) = failure else {
        report::nothing_to_shrink(console, &case.name);
        return Ok(Report::PASSED);
    };
    pool.run_alone(|worker| samples::check(worker, &target))?;
    let shrinking = Shrinking {
        context,
        builds: &builds,
        problem_args,
        flags: &[args.files.words(), args.bounds.words()].concat(),
        duration: args.duration,
        save: !args.no_save,
    };
    shrinking.run(&target, &pool, failure, FailureSource::Case { values })
}

fn find_case(context: &Context, plan: &Plan, wanted: &str) -> Result<Case> {
    let problem = &plan.problems[0];
    let folder = &problem.cases_folder;
    let cases = &problem.cases;
    let places = [context.absolute(wanted.as_ref()), plan.project.root.join(wanted), folder.join(wanted)];
    let by_name = cases.iter().find(|case| case.name == wanted);
    if let Some(case) =
        by_name.or_else(|| cases.iter().find(|case| case.files().any(|file| places.contains(file))))
    {
        return Ok(case.clone());
    }
    let Some(input) =
        places.into_iter().chain([folder.join(format!("{wanted}.in"))]).find(|path| path.is_file())
    else {
        let advice = suggest(wanted, cases.iter().map(|case| case.name.as_str()), LIST_CASES);
        return Err(if wanted == problem.name {
            Error::new("name the case to shrink after the problem").advice(advice)
        } else {
            Error::new(format!("problem {} has no such case", problem.name)).at(wanted).advice(advice)
        });
    };
    let expected = expected_path_for(paths::parent(&input), &input);
    let expected = Some(expected).filter(|path| path.is_file() && *path != input);
    Ok(Case::new(wanted, input, expected))
}
