//! `judge list`: what there is to judge.

use super::context::{Context, Outcome};
use super::flags::Choose;
use crate::build::write_editor_manifest;
use crate::model::Report;
use crate::report::terminal::listing;

/// Show problems, solutions, case counts and limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list dice -v   also name each case")]
pub struct Args {
    #[command(flatten)]
    choose: Choose,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let mut plan = crate::formats::load(&args.choose.selection(context))?;
    plan.require_solutions_and_cases();
    write_editor_manifest(&plan.project, &plan.programs);
    listing::show(&context.console, &plan);
    plan.errors.iter().for_each(|error| context.console.error(error));
    Ok(if plan.errors.is_empty() { Report::PASSED } else { Report::INCOMPLETE })
}
