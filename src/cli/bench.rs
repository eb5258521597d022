//! `judge bench`: rank a problem's solutions by time, or measure how their time grows.

use std::path::PathBuf;

use process::{Cancel, interruption};
use spec::{InputRequest, Size};

use super::building::make_cases;
use super::context::{Context, Outcome};
use super::guarded::guarded_paths;
use super::inferring::BoundsFlag;
use super::one_problem::{ProblemArgs, check_pins, parse_pin, plan_without_errors, require_variable};
use super::programs::{ChosenPrograms, Infer};
use crate::bench::growth::Scaling;
use crate::bench::ranking::time_solutions;
use crate::config::InputFiles;
use crate::formats::Selection;
use crate::inputs::advice::no_spec;
use crate::inputs::{pins_for_one_test, stage};
use crate::model::{Case, Plan, Report};
use crate::report::bench::{self as report, Bench, GrowthCurves, Results};
use crate::report::console::Console;
use crate::report::files::Destination;
use crate::report::html;
use crate::report::progress::Progress;
use crate::run::Worker;
use crate::stress::target::StressTarget;
use crate::support::error::{Error, Result};
use crate::support::text::{count, thousands};

/// Compare the speed of solutions, or measure how their time grows
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge bench dice\n  judge bench countdown --growth target")]
pub struct Args {
    /// Measure how the time grows with this variable of input.spec, such as n
    #[arg(long, value_name = "VARIABLE")]
    growth: Option<String>,
    /// How many times to run each case [default: 10, but stop after 3 or more once 10 s have passed]
    #[arg(long, value_name = "N", conflicts_with = "growth", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    /// Use only the cases with this name, group, pattern or path
    #[arg(long, value_name = "CASE", conflicts_with_all = ["growth", "max", "set"])]
    case: Vec<String>,
    /// Run on the largest generated input instead of the cases
    #[arg(long, conflicts_with = "growth")]
    max: bool,
    /// Give a variable this value in generated inputs, such as n=1000 (can be repeated)
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_pin)]
    set: Vec<(String, i64)>,
    /// The random seed for generated inputs
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    problem_args: ProblemArgs,
    #[command(flatten)]
    inputs: InputFiles,
    #[command(flatten)]
    bounds: BoundsFlag,
    /// Also write the results as JSON (FILE can be - for stdout)
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    json: Option<PathBuf>,
    /// Also write a web page with a chart
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
}

type Render = fn(&Result<Bench>) -> Vec<u8>;

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let mut selection = args.problem_args.selection(context);
    selection.case_patterns = args.case.clone();
    selection.joins_approaches = true;
    selection.flags.files.inputs = args.inputs.clone();
    selection.reports = args.json.iter().chain(&args.html).map(|path| context.absolute(path)).collect();
    let guarded = guarded_paths(&selection);
    if args.json.is_some() && args.json == args.html {
        return Err(
            Error::new("--json and --html name the same file").advice("give each report its own file")
        );
    }
    let mut files = Vec::new();
    for (path, render, opening) in [
        (&args.json, report::json::render as Render, report::json::OPENING),
        (&args.html, report::html::render, html::OPENING),
    ] {
        let Some(path) = path else { continue };
        let file = Destination::new(path, &context.start, &guarded, opening)?;
        // So that a bad path fails early, and no older figures outlive a killed run.
        if file.is_file() {
            file.write(&render(&Err(Error::new("the run did not finish"))))?;
        }
        files.push((file, render));
    }
    let on_stdout = files.iter().any(|(file, _)| file.is_stdout());
    let console = if on_stdout { context.console.on_stderr() } else { context.console };

    let mut bench = measure(&console, &selection, args);
    match &bench {
        Ok(bench) => report::terminal::show(&console, bench),
        Err(_) if interruption().is_some() => bench = Err(Error::new("interrupted")),
        Err(_) => {}
    }
    for (file, render) in &files {
        file.write(&render(&bench))?;
    }
    Ok(if bench?.passed() { Report::PASSED } else { Report::FAILED })
}

fn measure(console: &Console, selection: &Selection, args: &Args) -> Result<Bench> {
    let plan = plan_without_errors(selection)?;
    let programs = ChosenPrograms::of_chosen(&plan);
    let pool = args.problem_args.judging.pool(&Cancel::default())?;
    if args.growth.is_none() && !args.max && args.set.is_empty() {
        make_cases(console, &plan.problems[0], plan.cases_due(0), &pool)?;
    }
    let infer = match (&args.growth, args.set.is_empty()) {
        (None, true) if args.max => Infer::UnlessGenerator(None),
        (None, true) => Infer::Never,
        _ => Infer::Always,
    };
    let (target, _builds) = programs.build(console, &plan, &pool, infer, &args.bounds)?;
    check_pins(target.inputs.spec.as_ref(), &args.set)?;
    if plan.problems[0].settings.checked {
        console.note(
            "--checked makes compiled programs several times slower; leave it out to get realistic times",
        );
    }
    let progress = Progress::new(console);
    let results = pool.run_alone(|worker| match &args.growth {
        Some(variable) => grow(worker, &target, variable, args, &progress),
        None => rank(worker, &target, &plan, args, &progress),
    })?;
    let mut unexpected = Vec::new();
    for (source, result) in results.failures() {
        let solution = programs.solutions.iter().find(|solution| solution.label() == source);
        if !solution.is_some_and(|solution| solution.expectation.permits(&result.name, result.verdict)) {
            unexpected.push(source.to_owned());
        }
    }
    Ok(Bench { problem: target.inputs.problem.name.clone(), unexpected, results })
}

fn rank(
    worker: &mut Worker,
    target: &StressTarget,
    plan: &Plan,
    args: &Args,
    progress: &Progress,
) -> Result<Results> {
    let problem = target.inputs.problem;
    let mut cases: Vec<Case> = plan.tasks[0].cases.iter().map(|&case| problem.cases[case].clone()).collect();
    let mut workload = count(cases.len(), "case");
    if args.max || !args.set.is_empty() || cases.is_empty() {
        require_generated_inputs_can_run(target)?;
        let input = target
            .inputs
            .make_valid(worker, InputRequest { seed: args.seed, size: Size::Largest, pins: &args.set })?;
        cases = vec![Case::new("generated", stage(worker, &input)?, None)];
        workload = format!("the largest generated input{}", report::describe_pins(&args.set));
    }
    let rounds = args.runs.map(|runs| runs as usize);
    let observe = |round, most, label: &str| progress.show("timing", round, most, label);
    Ok(Results::Ranking {
        workload,
        timings: time_solutions(worker, &target.solutions, &cases, rounds, observe)?,
    })
}

fn grow(
    worker: &mut Worker,
    target: &StressTarget,
    variable: &str,
    args: &Args,
    progress: &Progress,
) -> Result<Results> {
    require_generated_inputs_can_run(target)?;
    let spec = target.inputs.spec.as_ref().ok_or_else(|| no_spec(target.inputs.problem))?;
    let range = require_variable(spec, "--growth", variable)?;
    let mut pins = args.set.clone();
    if pins.iter().any(|(name, _)| name == variable) {
        return Err(Error::new(format!("--growth changes {variable}, so --set cannot give it one value"))
            .advice("remove one of the two flags"));
    }
    // Many tests of the largest size each would be far past what any problem allows.
    for (tests, count) in pins_for_one_test(spec, variable) {
        if pins.iter().all(|(name, _)| *name != tests) {
            pins.push((tests, count));
        }
    }
    let scaling = Scaling {
        inputs: &target.inputs,
        variable,
        range,
        step: spec.step_of(variable),
        pins,
        seed: args.seed,
    };
    let mut curves = Vec::new();
    for (index, solution) in target.solutions.iter().enumerate() {
        curves.push(scaling.measure(worker, solution, |size| {
            let remark = format!("{} at {variable} = {}", solution.label, thousands(size.max(0) as u64));
            progress.show("measuring", index, target.solutions.len(), &remark);
        })?);
    }
    Ok(Results::Growth(GrowthCurves {
        variable: variable.into(),
        largest: scaling.largest(),
        pins: scaling.pins,
        curves,
    }))
}

fn require_generated_inputs_can_run(target: &StressTarget) -> Result<()> {
    let problem = target.inputs.problem;
    if problem.helpers.interactor.is_some() && problem.settings.expected_files {
        let cause = "a generated input has no expected file for the interactor";
        return Err(Error::new(cause).advice("set expected_files = false"));
    }
    Ok(())
}
