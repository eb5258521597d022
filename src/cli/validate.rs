//! `judge validate`: check the cases' inputs.

use process::Cancel;

use super::building::build;
use super::context::{Context, Outcome};
use super::flags::{Choose, Judging};
use super::programs::input_maker;
use crate::config::InputFiles;
use crate::inputs::advice::no_spec;
use crate::inputs::validate::validate;
use crate::model::{Case, Plan, Problem};
use crate::programs::Need;
use crate::report::progress::Progress;
use crate::report::validate::{self as validation, ValidatedProblem};
use crate::support::error::Error;

/// Check the input of each case with input.spec and validator.*
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge validate dice")]
pub struct Args {
    #[command(flatten)]
    choose: Choose,
    #[command(flatten)]
    inputs: InputFiles,
    /// How many cases run at the same time [default: the number of CPU cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let mut selection = args.choose.selection(context);
    selection.flags.files.inputs = args.inputs.clone();
    let plan = crate::formats::load(&selection)?;
    let judging = Judging { jobs: args.jobs.map(usize::from), ..Judging::default() };
    let pool = judging.pool(&Cancel::default())?;
    let mut needs = Vec::new();
    for problem in &plan.problems {
        needs.push((problem, Need::ValidateInputs));
        needs.extend(problem.cases.iter().map(|case| (problem, Need::MakeInput(case))));
    }
    let builds = build(&context.console, &needs, &pool);

    let mut errors = plan.errors.clone();
    let mut checked = Vec::new();
    let mut without_rules = Vec::new();
    let progress = Progress::new(&context.console);
    for (position, problem) in plan.problems.iter().enumerate() {
        if !has_rules(problem) {
            without_rules.push(problem.name.as_str());
            if problem.cases.iter().all(|case| case.generated.is_none()) {
                continue;
            }
        }
        let cases = chosen_cases(args, &plan, position);
        let outcome = input_maker(&builds, problem, None, &[]).and_then(|inputs| {
            validate(&inputs, &cases, &builds, &pool, |done| {
                progress.show("validating", done, cases.len(), &problem.name)
            })
        });
        match outcome {
            // Without rules nothing is known to be valid, but a generator that repeats itself still shows.
            Ok(validation) if !has_rules(problem) => {
                for gap in &validation.gaps {
                    context.console.note(&format!("{}: {gap}", problem.name));
                }
            }
            Ok(mut validation) => {
                errors.append(&mut validation.errors);
                checked.push(ValidatedProblem { problem: &problem.name, validation });
            }
            Err(error) => errors.push(error),
        }
    }
    drop(progress);
    if pool.cancel.is_set() {
        return Err(Error::new("interrupted"));
    }
    if let Some(first) = plan.problems.first()
        && without_rules.len() == plan.problems.len()
    {
        errors.push(no_spec(first));
    } else if errors.is_empty()
        && checked.iter().all(|entry| entry.validation.valid + entry.validation.faults.len() == 0)
    {
        errors.push(Error::new("there is no case to check").advice("add one under cases/"));
    }
    Ok(validation::show(&context.console, &checked, &without_rules, &errors))
}

fn has_rules(problem: &Problem) -> bool {
    problem.helpers.spec.is_some()
        || !problem.helpers.validators.is_empty()
        || problem.settings.groups.iter().any(|group| !group.inherited && !group.value.bounds.is_empty())
}

/// A problem without a solution has no task, but its cases are checked all the same.
fn chosen_cases<'a>(args: &Args, plan: &'a Plan, position: usize) -> Vec<&'a Case> {
    let problem = &plan.problems[position];
    match plan.tasks.iter().find(|task| task.problem == position) {
        Some(task) => task.cases.iter().map(|&case| &problem.cases[case]).collect(),
        None if args.choose.case.is_empty() => problem.cases.iter().collect(),
        None => Vec::new(),
    }
}
