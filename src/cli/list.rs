//! `judge list`: what there is to judge.

use super::context::{Context, Outcome};
use super::flags::Choose;
use crate::build::write_editor_manifest;
use crate::model::Report;
use crate::report::terminal::{listing, notes};

/// List the problems with their solutions, cases and limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge list dice -v   also show the name of each case")]
pub struct Args {
    #[command(flatten)]
    choose: Choose,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let mut plan = crate::formats::load(&args.choose.selection(context))?;
    args.choose.require_cases(context, &mut plan);
    write_editor_manifest(&plan.project, &plan.programs);
    listing::show(&context.console, &plan);
    notes::show(&context.console, &plan.notes);
    for error in &plan.errors {
        context.console.error(error);
    }
    Ok(if plan.errors.is_empty() { Report::PASSED } else { Report::INCOMPLETE })
}
