//! `judge exec`: run a solution by hand.

use std::io::{self, IsTerminal, Seek};
use std::path::Path;

use process::{Cancel, run_attached};

use super::building::{build, make_cases, report_build_failure};
use super::by_hand;
use super::context::{Context, Outcome};
use super::one_problem::main_solution;
use super::sandbox::refuse_if_confined;
use crate::config::Flags;
use crate::formats::Selection;
use crate::model::{Plan, Problem, Solution};
use crate::programs::Need;
use crate::run::{OpenedFiles, Pool};
use crate::support::error::{Error, Result};

/// Build and run a solution in this terminal, without judging it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo 58 | judge exec countdown\n  judge exec a.cpp --case sample-1 --local"
)]
pub struct Args {
    /// A problem (its main solution is used) or a source file [default: the problem in this folder]
    problem: Option<String>,
    /// Build with checks for overflow and memory errors
    #[arg(long)]
    checked: bool,
    /// Define LOCAL in place of ONLINE_JUDGE, to turn on your debug code
    #[arg(long)]
    local: bool,
    /// Use the input of this case instead of what you type
    #[arg(long, value_name = "CASE")]
    case: Option<String>,
    /// Run it outside the sandbox, even if its settings ask for the sandbox
    #[arg(long)]
    no_sandbox: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let case_patterns = Vec::from_iter(args.case.clone());
    let flags =
        Flags { checked: args.checked, local: args.local, no_sandbox: args.no_sandbox, ..Flags::default() };
    let selection = Selection { case_patterns, flags, ..context.select(args.problem.as_slice()) };
    let plan = crate::formats::load_one(&selection)?;
    let problem = &plan.problems[0];
    refuse_if_confined(problem)?;
    let case = args.case.as_ref().map(|name| the_case(&plan, name)).transpose()?;
    let solution = main_solution(&plan)?;
    let console = context.console.on_stderr();
    if plan.tasks.iter().filter(|task| folder_of(plan.solution_of(task)) == folder_of(solution)).count() > 1 {
        console.note(&format!("running {}; give a path to run another", solution.label()));
    }

    let pool = Pool::new(Some(1), &Cancel::default())?;
    let builds = build(&console, &[(problem, Need::Run(&solution.origin))], &pool);
    make_cases(&console, problem, case, &pool)?;
    let built = match builds.to_run(problem, &solution.origin) {
        Ok(built) => built,
        Err(failure) => return Ok(report_build_failure(&context.console, solution.label(), failure)),
    };
    let opened = by_hand::opened_files(&pool, &built);
    drop(pool);
    let mut stdin =
        case.map(|case| by_hand::cleaned_input(problem, &problem.cases[case].input)).transpose()?;
    let mut program = built.program.clone();
    if let (Some(opened), Some(input)) = (&opened, &mut stdin) {
        program = by_hand::enter_folder(&console, &built, opened, &program, &mut *input)?;
        input.rewind().map_err(|error| Error::system(&error))?;
    } else if let Some(opened) = opened.filter(|opened| lacks_its_input(context, problem, opened)) {
        if io::stdin().is_terminal() {
            console.note("it reads a file, so it starts only after you end the input");
        }
        program = by_hand::enter_folder(&console, &built, &opened, &program, io::stdin())?;
    } else {
        for file in problem.settings.input_file.iter().chain(&problem.settings.output_file) {
            console.note(&format!("this solution uses {file}, in the current folder"));
        }
    }
    run_attached(&program, built.limits.stack, stdin)
        .map_err(|error| Error::system(&error).at(format!("{} did not start", solution.label())))
}

/// Whether a loose program opens an input file that does not exist. If the user has that file, it is used.
fn lacks_its_input(context: &Context, problem: &Problem, opened: &OpenedFiles) -> bool {
    let has_own_file = opened.inputs.iter().any(|name| context.absolute(name).is_file());
    problem.loose.is_some() && !opened.inputs.is_empty() && !has_own_file
}

fn folder_of(solution: &Solution) -> Option<&Path> {
    solution.source()?.path.parent()
}

/// Returns its position in the problem.
fn the_case(plan: &Plan, name: &str) -> Result<usize> {
    let problem = &plan.problems[0];
    let flag = format!("--case {name}");
    match plan.tasks.first().map_or(&[][..], |task| &task.cases) {
        [only] => Ok(*only),
        [first, second, ..] => {
            let names = format!("{}, {}", problem.cases[*first].name, problem.cases[*second].name);
            Err(Error::new(format!("more than one case matches ({names})"))
                .at(flag)
                .advice("give the full name of one"))
        }
        [] if plan.errors.is_empty() => Err(Error::new("there is no solution to run on it").at(flag)),
        [] => Err(Error::joined(&plan.errors)),
    }
}
