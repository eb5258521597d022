//! How to give a problem the spec or the reference that it lacks, wherever the problem lies.

use crate::infer::Guesses;
use crate::model::Problem;
use crate::support::error::Error;
use crate::support::text::quoted;

fn place_for(problem: &Problem, file: &str) -> String {
    problem.project.label(&problem.own_folder().join(file))
}

pub fn add_brute(problem: &Problem) -> String {
    let place = place_for(problem, "brute.*");
    format!("add a slow, correct solution as {place} (any language), or give it as --brute FILE")
}

/// An example of bounds for the numbers whose largest value is a guess, or else for the other guessed numbers.
pub fn example_bounds(guesses: &Guesses) -> String {
    let names = if guesses.upper_bounds.is_empty() { &guesses.numbers } else { &guesses.upper_bounds };
    let upper = if *names == guesses.lower_bounds { "" } else { "<=1000" };
    let bounds: Vec<_> = names.iter().take(3).map(|name| format!("1<={name}{upper}")).collect();
    bounds.join(", ")
}

/// How to get inputs that are worth a search.
pub fn give_inputs(guesses: &Guesses) -> String {
    if let Some(file) = &guesses.file {
        return if guesses.names.is_empty() && !guesses.lacks_rule {
            format!("correct {file}, or give a generator as --gen FILE")
        } else {
            format!(
                "correct {file} where a comment says `guess` or `not understood`, and delete that comment"
            )
        };
    }
    let others = "a generator as --gen FILE, or an input.spec";
    if guesses.numbers.is_empty() {
        return format!("give {others}");
    }
    format!("give the statement's bounds, as in --bounds \"{}\", or {others}", example_bounds(guesses))
}

/// How to keep an inferred spec.
pub fn save_spec(problem: &Problem) -> String {
    format!("`judge spec {} --write` saves it for you to correct", quoted(&problem.name))
}

pub fn no_spec(problem: &Problem) -> Error {
    let first_line =
        if problem.settings.function.is_some() { "let n = int(1, 200_000)" } else { "n: int(1, 200_000)" };
    let example = format!("For a list of n numbers:\n{first_line}\nints(n, -1e9, 1e9)");
    Error::new(format!("{} is missing", place_for(problem, "input.spec")))
        .advice(format!("describe the input there, line by line. {example}"))
}
