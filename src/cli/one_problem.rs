//! The flags of the commands that work on one problem, and its plan.

use std::hash::{BuildHasher, RandomState};

use spec::Spec;

use super::context::Context;
use super::flags::{Judging, Substitute};
use super::sandbox::require_sandbox_if_wanted;
use crate::authoring::is_untouched;
use crate::formats::Selection;
use crate::model::{Plan, Problem, Solution};
use crate::support::error::{Error, Result};
use crate::support::names::suggest;
use crate::support::paths;
use crate::support::text::quoted;

/// One problem, and how its solutions are judged.
#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A problem or a source file [default: the problem in this folder]
    problem: Option<String>,
    #[command(flatten)]
    substitute: Substitute,
    #[command(flatten)]
    pub judging: Judging,
}

impl ProblemArgs {
    pub fn selection(&self, context: &Context) -> Selection {
        self.judging.apply(self.substitute.apply(context, context.select(self.problem.as_slice())))
    }

    /// The command that runs `name` on a solution in the same way.
    pub fn command(&self, context: &Context, name: &str, problem: &Problem, solution: &str) -> String {
        let named = problem.solutions.iter().rfind(|it| it.label() == solution);
        let mut words = named.map_or(Vec::new(), |solution| self.substitute.words(solution));
        let target = if words.is_empty() { solution } else { &problem.name };
        words.splice(..0, [name.to_owned(), target.to_owned()]);
        words.extend(self.judging.flags.words());
        context.command(&words)
    }
}

/// Refuses a problem with any fault, since a solution that was left out would pass unseen.
pub fn plan_without_errors(selection: &Selection) -> Result<Plan> {
    let plan = crate::formats::load_one(selection)?;
    if !plan.errors.is_empty() {
        return Err(Error::joined(&plan.errors));
    }
    main_solution(&plan)?;
    refuse_unowned_helpers(&plan.problems[0], selection)?;
    require_sandbox_if_wanted(&plan)?;
    Ok(plan)
}

/// In a folder of many problems, a search must not go on as if the `gen.py` there did not exist.
fn refuse_unowned_helpers(problem: &Problem, selection: &Selection) -> Result<()> {
    let helpers = &problem.helpers;
    if helpers.generator.is_none() && helpers.spec.is_none() {
        refuse_unowned(problem, selection, "generator", "--gen")?;
    }
    if helpers.checkers.is_empty() {
        refuse_unowned(problem, selection, "checker", "--checker")?;
    }
    if helpers.interactor.is_none() {
        refuse_unowned(problem, selection, "interactor", "--interactor")?;
    }
    Ok(())
}

/// The same for a `brute.py`, which only the commands that compare answers need.
pub fn refuse_unowned_brute(problem: &Problem, selection: &Selection) -> Result<()> {
    let helpers = &problem.helpers;
    if helpers.brute.is_some() || helpers.interactor.is_some() || !selection.solutions.is_empty() {
        return Ok(());
    }
    refuse_unowned(problem, selection, "brute", "--brute")
}

fn refuse_unowned(problem: &Problem, selection: &Selection, role: &str, flag: &str) -> Result<()> {
    let mut unowned = problem.loose.iter().flat_map(|loose| &loose.unowned_helpers);
    let Some((_, file)) = unowned.find(|(its_role, _)| *its_role == role) else { return Ok(()) };
    let label = paths::label(&selection.start, file);
    let advice = format!(
        "to use it, add {flag} {}; otherwise rename it after the solution that it belongs to",
        quoted(&label)
    );
    Err(Error::new("may belong to another problem").at(label).advice(advice))
}

/// Returns the first chosen solution. If that is still a template, a solution that the user has written wins.
pub fn main_solution(plan: &Plan) -> Result<&Solution> {
    let problem = &plan.problems[0];
    let mut chosen = plan.tasks.iter().map(|task| plan.solution_of(task));
    let Some(first) = chosen.next() else {
        let folder = format!("problems/{}", problem.name);
        return Err(Error::new("no solution").at(folder).advice("add main.rs (or main.py, ...) there"));
    };
    if !is_template(problem, first) {
        return Ok(first);
    }
    let written = chosen.find(|solution| solution.expectation.is_all_ac() && !is_template(problem, solution));
    Ok(written.unwrap_or(first))
}

pub fn is_template(problem: &Problem, solution: &Solution) -> bool {
    solution.source().is_some_and(|source| is_untouched(problem, source))
}

/// The seed is short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// `n=5`, with the number written as in a spec.
pub fn parse_pin(text: &str) -> Result<(String, i64)> {
    let pin = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_owned(), Spec::number(value.trim())?)));
    pin.ok_or_else(|| Error::new("write a name and a whole number, as in n=5 or n=2e5"))
}

pub fn require_variable(spec: &Spec, flag: &str, name: &str) -> Result<(i64, i64)> {
    spec.range_of(name).ok_or_else(|| {
        let names = spec.variables();
        let otherwise = if names.is_empty() {
            "give a number a name there first, as in n: int(1, 100)".into()
        } else {
            format!("it has {}", names.join(", "))
        };
        Error::new("input.spec has no variable with this name")
            .at(format!("{flag} {name}"))
            .advice(suggest(name, names, &otherwise))
    })
}

/// Refuses a `--set` whose name the spec lacks.
pub fn check_pins(spec: Option<&Spec>, pins: &[(String, i64)]) -> Result<()> {
    let Some(spec) = spec else { return Ok(()) };
    pins.iter().try_for_each(|(name, _)| require_variable(spec, "--set", name).map(drop))
}
