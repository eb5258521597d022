//! `judge set`: write settings where they count for one problem.

use super::adding::load_problem;
use super::context::{Context, Outcome};
use crate::authoring::settings;
use crate::model::Report;
use crate::report::authoring;
use crate::support::paths;

const HELP: &str = "\
Examples:
  judge set b.cpp time_limit=3s tolerance=1e-6
  judge set dice groups.small.score=30";

/// Change a problem's settings, such as its limits
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A problem or a source file
    problem: String,
    /// The settings to write to problem.toml
    #[arg(value_name = "KEY=VALUE", required = true)]
    settings: Vec<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = load_problem(context, Some(&args.problem))?;
    let written = settings::set(&plan.problems[0], &args.settings)?;
    let file = paths::label(&plan.project.root, &written.file);
    authoring::done(&context.console, "set", &format!("{} in {file}", written.lines.join(", ")));
    Ok(Report::PASSED)
}
