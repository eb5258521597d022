//! `judge import`: cases from a zip, a folder or another tool's file.

use std::path::PathBuf;

use process::catch_interrupts;

use super::adding::{conclude, load_problem};
use super::context::{Context, Outcome};
use crate::authoring::cases::ProblemCases;
use crate::authoring::{Creation, import, problem};
use crate::report::authoring;
use crate::support::error::At;
use crate::support::units::parse_size;

const HELP: &str = "\
A case that the problem already has is not added again. No file is replaced. Limits in a .prob or .yml \
file are saved, unless the problem sets its own.

Example:
  judge import dice tests.zip";

/// Copy cases from a zip, a folder, or a file of cph or cargo-compete
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The problem that gets the cases
    problem: String,
    /// The zip, folder or file that holds the cases
    path: PathBuf,
    /// Refuse a zip that is larger than this after unpacking
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_size)]
    max_size: u64,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = load_problem(context, Some(&args.problem))?;
    let project = &plan.project;
    let problem = &plan.problems[0];
    // So that Ctrl-C takes back what was written.
    catch_interrupts();
    let mut imported = import::read(&context.absolute(&args.path), args.max_size).at(args.path.display())?;

    let mut creation = Creation::new(&project.root);
    let mut added = ProblemCases::of(project, problem).merge(&mut creation, &imported.cases)?;
    let adopted = problem::adopt_settings(problem, &mut imported.settings)?;
    creation.keep();
    if !adopted.is_empty() {
        authoring::done(&context.console, "set", &adopted.join(", "));
    }
    added
        .notes
        .extend(problem::unmet(project, problem, &imported.settings).into_iter().chain(imported.notes));
    conclude(context, &plan, &added)
}
