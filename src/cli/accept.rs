//! `judge accept`: keep what a solution prints as one more right answer.

use process::Cancel;

use super::building::{build, build_error};
use super::context::{Context, Outcome};
use super::one_problem::{main_solution, plan_without_errors};
use crate::authoring::accept::{Acceptance, accept};
use crate::formats::Selection;
use crate::model::Report;
use crate::programs::Need;
use crate::report::authoring;
use crate::run::Pool;
use crate::support::error::Error;

const HELP: &str = "\
Use this when a problem allows several answers. The expected file does not change. The new answer is saved in \
the folder _accepted/ among the cases; delete it there to undo this.

Examples:
  judge accept abc300/c --case sample-2   accept the output for one case
  judge accept b.cpp                      accept the output for every case where it differs";

/// Save a solution's output as one more right answer
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A problem (its main solution is used) or a source file [default: the problem in this folder]
    problem: Option<String>,
    /// Use only the cases with this name, group, pattern or path
    #[arg(long, value_name = "CASE")]
    case: Vec<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let selection = Selection { case_patterns: args.case.clone(), ..context.select(args.problem.as_slice()) };
    let plan = plan_without_errors(&selection)?;
    let problem = &plan.problems[0];
    let solution = main_solution(&plan)?;
    if plan.tasks[0].cases.is_empty() {
        let advice = format!("`{}` adds one", context.command(&["add", &problem.name]));
        return Err(Error::new("has no cases").at(&problem.name).advice(advice));
    }
    // Without this, one command would turn every wrong answer into a pass.
    if !problem.settings.many_answers && args.case.is_empty() {
        let advice = "if it allows them, set many_answers = true, or choose the case with --case";
        return Err(Error::new("its settings do not say that it allows several answers")
            .at(&problem.name)
            .advice(advice));
    }
    let pool = Pool::new(Some(1), &Cancel::default())?;
    let builds = build(console, &[(problem, Need::Judge(&solution.origin))], &pool);
    let built = builds
        .to_judge(problem, &solution.origin)
        .map_err(|failure| build_error(solution.label(), failure))?;

    let mut code = Report::PASSED;
    for &position in &plan.tasks[0].cases {
        let case = &problem.cases[position];
        match pool.run_alone(|worker| accept(worker, &built, case)) {
            Ok(Acceptance::Kept { file, difference }) => {
                authoring::accepted(console, &case.name, &file, &difference)
            }
            Ok(Acceptance::Known) => {
                authoring::done(console, "passes", &format!("case {} already", case.name))
            }
            Err(error) => {
                console.error(error.at(format!("case {}", case.name)));
                code = Report::INCOMPLETE;
            }
        }
    }
    Ok(code)
}
