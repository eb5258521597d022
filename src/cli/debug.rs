//! `judge debug`: start a debugger on one case.

use std::fs::File;

use process::{Cancel, run_attached};

use super::building::{build, make_cases, report_build_failure};
use super::by_hand;
use super::context::{Context, Outcome};
use super::sandbox::refuse_if_confined;
use crate::build::Failure;
use crate::config::Flags;
use crate::formats::{Selection, load_one};
use crate::language::trace::Probe;
use crate::programs::Need;
use crate::run::{Pool, limits};
use crate::state::History;
use crate::support::error::Error;
use crate::support::files::describe_io_error;

/// Run a solution on one case in gdb, lldb, pdb or jdb
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge debug dice --case sample-1")]
pub struct Args {
    /// A problem or a source file [default: the problem in this folder]
    problem: Option<String>,
    /// The name of the case [default: the first one that failed in the last run]
    #[arg(long)]
    case: Option<String>,
    /// Run it outside the sandbox, even if its settings ask for the sandbox
    #[arg(long)]
    no_sandbox: bool,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let case_patterns = Vec::from_iter(args.case.clone());
    let flags = Flags { no_sandbox: args.no_sandbox, ..Flags::default() };
    let selection = Selection { case_patterns, flags, ..context.select(args.problem.as_slice()) };
    let plan = load_one(&selection)?;
    let problem = &plan.problems[0];
    refuse_if_confined(problem)?;
    let console = context.console.on_stderr();
    if problem.helpers.interactor.is_some() {
        let error = Error::new("an interactive problem has no fixed input for the debugger");
        return Err(error
            .at(&problem.name)
            .advice("run it with `judge exec`, and type the interactor's lines yourself"));
    }
    let mut failures = load_one(&selection)?;
    History::load(&plan.project).keep_failed(&mut failures);
    let failed = failures.tasks.first();
    let Some(task) = failed.or(plan.tasks.iter().find(|task| !task.cases.is_empty())) else {
        let error = Error::new("there is no such case, or no solution");
        return Err(error.at(&problem.name).advice("`judge list -v` shows the solutions and the cases"));
    };
    let solution = plan.solution_of(task);
    let position = task.cases[0];
    let case = &problem.cases[position];
    let label = solution.label();
    let source = solution.source().ok_or_else(|| Error::new(format!("{label} has no source to debug")))?;
    if (source.language.definition.explain.flags)(Probe::Debugger).is_none() {
        let error = Error::new(format!("no debugger is known for {}", source.language.id));
        return Err(error.at(label).advice("`judge exec` runs it without a debugger"));
    }

    let pool = Pool::new(Some(1), &Cancel::default())?;
    make_cases(&console, problem, [position], &pool)?;
    let builds = build(&console, &[(problem, Need::Run(&solution.origin))], &pool);
    let plain = match builds.to_run(problem, &solution.origin) {
        Ok(plain) => plain,
        Err(failure) => return Ok(report_build_failure(&context.console, label, failure)),
    };
    let opened = by_hand::opened_files(&pool, &plain);
    let built = pool.run_alone(|worker| {
        let launcher = worker.launcher().map_err(|error| Failure::Judge(describe_io_error(&error)))?;
        builds.probe(launcher, problem, source, Probe::Debugger, problem.settings.build_time_limit)
    });
    drop(pool);
    let built = match built {
        Ok(built) => built,
        Err(failure) => return Ok(report_build_failure(&context.console, label, failure)),
    };

    // The debugger takes the judge's place, so nobody could remove a temporary file.
    let input = problem.project.state.join("debug.in");
    by_hand::save(by_hand::cleaned_input(problem, &case.input)?, &input)
        .map_err(|error| Error::file(format!("case {}", case.name), "copied", &error))?;
    let mut limits = limits(problem, None, false);
    let (mut program, usage) = built.debugger(&mut limits, &input)?;
    let why =
        if failed.is_none() && args.case.is_none() { ", since no case failed in an earlier run" } else { "" };
    console.note(&format!("{label} on case {}{why}: {usage}", case.name));
    if let Some(opened) = &opened {
        let content = File::open(&input).map_err(|error| Error::unreadable(input.display(), &error))?;
        program = by_hand::enter_folder(&console, &plain, opened, &program, content)?;
    }
    run_attached(&program, limits.stack, None)
        .map_err(|error| Error::system(&error).at("the debugger did not start"))
}
