//! What these commands share: choosing one problem, and building its programs.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use spec::Spec;

use super::context::{Context, build, unbuilt};
use super::flags::{Judging, Substitute};
use crate::formats::Selection;
use crate::model::{Case, Origin, Plan, Problem, Solution, Source};
use crate::pipeline::{Builds, Need};
use crate::report::console::Console;
use crate::run::{Mode, Pool};
use crate::stress::advice::no_spec;
use crate::stress::inferred::infer_spec;
use crate::stress::inputs::{Inputs, load_spec};
use crate::stress::target::{NamedSolution, StressTarget};
use crate::support::names::suggest;

/// One problem, and how its solutions are judged.
#[derive(clap::Args)]
pub struct ProblemArgs {
    /// A problem, or the path of one solution [default: that of the current folder]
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
        words.extend(self.judging.words());
        context.command(&words)
    }
}

/// Files in place of the problem's own.
#[derive(clap::Args)]
pub struct SearchFiles {
    /// Use this slow, correct solution instead of the problem's brute.*
    #[arg(long, value_name = "FILE", help_heading = "Choosing")]
    brute: Option<PathBuf>,
    #[command(flatten)]
    spec: SpecFile,
}

#[derive(clap::Args)]
pub struct SpecFile {
    /// Use this file instead of the problem's input.spec or generator.*
    #[arg(long, value_name = "FILE", help_heading = "Choosing")]
    spec: Option<PathBuf>,
}

fn existing(context: &Context, flag: &str, given: &Path) -> Result<PathBuf> {
    let path = context.absolute(given);
    if !path.is_file() {
        bail!("{flag} {}: no such file; check the path", given.display());
    }
    Ok(path)
}

impl SpecFile {
    pub fn apply(&self, context: &Context, problem: &mut Problem) -> Result<()> {
        if let Some(given) = &self.spec {
            (problem.helpers.spec, problem.helpers.generator) =
                (Some(existing(context, "--spec", given)?), None);
        }
        Ok(())
    }
}

impl SearchFiles {
    pub fn apply(&self, context: &Context, problem: &mut Problem) -> Result<()> {
        if let Some(given) = &self.brute {
            let (path, project) = (existing(context, "--brute", given)?, &problem.project);
            let Some(language) = project.config.languages.of(&path, problem.settings.language.as_deref())
            else {
                bail!("--brute {}: no language has this extension; give a source file", given.display());
            };
            problem.helpers.brute = Some(Source {
                label: project.label(&path),
                language: language.clone(),
                modules: [].into(),
                path,
            });
        }
        self.spec.apply(context, problem)
    }

    pub fn given(&self) -> impl Iterator<Item = (&str, &PathBuf)> {
        [("--brute", &self.brute), ("--spec", &self.spec.spec)]
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_ref()?)))
    }
}

/// When a problem without `input.spec` gets an inferred one.
#[derive(Clone, Copy)]
pub enum Infer<'a> {
    Never,
    Always,
    /// The spec must also accept this input.
    UnlessGenerator(Option<&'a Case>),
}

/// Refuses a problem with any fault, since a solution that was left out would pass unseen.
pub fn plan_without_errors(selection: &Selection) -> Result<Plan> {
    let plan = crate::formats::load_one(selection)?;
    if !plan.errors.is_empty() {
        bail!(plan.errors.join("\n"));
    }
    if plan.tasks.is_empty() {
        bail!("problems/{}: no solution; add main.rs (or main.py, ...) there", plan.problems[0].name);
    }
    Ok(plan)
}

/// The programs to build for one problem, beside its generator and validators.
pub struct Programs<'a> {
    pub solutions: Vec<&'a Solution>,
    brute: Option<Origin>,
}

impl<'a> Programs<'a> {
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
            bail!("every chosen solution is expected to fail; name one with --solution to try it");
        }
        if problem.helpers.interactor.is_some() && problem.settings.expected_files {
            let advice = "if the interactor needs none, set expected_files = false";
            bail!("no program can write an interactive problem's expected files; {advice}");
        }
        Ok(Self { solutions, brute: None })
    }

    /// The same, and something to compare them with.
    pub fn for_search(plan: &'a Plan, console: &Console) -> Result<Self> {
        let (problem, mut solutions) = (&plan.problems[0], Self::meant_right(plan, console)?.solutions);
        let is_interactive = problem.helpers.interactor.is_some();
        let brute = if is_interactive { None } else { problem.helpers.brute.clone().map(Origin::Source) };
        let is_other = |own: &&Solution| {
            own.expectation.is_all_ac() && solutions.iter().all(|it| it.label() != own.label())
        };
        if brute.is_none()
            && problem.settings.expected_files
            && let Some(other) = problem.solutions.iter().find(is_other)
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
        mode: Mode,
        infer: Infer,
    ) -> Result<(StressTarget<'a>, Builds)> {
        let problem = &plan.problems[0];
        let mut spec = load_spec(&plan.project, problem)?;
        spec.iter().flat_map(Spec::doubts).for_each(|doubt| console.note(&doubt));
        let (is_wanted, also) = match infer {
            Infer::UnlessGenerator(also) => (problem.helpers.generator.is_none(), also),
            _ => (matches!(infer, Infer::Always), None),
        };
        let is_spec_inferred = spec.is_none() && is_wanted;
        if is_spec_inferred {
            let inferred = infer_spec(problem, also)
                .map_err(|why| anyhow!("{}\nIt cannot be inferred: {why}", no_spec(problem)))?;
            crate::report::stress::inferred(console, &inferred.source);
            spec = Some(inferred.spec);
        }
        let origins = self.solutions.iter().map(|solution| &solution.origin).chain(&self.brute);
        let needs: Vec<_> =
            origins.map(Need::Judge).chain([Need::GenerateInputs]).map(|need| (problem, need)).collect();
        let (builds, helpers) = (build(console, &needs, pool, mode), &problem.helpers);

        let named = |label: &'a str, origin| {
            builds
                .to_judge(problem, origin)
                .map(|built| NamedSolution { label, built })
                .map_err(|failure| unbuilt(label, failure))
        };
        let solutions = self.solutions.iter().map(|solution| named(solution.label(), &solution.origin));
        let brute = self
            .brute
            .as_ref()
            .zip(helpers.brute.as_ref())
            .map(|(origin, source)| named(&source.label, origin));
        let target = StressTarget {
            solutions: solutions.collect::<Result<_, _>>()?,
            brute: brute.transpose()?,
            inputs: inputs(&builds, problem, spec, helpers.generator.as_slice())?,
            is_spec_inferred,
            runs: 0.into(),
        };
        Ok((target, builds))
    }
}

pub fn inputs<'a>(
    builds: &Builds,
    problem: &'a Problem,
    spec: Option<Spec>,
    generator: &[Source],
) -> Result<Inputs<'a>> {
    let built = |sources| builds.helpers(problem, sources).map_err(|failure| unbuilt(&problem.name, failure));
    let validators = built(&problem.helpers.validators)?;
    Ok(Inputs { problem, spec, generator: built(generator)?.pop(), validators })
}

/// Short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// `n=5`, with the number written as in a spec.
pub fn parse_pin(text: &str) -> Result<(String, i64)> {
    let pin = text
        .split_once('=')
        .and_then(|(name, value)| Some((name.trim().to_owned(), Spec::number(value.trim())?)));
    pin.ok_or_else(|| anyhow!("write a name and a whole number, as in n=5 or n=2e5"))
}

pub fn require_variable(spec: &Spec, flag: &str, name: &str) -> Result<(i64, i64)> {
    spec.range_of(name).ok_or_else(|| {
        let names = spec.variables();
        let otherwise = if names.is_empty() {
            "name a number there first, as in n: int(1, 100)".into()
        } else {
            format!("it has {}", names.join(", "))
        };
        anyhow!("{flag} {name}: input.spec binds no such name; {}", suggest(name, names, &otherwise))
    })
}
