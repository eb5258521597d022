//! `judge validate`: check the cases' inputs.

use std::sync::OnceLock;

use anyhow::bail;
use process::Cancel;

use super::context::{Context, Outcome, build};
use super::flags::{Choose, Judging};
use super::prepare::inputs;
use crate::model::{Case, Problem};
use crate::pipeline::{CaseMaker, Need};
use crate::report::progress::Progress;
use crate::report::validate::{self as validation, Checked};
use crate::stress::inputs::{load_spec, no_spec};
use crate::stress::validate::why_invalid;

/// Check the cases' inputs against input.spec and validator.*
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge validate dice")]
pub struct Args {
    #[command(flatten)]
    choose: Choose,
    /// Cases at once [default: the cores this process may use]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = crate::formats::load(&args.choose.selection(context))?;
    let judging = Judging { jobs: args.jobs.map(usize::from), ..Judging::default() };
    let pool = judging.pool(&Cancel::default())?;
    let mut needs = Vec::new();
    for problem in &plan.problems {
        needs.push((problem, Need::ValidateInputs));
        needs.extend(problem.cases.iter().map(|case| (problem, Need::MakeInput(case))));
    }
    let builds = build(&context.console, &needs, &pool, judging.mode());

    let has_rules =
        |problem: &Problem| problem.helpers.spec.is_some() || !problem.helpers.validators.is_empty();
    let (mut errors, mut checked) = (plan.errors.clone(), Vec::new());
    let progress = Progress::new(&context.console);
    for (index, problem) in plan.problems.iter().enumerate().filter(|(_, problem)| has_rules(problem)) {
        let inputs =
            match load_spec(&plan.project, problem).and_then(|spec| inputs(&builds, problem, spec, &[])) {
                Ok(inputs) => inputs,
                Err(error) => {
                    errors.push(error.to_string());
                    continue;
                }
            };
        let cases: Vec<&Case> = match plan.tasks.iter().find(|task| task.problem == index) {
            Some(task) => task.cases.iter().map(|&case| &problem.cases[case]).collect(),
            None if args.choose.case.is_empty() => problem.cases.iter().collect(),
            None => Vec::new(),
        };
        let maker = CaseMaker::new(problem, &builds);
        let results: Vec<_> = cases.iter().map(|_| OnceLock::new()).collect();
        pool.for_each(cases.len(), |worker, case| {
            progress.show("validating", case, cases.len(), &problem.name);
            results[case].get_or_init(|| match (&cases[case].generated, &maker) {
                (Some(generated), Ok(maker)) => Ok(maker
                    .input(worker, cases[case], &generated.generator)
                    .err()
                    .map(|fault| fault.in_full())),
                _ => why_invalid(worker, &plan.project, &inputs, cases[case]),
            });
        });
        let mut entry = Checked { problem: &problem.name, valid: 0, faults: Vec::new() };
        for result in results.into_iter().filter_map(OnceLock::into_inner) {
            match result {
                Ok(None) => entry.valid += 1,
                Ok(Some(fault)) => entry.faults.push(fault),
                Err(error) => errors.push(error.to_string()),
            }
        }
        checked.push(entry);
    }
    drop(progress);
    if pool.cancel.is_set() {
        bail!("interrupted");
    }
    let without_rules: Vec<_> = plan.problems.iter().filter(|problem| !has_rules(problem)).collect();
    if let (Some(first), true) = (without_rules.first(), without_rules.len() == plan.problems.len()) {
        errors.push(no_spec(first).to_string());
    } else if errors.is_empty() && checked.iter().all(|entry| entry.valid + entry.faults.len() == 0) {
        errors.push("there is no case to check; add one under cases/".into());
    }
    let names: Vec<_> = without_rules.iter().map(|problem| problem.name.as_str()).collect();
    Ok(validation::show(&context.console, &checked, &names, &errors))
}
