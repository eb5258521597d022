//! Writes an `input.spec` from a problem's cases and statement.
//!
//! The shape comes from the cases, by a search that the statement steers. That gives a draft that allows only what the
//! cases show. Each thing that the statement says is then tried on the draft, and kept if all cases stay valid.

mod arguments;
mod bounds;
mod candidates;
mod claims;
mod conditions;
mod costs;
mod counts;
mod draft;
mod formulas;
mod guesses;
mod inequalities;
mod letters;
mod lines;
mod many_tests;
mod marks;
mod mentions;
mod naming;
mod partial;
mod passages;
mod phrases;
mod quantity;
mod refiner;
mod search;
mod seen;
mod sentence;
mod shape;
mod statement;
mod structures;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;
mod words;

use spec::{InputLayout, Spec};

use crate::statement::Document;
use draft::DraftSpec;
pub use guesses::InferredSpec;
pub use marks::Guesses;
use refiner::Refiner;
use statement::Statement;

/// Bytes that refining may read. Past them, the remaining bounds stay guesses.
const MOST_WORK: usize = 200 << 20;

pub enum Misfit {
    NoShape,
    /// The position of a case that no spec can accept, and why.
    Case(usize, String),
}

/// Returns at least one spec that accepts all `cases`, which come shortest first. If the shape is a guess, others
/// follow the simplest. `arguments` are the names of a function's.
pub fn infer(
    cases: &[&str],
    page: &Document,
    layout: InputLayout,
    arguments: &[String],
) -> Result<Vec<InferredSpec>, Misfit> {
    let statement = &Statement::read(page);
    let drafts = match layout {
        _ if cases.is_empty() => Vec::new(),
        InputLayout::Lines => lines::drafts(cases, statement),
        InputLayout::Json => Vec::from_iter(arguments::draft(cases, arguments, statement)),
    };
    let mut specs = drafts.into_iter().map(|draft| refine(draft, cases, statement, layout));
    let mut found = vec![specs.next().ok_or(Misfit::NoShape)??];
    if found[0].is_shape_guess {
        found.extend(specs.flatten());
    }
    Ok(found)
}

fn refine(
    draft: DraftSpec,
    cases: &[&str],
    statement: &Statement,
    layout: InputLayout,
) -> Result<InferredSpec, Misfit> {
    let is_shape_guess = layout == InputLayout::Lines && draft.is_mostly_unnamed();
    let spec = Spec::parse("", &draft.text(), layout).map_err(|_| Misfit::NoShape)?;
    for (position, case) in cases.iter().enumerate() {
        spec.read(case).map_err(|violation| Misfit::Case(position, violation.to_string()))?;
    }
    let mut refiner = Refiner { draft, statement, cases, layout, work_left: MOST_WORK.into() };
    refiner.find_digit_strings();
    refiner.link_lengths();
    refiner.choose_letters();
    refiner.bound_numbers();
    refiner.find_structures();
    refiner.add_conditions();
    let mut remarks = String::new();
    for sentence in statement.not_understood(&refiner.draft.text()) {
        remarks += &format!("# not understood: {sentence}\n");
    }
    refiner.widen_guesses();
    Ok(InferredSpec { draft: refiner.draft, remarks, is_shape_guess })
}
