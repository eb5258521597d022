//! Checks a problem's inputs one by one, and then as a set: for bounds that none reaches, and for duplicates.

use std::collections::{HashMap, HashSet};

use super::fault::InputError;
use super::generated::CaseMaker;
use super::input_maker::InputMaker;
use super::rules::{InputRules, InvalidInput};
use super::specs::Specs;
use super::staging::stage;
use crate::model::Case;
use crate::programs::Builds;
use crate::run::{Pool, Worker};
use crate::support::error::{At, Error, Result};

#[derive(Default)]
pub struct Validation {
    pub valid: usize,
    /// Why each invalid input is so.
    pub faults: Vec<String>,
    /// What makes the set of cases weaker than it looks.
    pub gaps: Vec<String>,
    /// Why some inputs could not be checked.
    pub errors: Vec<Error>,
}

/// The name of a group, and one of the bounds of its spec.
type GroupBound<'a> = (&'a str, &'a str);

enum Validity<'a> {
    Invalid(String),
    Valid { hash: blake3::Hash, reached: Vec<GroupBound<'a>> },
}

/// `inputs` brings the validators, and needs no spec. `progress` is told the position of each case as that starts.
pub fn validate(
    inputs: &InputMaker,
    cases: &[&Case],
    builds: &Builds,
    pool: &Pool,
    progress: impl Fn(usize) + Sync,
) -> Result<Validation> {
    let problem = inputs.problem;
    let specs = Specs::load(problem)?;
    let maker = CaseMaker::new(problem, builds)?;
    let outcomes = pool.map(cases.len(), |worker, position| {
        progress(position);
        examine(worker, inputs, &specs, &maker, cases[position])
    });

    let mut validation = Validation::default();
    let mut first_with_input = HashMap::new();
    let mut all_reached = HashSet::new();
    for (case, outcome) in cases.iter().zip(outcomes) {
        match outcome {
            Ok(Validity::Valid { hash, reached }) => {
                validation.valid += 1;
                all_reached.extend(reached);
                let first = *first_with_input.entry(hash).or_insert(&case.name);
                if *first != case.name {
                    validation.gaps.push(format!("case {} has the same input as {first}", case.name));
                }
            }
            Ok(Validity::Invalid(reason)) => validation.faults.push(reason),
            Err(error) => validation.errors.push(error),
        }
    }
    // A case that is invalid or was not chosen may be the one that reaches a bound.
    if validation.valid == problem.cases.len() && validation.valid > 0 {
        validation.gaps.splice(..0, missed_bounds(&specs, &all_reached));
    }
    Ok(validation)
}

fn missed_bounds(specs: &Specs, reached: &HashSet<GroupBound>) -> Vec<String> {
    let mut missed = Vec::new();
    let Some((whole, groups)) = specs.0.split_first() else { return missed };
    let general = whole.spec.bounds();
    for bound in &general {
        if !reached.contains(&("", *bound)) {
            missed.push(format!("no case reaches {bound}"));
        }
    }
    for it in groups {
        for bound in it.spec.bounds() {
            if !general.contains(&bound) && !reached.contains(&(it.group.as_str(), bound)) {
                missed.push(format!("no case of group {} reaches {bound}", it.group));
            }
        }
    }
    missed
}

fn examine<'a>(
    worker: &mut Worker,
    inputs: &InputMaker,
    specs: &'a Specs,
    maker: &CaseMaker,
    case: &Case,
) -> Result<Validity<'a>> {
    if let Some(generated) = &case.generated {
        let place = format!("case {}", case.name);
        match maker.input(worker, case, &generated.generator) {
            Ok(_) => {}
            Err(InputError::NoneValid { error, .. }) => {
                return Ok(Validity::Invalid(error.at(place).to_string()));
            }
            Err(InputError::Broken(fault)) => return Err(fault).at(place),
        }
    }
    let label = inputs.problem.project.label(&case.input);
    let bytes = inputs.read(&case.input)?;
    let mut reached = Vec::new();
    for it in specs.of(&case.name) {
        match it.spec.read_bytes(&bytes) {
            Ok(input) => {
                for bound in it.spec.bounds_reached(&input) {
                    reached.push((it.group.as_str(), bound));
                }
            }
            Err(violation) => return Ok(invalid(&label, &InvalidInput::by_spec(&it.group, violation))),
        }
    }
    // A generated input has passed the validators already.
    if case.generated.is_none() && !inputs.validators.is_empty() {
        let cleaned = Case { input: stage(worker, &bytes)?, ..case.clone() };
        if let Some(why) = InputRules::of_validators(&inputs.validators).check(worker, &cleaned).at(&label)? {
            return Ok(invalid(&label, &why));
        }
    }
    Ok(Validity::Valid { hash: blake3::hash(&bytes), reached })
}

fn invalid(file: &str, why: &InvalidInput) -> Validity<'static> {
    Validity::Invalid(format!("{file}: {}", why.reason()))
}
