//! How `judge shrink` and `judge stress` end: the failing input is shrunk, shown and saved.

use std::time::{Duration, SystemTime};

use super::context::{Context, Outcome};
use super::one_problem::ProblemArgs;
use crate::explain::Explainer;
use crate::model::{Problem, Report};
use crate::programs::Builds;
use crate::report::progress::Progress;
use crate::report::shrink::{self as report, NextSteps};
use crate::run::Pool;
use crate::stress::save::{Saved, save};
use crate::stress::shrink::{FailureSource, Slowness, shrink_failure};
use crate::stress::target::{FailingInput, Reference, StressTarget};
use crate::support::error::Result;
use crate::support::text::{count, quoted};

/// The `judge shrink` command for the same programs. The caller adds the case.
pub fn shrink_command(
    context: &Context,
    args: &ProblemArgs,
    flags: &[String],
    problem: &Problem,
    solution: &str,
) -> String {
    let flags = flags.iter().map(|word| format!(" {}", quoted(word)));
    args.command(context, "shrink", problem, solution) + &flags.collect::<String>()
}

/// Shrinks a failure, shows it and saves it.
pub struct Shrinking<'a> {
    pub context: &'a Context,
    pub builds: &'a Builds,
    pub problem_args: &'a ProblemArgs,
    /// The words of the flags that say where inputs and answers come from.
    pub flags: &'a [String],
    pub duration: Duration,
    pub save: bool,
}

impl Shrinking<'_> {
    pub fn run(
        &self,
        target: &StressTarget,
        pool: &Pool,
        failure: FailingInput,
        source: FailureSource,
    ) -> Outcome {
        let console = &self.context.console;
        let is_generated = matches!(source, FailureSource::Generated { .. });
        let explainer = Explainer { pool, builds: self.builds, since: SystemTime::now() };
        let progress = Progress::new(console);
        let mut shrunk = shrink_failure(pool, target, failure, source, self.duration, &|spent, values| {
            let remark = format!("s, down to {}; Ctrl-C keeps that", count(values, "value"));
            progress.show("shrinking", spent.as_secs() as usize, self.duration.as_secs() as usize, &remark);
        });
        drop(progress);

        let saved = self.save.then(|| save_failure(target, &shrunk.failure));
        let slow_input = match &shrunk.growth {
            Some(Slowness::ShownBy(input, _)) if self.save => save(&target.inputs, input, None).ok(),
            _ => None,
        };
        if self.problem_args.judging.explains() {
            explain(&explainer, target, &mut shrunk.failure);
        }
        let label = target.solutions[shrunk.failure.solution_index].label;
        let saved_file = saved.as_ref().and_then(|saved| saved.as_ref().ok());
        let failure = &shrunk.failure;
        let is_unconfirmed = is_generated && target.is_unconfirmed(failure.reference, failure.result.verdict);
        let next = NextSteps { is_unconfirmed, ..self.next_steps(target, label, saved_file, slow_input) };
        report::show(console, target, &shrunk, &next);
        // The failure is shown first, even if something went wrong on the way.
        saved.transpose()?;
        match shrunk.error {
            Some(error) => Err(error),
            None if is_unconfirmed => {
                crate::report::stress::unconfirmed(console, target);
                Ok(Report::INCOMPLETE)
            }
            None => Ok(Report::FAILED),
        }
    }

    fn next_steps<'a>(
        &self,
        target: &StressTarget,
        solution: &str,
        saved: Option<&'a Saved>,
        slow_input: Option<Saved>,
    ) -> NextSteps<'a> {
        let problem = target.inputs.problem;
        let bench = self.problem_args.command(self.context, "bench", problem, solution);
        let variable = target.inputs.spec.as_ref().and_then(|spec| spec.main_size());
        NextSteps {
            saved: saved.map(|saved| (saved, problem.project.label(&saved.input))),
            rerun: self.problem_args.command(self.context, "run", problem, solution),
            shrink: shrink_command(self.context, self.problem_args, self.flags, problem, solution),
            add: self.context.command(&["add", &problem.name]),
            slow_input: slow_input.map(|saved| problem.project.label(&saved.input)),
            is_unconfirmed: false,
            growth: variable.map(|variable| format!("{bench} --growth {}", quoted(variable))),
        }
    }
}

/// The answer is saved too, if it comes from the brute force and the spec is the user's own and has all the rules.
fn save_failure(target: &StressTarget, failure: &FailingInput) -> Result<Saved> {
    let is_trusted =
        failure.reference == Reference::Brute && !target.is_spec_inferred && !target.guesses.lacks_rule;
    let answer = if is_trusted { failure.expected.as_deref() } else { None };
    save(&target.inputs, &failure.input, answer)
}

fn explain(explainer: &Explainer, target: &StressTarget, failure: &mut FailingInput) {
    let problem = target.inputs.problem;
    let label = target.solutions[failure.solution_index].label;
    let Some(solution) = problem.solutions.iter().find(|it| it.label() == label) else { return };
    let explanation = explainer.explain_input(
        problem,
        solution,
        &failure.input,
        failure.expected.as_deref(),
        &failure.result,
    );
    explanation.unwrap_or_default().add_to(&mut failure.result);
}
