//! The programs of one problem that `stress`, `shrink`, `bench` and `gen` build.

use spec::{GivenBound, Spec};

use super::building::{build, build_error};
use super::inferring::{BoundsFlag, ask_for_sizes, choose_spec};
use super::one_problem::is_template;
use crate::authoring::helpers::require_written;
use crate::infer::Guesses;
use crate::inputs::advice::no_spec;
use crate::inputs::inferred::{Inferred, infer_specs};
use crate::inputs::{InputMaker, load_spec};
use crate::model::{Case, Origin, Plan, Problem, Solution, Source};
use crate::programs::{Builds, Need};
use crate::report::console::Console;
use crate::run::Pool;
use crate::stress::target::{NamedSolution, StressTarget};
use crate::support::error::{At, Error, Result};

/// When a problem without `input.spec` gets an inferred one.
#[derive(Clone, Copy)]
pub enum Infer<'a> {
    Never,
    Always,
    /// Unless there is a generator. A user at a terminal is asked for the sizes that are guesses.
    Asking,
    /// The spec must also accept this input.
    UnlessGenerator(Option<&'a Case>),
}

/// The programs to build for one problem, beside its generator and validators.
pub struct ChosenPrograms<'a> {
    pub solutions: Vec<&'a Solution>,
    brute: Option<Origin>,
}

impl<'a> ChosenPrograms<'a> {
    pub fn of_chosen(plan: &'a Plan) -> Self {
        Self { solutions: plan.tasks.iter().map(|task| plan.solution_of(task)).collect(), brute: None }
    }

    pub fn none() -> Self {
        Self { solutions: Vec::new(), brute: None }
    }

    /// The chosen solutions that are meant to be right.
    pub fn meant_right(plan: &'a Plan, console: &Console) -> Result<Self> {
        let problem = &plan.problems[0];
        let (solutions, left_out): (Vec<_>, Vec<_>) = Self::of_chosen(plan)
            .solutions
            .into_iter()
            .partition(|solution| solution.expectation.is_all_ac());
        for solution in left_out {
            console.note(&format!("{} is left out: it expects {}", solution.label(), solution.expectation));
        }
        if solutions.is_empty() {
            let advice = "to test one anyway, give it with --solution";
            return Err(Error::new("every chosen solution is expected to fail").advice(advice));
        }
        if problem.helpers.interactor.is_some() && problem.settings.expected_files {
            let advice = "if the interactor does not need them, set expected_files = false";
            return Err(
                Error::new("no program can write an interactive problem's expected files").advice(advice)
            );
        }
        Ok(Self { solutions, brute: None })
    }

    /// The same, and something to compare them with.
    pub fn for_search(plan: &'a Plan, console: &Console) -> Result<Self> {
        let problem = &plan.problems[0];
        require_written(problem)?;
        let mut solutions = Self::meant_right(plan, console)?.solutions;
        let is_interactive = problem.helpers.interactor.is_some();
        let brute = if is_interactive { None } else { problem.helpers.brute.clone().map(Origin::Source) };
        if brute.is_none()
            && problem.settings.expected_files
            && let Some(other) = other_right_solution(problem, &solutions)
        {
            // The first solution gives the answers.
            if solutions[0].stand_in.is_some() {
                solutions.insert(0, other);
            } else if solutions.len() == 1 {
                solutions.push(other);
            }
        }
        Ok(Self { solutions, brute })
    }

    /// Reads the spec first, so that a mistake in it costs no build. The programs last as long as the `Builds`.
    pub fn build(
        &'a self,
        console: &Console,
        plan: &'a Plan,
        pool: &Pool,
        infer: Infer,
        bounds: &BoundsFlag,
    ) -> Result<(StressTarget<'a>, Builds)> {
        let problem = &plan.problems[0];
        let bounds = bounds.parse()?;
        let mut spec = load_spec(problem, &bounds)?;
        for doubt in spec.iter().flat_map(Spec::doubts) {
            console.note(&doubt);
        }
        let inferred =
            if spec.is_none() { inferred_spec(console, problem, pool, infer, &bounds)? } else { None };
        let is_spec_inferred = inferred.is_some();
        let guesses = match &inferred {
            Some(inferred) => inferred.guesses(),
            None => saved_guesses(problem, spec.as_ref(), &bounds),
        };
        spec = spec.or(inferred.map(|inferred| inferred.spec));
        if !bounds.is_empty() && !matches!(infer, Infer::Always) {
            require_inputs_from_spec(problem, spec.is_some())?;
        }
        let mut needs = Vec::new();
        for origin in self.solutions.iter().map(|solution| &solution.origin).chain(&self.brute) {
            needs.push((problem, Need::Judge(origin)));
        }
        needs.push((problem, Need::GenerateInputs));
        let builds = build(console, &needs, pool);

        let mut solutions = Vec::new();
        for solution in &self.solutions {
            solutions.push(named(&builds, problem, solution.label(), &solution.origin)?);
        }
        let brute = match &self.brute {
            Some(origin @ Origin::Source(source)) => Some(named(&builds, problem, &source.label, origin)?),
            _ => None,
        };
        let inputs = input_maker(&builds, problem, spec, problem.helpers.generator.as_slice())?;
        Ok((StressTarget { solutions, brute, inputs, is_spec_inferred, guesses, runs: 0.into() }, builds))
    }
}

/// Finds a written solution of the problem that is meant to pass and is not among `chosen`.
fn other_right_solution<'a>(problem: &'a Problem, chosen: &[&Solution]) -> Option<&'a Solution> {
    let mut right = problem.solutions.iter().filter(|solution| solution.expectation.is_all_ac());
    right.find(|solution| {
        chosen.iter().all(|it| it.label() != solution.label()) && !is_template(problem, solution)
    })
}

/// Returns the guesses that are still marked in the problem's `input.spec`, if the inputs come from it.
fn saved_guesses(problem: &Problem, spec: Option<&Spec>, bounds: &[GivenBound]) -> Guesses {
    let (Some(spec), Some(path), None) = (spec, &problem.helpers.spec, &problem.helpers.generator) else {
        return Guesses::default();
    };
    Guesses { file: Some(problem.project.label(path)), ..Guesses::marked_in(spec, bounds) }
}

/// Bounds that would change nothing are refused.
fn require_inputs_from_spec(problem: &Problem, has_spec: bool) -> Result<()> {
    let error = match &problem.helpers.generator {
        Some(generator) => Error::new(format!("the inputs come from {}", generator.label))
            .advice("set the bounds there, or give --spec FILE"),
        None if has_spec => return Ok(()),
        None => Error::new("no input is generated").advice("add --max"),
    };
    Err(error.at("--bounds"))
}

/// Infers a spec and shows it, if `infer` asks for one.
fn inferred_spec(
    console: &Console,
    problem: &Problem,
    pool: &Pool,
    infer: Infer,
    bounds: &[GivenBound],
) -> Result<Option<Inferred>> {
    let also = match infer {
        Infer::Always => None,
        Infer::Never => return Ok(None),
        _ if problem.helpers.generator.is_some() => return Ok(None),
        Infer::Asking => None,
        Infer::UnlessGenerator(also) => also,
    };
    let candidates = infer_specs(problem, also)
        .map_err(|why| Error::new(format!("{}\nIt cannot be inferred: {why}", no_spec(problem))))?;
    let mut inferred = choose_spec(console, problem, pool, candidates).within(bounds).at("--bounds")?;
    crate::report::stress::inferred(console, problem, &inferred.source());
    if matches!(infer, Infer::Asking) && bounds.is_empty() {
        ask_for_sizes(console, problem, &mut inferred)?;
    }
    Ok(Some(inferred))
}

fn named<'a>(
    builds: &Builds,
    problem: &'a Problem,
    label: &'a str,
    origin: &Origin,
) -> Result<NamedSolution<'a>> {
    let built = builds.to_judge(problem, origin).map_err(|failure| build_error(label, failure))?;
    Ok(NamedSolution { label, built })
}

pub fn input_maker<'a>(
    builds: &Builds,
    problem: &'a Problem,
    spec: Option<Spec>,
    generator: &[Source],
) -> Result<InputMaker<'a>> {
    let validators = builds
        .helpers(problem, &problem.helpers.validators)
        .map_err(|failure| build_error(&problem.name, failure))?;
    let generator =
        builds.helpers(problem, generator).map_err(|failure| build_error(&problem.name, failure))?.pop();
    Ok(InputMaker { problem, spec, generator, validators })
}
