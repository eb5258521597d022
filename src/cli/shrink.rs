//! `judge shrink`: shrink a failing case. `judge stress` ends in the same way.

use std::time::{Duration, SystemTime};

use process::Cancel;

use super::building::make_cases;
use super::context::Context;
use super::inferring::BoundsFlag;
use super::one_problem::{ProblemArgs, plan_without_errors};
use super::programs::{ChosenPrograms, Infer};
use crate::config::SearchFiles;
use crate::explain::Explainer;
use crate::formats::expected_path_for;
use crate::model::{Case, Plan, Problem, Report};
use crate::programs::Builds;
use crate::report::progress::Progress;
use crate::report::shrink::{self as report, NextSteps};
use crate::run::Pool;
use crate::stress::samples;
use crate::stress::save::{Saved, save};
use crate::stress::shrink::{FailureSource, Slowness, failure_on_case, shrink_failure};
use crate::stress::target::{FailingInput, Reference, StressTarget};
use crate::stress::too_big::InputSize;
use crate::support::error::{Error, Result};
use crate::support::names::suggest;
use crate::support::paths;
use crate::support::text::{count, quoted};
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

pub fn execute(context: &Context, args: &Args) -> Result<u8> {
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

/// `judge shrink` for the same programs, but for its case.
pub fn command(
    context: &Context,
    args: &ProblemArgs,
    flags: &[String],
    problem: &Problem,
    solution: &str,
) -> String {
    let flags = flags.iter().map(|word| format!(" {}", quoted(word)));
    args.command(context, "shrink", problem, solution) + &flags.collect::<String>()
}

/// Shrinks a failure, shows it and saves it.
pub struct Shrinking<'a> {
    pub context: &'a Context,
    pub builds: &'a Builds,
    pub problem_args: &'a ProblemArgs,
    /// The words of the flags that say where inputs and answers come from.
    pub flags: &'a [String],
    pub duration: Duration,
    pub save: bool,
}

impl Shrinking<'_> {
    pub fn run(
        &self,
        target: &StressTarget,
        pool: &Pool,
        failure: FailingInput,
        source: FailureSource,
    ) -> Result<u8> {
        let console = &self.context.console;
        let is_generated = matches!(source, FailureSource::Generated { .. });
        let explainer = Explainer { pool, builds: self.builds, since: SystemTime::now() };
        let progress = Progress::new(console);
        let mut shrunk = shrink_failure(pool, target, failure, source, self.duration, &|spent, values| {
            let remark = format!("s, down to {}; Ctrl-C keeps that", count(values, "value"));
            progress.show("shrinking", spent.as_secs() as usize, self.duration.as_secs() as usize, &remark);
        });
        drop(progress);

        let saved = self.save.then(|| save_failure(target, &shrunk.failure));
        let slow_input = match &shrunk.growth {
            Some(Slowness::ShownBy(input, _)) if self.save => save(&target.inputs, input, None).ok(),
            _ => None,
        };
        if self.problem_args.judging.explains() {
            explain(&explainer, target, &mut shrunk.failure);
        }
        let label = target.solutions[shrunk.failure.solution_index].label;
        let saved_file = saved.as_ref().and_then(|saved| saved.as_ref().ok());
        let failure = &shrunk.failure;
        let is_unconfirmed = is_generated && target.is_unconfirmed(failure.reference, failure.result.verdict);
        let next = NextSteps { is_unconfirmed, ..self.next_steps(target, label, saved_file, slow_input) };
        report::show(console, target, &shrunk, &next);
        // The failure is shown first, even if something went wrong on the way.
        saved.transpose()?;
        match shrunk.error {
            Some(error) => Err(error),
            None if is_unconfirmed => {
                crate::report::stress::unconfirmed(console, target);
                Ok(Report::INCOMPLETE)
            }
            None => Ok(Report::FAILED),
        }
    }

    fn next_steps<'a>(
        &self,
        target: &StressTarget,
        solution: &str,
        saved: Option<&'a Saved>,
        slow_input: Option<Saved>,
    ) -> NextSteps<'a> {
        let problem = target.inputs.problem;
        let bench = self.problem_args.command(self.context, "bench", problem, solution);
        let variable = target.inputs.spec.as_ref().and_then(|spec| spec.main_size());
        NextSteps {
            saved: saved.map(|saved| (saved, problem.project.label(&saved.input))),
            rerun: self.problem_args.command(self.context, "run", problem, solution),
            shrink: command(self.context, self.problem_args, self.flags, problem, solution),
            add: self.context.command(&["add", &problem.name]),
            slow_input: slow_input.map(|saved| problem.project.label(&saved.input)),
            is_unconfirmed: false,
            growth: variable.map(|variable| format!("{bench} --growth {}", quoted(variable))),
        }
    }
}

/// The answer is saved too, if it comes from the brute force and the spec is the user's own.
fn save_failure(target: &StressTarget, failure: &FailingInput) -> Result<Saved> {
    let is_trusted = failure.reference == Reference::Brute && !target.is_spec_inferred;
    let answer = if is_trusted { failure.expected.as_deref() } else { None };
    save(&target.inputs, &failure.input, answer)
}

fn explain(explainer: &Explainer, target: &StressTarget, failure: &mut FailingInput) {
    let problem = target.inputs.problem;
    let label = target.solutions[failure.solution_index].label;
    let Some(solution) = problem.solutions.iter().find(|it| it.label() == label) else { return };
    let explanation = explainer.explain_input(
        problem,
        solution,
        &failure.input,
        failure.expected.as_deref(),
        &failure.result,
    );
    explanation.unwrap_or_default().add_to(&mut failure.result);
}
