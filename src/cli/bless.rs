//! `judge bless`: write expected files from a solution that is trusted.

use process::{Cancel, interruption};

use super::building::{build, build_error};
use super::context::{Context, Outcome};
use super::flags::{Choose, Judging, Substitute};
use super::one_problem::is_template;
use super::sandbox::require_sandbox_if_wanted;
use crate::authoring::bless::{self, AnswerUpdate, BlessJob, CaseUpdate};
use crate::model::{Case, Origin, Plan, Problem, Report, Solution, Task};
use crate::programs::{Builds, Need};
use crate::report::authoring;
use crate::report::progress::Progress;
use crate::run::Pool;
use crate::stress::NamedSolution;
use crate::support::error::{Error, Result};
use crate::support::text::count;
use crate::verdict::Verdict;

/// How many of a problem's refused runs are explained in full.
const EXPLAINED: usize = 3;

const HELP: &str = "\
The answers come from brute.*. If there is none, or a case is too large for it, they come from the main \
solution. When both give an answer, the two are compared. The output of a run that crashes or breaks a limit \
is never saved. For generated cases, hashes are saved in generated.lock.

Examples:
  judge bless dice
  judge bless dice --case large -t 60s   give a slow solution more time";

/// Write the missing expected files from a solution's output
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Also replace the saved answers that differ, and show the changes
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    choose: Choose,
    #[command(flatten)]
    substitute: Substitute,
    #[command(flatten)]
    judging: Judging,
}

/// A job whose programs are not built yet.
struct UnbuiltJob<'a> {
    problem: &'a Problem,
    programs: Vec<Solution>,
    cases: Vec<&'a Case>,
}

#[derive(Default)]
struct BlessTally {
    written: usize,
    unchanged: usize,
    refused: usize,
    timed_out: bool,
    errors: Vec<Error>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let selection = args.substitute.apply(context, args.choose.selection(context));
    let plan = crate::formats::load(&args.judging.apply(selection))?;
    require_sandbox_if_wanted(&plan)?;
    let mut tally = BlessTally { errors: plan.errors.clone(), ..BlessTally::default() };
    let jobs = jobs(context, args, &plan, &mut tally.errors);

    let pool = args.judging.pool(&Cancel::default())?;
    let mut needs = Vec::new();
    for job in &jobs {
        needs.extend(job.programs.iter().map(|program| (job.problem, Need::Judge(&program.origin))));
        needs.extend(job.cases.iter().map(|case| (job.problem, Need::MakeCase(case))));
    }
    let builds = build(console, &needs, &pool);
    for job in jobs.iter().take_while(|_| interruption().is_none()) {
        if let Err(error) = tally.record(context, &builds, &pool, job, args.overwrite) {
            tally.errors.push(error);
        }
    }
    for error in &tally.errors {
        console.error(error);
    }
    Ok(interruption().unwrap_or_else(|| tally.conclude(context, args)))
}

fn jobs<'a>(context: &Context, args: &Args, plan: &'a Plan, errors: &mut Vec<Error>) -> Vec<UnbuiltJob<'a>> {
    let mut jobs = Vec::new();
    for (position, problem) in plan.problems.iter().enumerate() {
        let tasks: Vec<_> = plan.tasks.iter().filter(|task| task.problem == position).collect();
        let has_substitute = args.substitute != Substitute::default();
        if has_substitute && tasks.len() > 1 {
            errors.push(
                Error::new("bless takes its answers from one program").advice("give --solution one file"),
            );
            continue;
        }
        let mut cases = cases_due(args, problem, &tasks);
        if cases.is_empty() {
            continue;
        }
        if let Some(reason) = bless::exemption(problem) {
            // The inputs of generated cases are recorded all the same.
            cases.retain(|case| case.generated.is_some() && case.expected.is_none());
            if cases.is_empty() {
                context.console.note(&format!("{} is left out: {reason}", problem.name));
            } else {
                jobs.push(UnbuiltJob { problem, programs: Vec::new(), cases });
            }
            continue;
        }
        let programs = if has_substitute {
            Vec::from_iter(problem.solutions.last().cloned())
        } else {
            own_programs(problem, &tasks)
        };
        if programs.is_empty() {
            let error = Error::new("there is no solution that is expected to pass")
                .at(format!("problems/{}", problem.name));
            errors.push(error.advice("add brute.* there, or give --solution FILE"));
        } else {
            jobs.push(UnbuiltJob { problem, programs, cases });
        }
    }
    jobs
}

fn cases_due<'a>(args: &Args, problem: &'a Problem, tasks: &[&Task]) -> Vec<&'a Case> {
    let mut cases: Vec<&Case> = match tasks.first() {
        Some(task) => task.cases.iter().map(|&case| &problem.cases[case]).collect(),
        // A problem that has only its reference so far has no task.
        None if problem.solutions.is_empty() && args.choose.case.is_empty() => problem.cases.iter().collect(),
        None => Vec::new(),
    };
    cases.retain(|case| args.overwrite || case.expected.is_none() || case.generated.is_some());
    cases
}

/// Returns the brute force, and then the first chosen solution that is meant to pass. Either may be missing.
fn own_programs(problem: &Problem, tasks: &[&Task]) -> Vec<Solution> {
    let brute = problem.helpers.brute.clone().map(|source| Solution::new(Origin::Source(source)));
    let mut right: Vec<_> = tasks.iter().map(|task| &problem.solutions[task.solution]).collect();
    right.retain(|solution| solution.expectation.is_all_ac());
    let written = right.iter().find(|solution| !is_template(problem, solution));
    let main = written.or(right.first()).copied();
    brute.into_iter().chain(main.cloned()).collect()
}

impl BlessTally {
    fn record(
        &mut self,
        context: &Context,
        builds: &Builds,
        pool: &Pool,
        job: &UnbuiltJob,
        overwrite: bool,
    ) -> Result<()> {
        let problem = job.problem;
        let mut programs = Vec::new();
        for program in &job.programs {
            let label = program.label();
            match builds.to_judge(problem, &program.origin) {
                Ok(built) => programs.push(NamedSolution { label, built }),
                Err(failure) if programs.is_empty() => return Err(build_error(label, failure)),
                Err(_) => {
                    context.console.note(&format!("{label} does not build, so its answers are not compared"))
                }
            }
        }
        let progress = Progress::new(&context.console);
        let outcome = BlessJob { problem, cases: job.cases.clone(), overwrite, programs }.run(
            builds,
            pool,
            |done| progress.show("running", done, job.cases.len(), &problem.name),
        )?;
        drop(progress);
        let refused_before = self.refused;
        for CaseUpdate { program: by, update } in outcome.cases {
            let update = match update {
                Ok(update) => update,
                Err(error) => {
                    self.errors.push(error);
                    continue;
                }
            };
            match &update {
                AnswerUpdate::Written { .. }
                | AnswerUpdate::Replaced { .. }
                | AnswerUpdate::Recorded { .. } => self.written += 1,
                AnswerUpdate::Unchanged => self.unchanged += 1,
                AnswerUpdate::Refused(result) if result.verdict == Verdict::Skip => continue,
                AnswerUpdate::Refused(result) if result.verdict == Verdict::Je => {
                    self.errors.push(
                        Error::new(result.in_full()).at(format!("{}, case {}", problem.name, result.name)),
                    );
                    continue;
                }
                AnswerUpdate::Refused(result) => {
                    self.refused += 1;
                    self.timed_out |= result.verdict == Verdict::Tle;
                }
            }
            let in_full = self.refused - refused_before <= EXPLAINED;
            authoring::answer_update(&context.console, by, &update, in_full);
        }
        for warning in &outcome.warnings {
            context.console.note(warning);
        }
        Ok(())
    }

    fn conclude(&self, context: &Context, args: &Args) -> u8 {
        let console = &context.console;
        if self.unchanged > 0 {
            authoring::done(
                console,
                "kept",
                &format!("{} with the same answer", count(self.unchanged, "expected file")),
            );
        }
        let words: Vec<_> =
            ["run"].into_iter().chain(args.choose.filters.iter().map(String::as_str)).collect();
        let run = context.command(&words);
        if !self.errors.is_empty() {
            return Report::INCOMPLETE;
        }
        if self.timed_out {
            authoring::next(
                console,
                "give it more time with -t 60s, or choose a faster solution with --solution FILE",
            );
            return Report::FAILED;
        }
        if self.refused > 0 {
            authoring::next(console, "fix the solution or the input, then bless again");
            return Report::FAILED;
        }
        if self.written + self.unchanged == 0 {
            console.note("no expected file is missing; --overwrite replaces those that are there");
            authoring::next(console, &format!("`{run}` judges the solutions"));
        } else {
            authoring::next(console, &format!("check that the answers are right; `{run}` then uses them"));
        }
        Report::PASSED
    }
}
