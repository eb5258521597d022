//! Infers the spec of a problem that has none, from its cases and its README.

use std::fs;

use compare::clean::{clean_bytes, read_text};
use spec::{GivenBound, InputLayout, Spec};

use super::specs::{layout_of, require_given_names};
use crate::infer::{Guesses, InferredSpec, Misfit, infer};
use crate::model::{Case, Problem, Solution};
use crate::statement::{Document, LARGEST_PAGE, without_names};
use crate::support::error::{At, Error, Result};
use crate::support::paths;
use crate::support::text::count;
use crate::support::units::MIB;

/// The shortest cases are read until they fill this. Longer ones would take long, and tell little more.
const MOST_BYTES: u64 = 8 * MIB;

pub struct Inferred {
    pub spec: Spec,
    /// The shortest input that it came from.
    pub sample: String,
    /// The file that it has been saved as.
    pub saved_as: Option<String>,
    /// What it came from, in words.
    origin: String,
    body: InferredSpec,
    layout: InputLayout,
}

impl Inferred {
    fn new(body: InferredSpec, layout: InputLayout, origin: &str, sample: &str) -> Result<Self> {
        let spec = Spec::parse("the inferred spec", &source_of(origin, &body), layout).map_err(Error::new)?;
        Ok(Self { spec, sample: sample.to_owned(), saved_as: None, origin: origin.to_owned(), body, layout })
    }

    pub fn source(&self) -> String {
        source_of(&self.origin, &self.body)
    }

    pub fn guesses(&self) -> Guesses {
        Guesses {
            shape: self.body.is_shape_guess,
            file: self.saved_as.clone(),
            ..Guesses::marked_in(&self.spec, &[])
        }
    }

    /// Returns the same spec with the user's bounds, which are no guesses.
    pub fn within(&self, bounds: &[GivenBound]) -> Result<Self> {
        require_given_names(bounds, &self.body.numbers())?;
        let mut body = self.body.clone();
        for bound in GivenBound::in_order(bounds, &self.body.numbers()) {
            body.apply(&bound);
        }
        Self::new(body, self.layout, &self.origin, &self.sample)
    }
}

fn source_of(origin: &str, body: &InferredSpec) -> String {
    format!("# Inferred from {origin}\n{}", body.text())
}

/// Returns at least one spec, the simplest first. `also` is an input that they must accept, beside the problem's cases.
pub fn infer_specs(problem: &Problem, also: Option<&Case>) -> Result<Vec<Inferred>> {
    if calls_a_class(problem) {
        let advice = "write a generator.* that prints them";
        return Err(Error::new("a spec cannot describe the calls of a class").advice(advice));
    }
    let (cases, left_out) = cases_to_read(problem, also);
    if cases.is_empty() {
        return Err(Error::new(format!(
            "there is no case of up to {} MiB to infer it from",
            MOST_BYTES / MIB
        )));
    }
    let texts = cases.iter().map(|case| read_input(problem, case)).collect::<Result<Vec<_>>>()?;
    let texts: Vec<_> = texts.iter().map(String::as_str).collect();
    let statement = statement(problem)?;
    let layout = layout_of(problem);
    let names =
        problem.settings.function.as_ref().map(|function| function.arguments.clone()).unwrap_or_default();
    let bodies = match infer(&texts, &Document::read(statement.as_deref().unwrap_or("")), layout, &names) {
        Ok(bodies) => bodies,
        Err(Misfit::NoShape) => return Err(Error::new("no input format was found that fits all the cases")),
        Err(Misfit::Case(position, why)) => {
            let file = problem.project.label(&cases[position].input);
            return Err(Error::new(format!("no spec accepts {file}: {why}")));
        }
    };

    let mut origin = count(cases.len(), if also.is_some() { "input" } else { "case" });
    if statement.is_some() {
        origin += " and README.md";
    } else if problem.folder.is_some() {
        origin += "; with the statement as README.md, it would have its bounds";
    }
    if left_out > 0 {
        origin += &format!(" ({} not read)", count(left_out, "longer case"));
    }
    bodies.into_iter().map(|body| Inferred::new(body, layout, &origin, texts[0])).collect()
}

fn calls_a_class(problem: &Problem) -> bool {
    let Some(function) = &problem.settings.function else { return false };
    let mut sources = problem.solutions.iter().filter_map(Solution::source);
    sources.any(|source| source.callee(function).is_some_and(|callee| callee.is_class))
}

/// Returns the cases to infer from, shortest first, and how many longer ones are left out.
fn cases_to_read<'a>(problem: &'a Problem, also: Option<&'a Case>) -> (Vec<&'a Case>, usize) {
    let mut cases: Vec<_> = problem.cases.iter().filter(|case| case.generated.is_none()).collect();
    if let Some(also) = also {
        cases.retain(|case| case.input != also.input);
    }
    cases.sort_by_cached_key(|case| input_size(case));
    let all = cases.len();
    let mut bytes = 0;
    cases.retain(|case| {
        bytes += input_size(case);
        bytes <= MOST_BYTES
    });
    let left_out = all - cases.len();
    cases.extend(also.filter(|case| input_size(case) <= 4 * MOST_BYTES));
    cases.sort_by_cached_key(|case| input_size(case));
    (cases, left_out)
}

fn input_size(case: &Case) -> u64 {
    fs::metadata(&case.input).map_or(0, |file| file.len())
}

fn read_input(problem: &Problem, case: &Case) -> Result<String> {
    let label = problem.project.label(&case.input);
    let mut input = clean_bytes(&fs::read(&case.input).map_err(|error| Error::unreadable(&label, &error))?);
    if problem.settings.function.is_some() {
        input = without_names(input);
    }
    String::from_utf8(input).map_err(|_| Error::new(format!("{label} is not UTF-8 text")))
}

fn statement(problem: &Problem) -> Result<Option<String>> {
    let Some(Ok(entries)) = problem.folder.as_ref().map(fs::read_dir) else { return Ok(None) };
    for path in entries.flatten().map(|entry| entry.path()) {
        if paths::file_name(&path).eq_ignore_ascii_case("README.md") {
            return read_text(&path, LARGEST_PAGE).at(problem.project.label(&path)).map(Some);
        }
    }
    Ok(None)
}
