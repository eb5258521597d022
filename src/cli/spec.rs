//! `judge spec`: infer a problem's `input.spec`.

use process::Cancel;

use super::context::{Context, Outcome};
use super::flags::Judging;
use super::inferring::{BoundsFlag, choose_spec, save_spec};
use crate::inputs::inferred::infer_specs;
use crate::model::Report;
use crate::report::console::write_data;
use crate::support::error::{At, Error};
use crate::support::text::printable;

/// Guess the input format (input.spec) from the cases and README.md
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge spec dice\n  judge spec dice --write")]
pub struct Args {
    /// The problem [default: the problem in this folder]
    problem: Option<String>,
    /// Also save it as the problem's input.spec, unless that file exists
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    bounds: BoundsFlag,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = crate::formats::load_one(&context.select(args.problem.as_slice()))?;
    let problem = &plan.problems[0];
    let console = context.console.on_stderr();
    let bounds = args.bounds.parse()?;
    let candidates = match infer_specs(problem, None) {
        Ok(candidates) => candidates,
        Err(why) => {
            let error = Error::new(format!("input.spec cannot be inferred: {why}"));
            return Err(error.at(&problem.name).advice("add a sample, or write it yourself"));
        }
    };
    let pool = Judging::default().pool(&Cancel::default())?;
    let source = choose_spec(&console, problem, &pool, candidates).within(&bounds).at("--bounds")?.source();
    write_data(source.lines().map(|line| printable(line) + "\n").collect::<String>().as_bytes())?;
    if args.write {
        save_spec(&console, problem, &source)?;
    }
    Ok(Report::PASSED)
}
