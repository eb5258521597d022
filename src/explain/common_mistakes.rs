//! Common mistakes, each told only on evidence. The comparison itself tells of letter case and spacing.

use compare::{OutputMistake, find_mistake};

use super::investigation::{Investigation, read};
use crate::formats::function_form;
use crate::language::Outline;
use crate::model::{CaseResult, Cause, Finding, Problem};
use crate::statement::{Document, sentence_on_many_answers};
use crate::support::text::clip;

/// A mistake that accounts for the whole of a wrong output.
pub fn in_output(investigation: &Investigation, result: &CaseResult, output: &str) -> Option<Finding> {
    let text = if output.trim().is_empty() {
        why_no_output(investigation)?
    } else if result.cause == Some(Cause::Mismatch) {
        let expected = read(investigation.case.expected.as_ref()?)?;
        lost_quotes(investigation.solution.problem, &expected, output)
            .or_else(|| find_mistake(&expected, output).map(describe))?
    } else {
        return None;
    };
    Some(Finding::new("hint", &text, Vec::new()))
}

fn describe(mistake: OutputMistake) -> String {
    match mistake {
        OutputMistake::ExtraText { line } => format!(
            "the expected answer is there, among other text such as \"{}\"; print no prompts, and debug text only to stderr",
            clip(line, 60)
        ),
        OutputMistake::TooFewDigits { wanted, found } => {
            format!("it prints too few digits: {} for {}", clip(found, 40), clip(wanted, 40))
        }
        OutputMistake::OtherOrder => {
            "the lines are right, but in another order; if any order will do, set compare = \"unordered\""
                .into()
        }
    }
}

pub fn in_statement(problem: &Problem) -> Option<Finding> {
    let document = Document::read(&read(&problem.own_folder().join("README.md"))?);
    let words = clip(&sentence_on_many_answers(&document)?, 100);
    let text =
        format!("the statement says \"{words}\", so this answer may be right too; only a checker can tell");
    Some(Finding::new("hint", &text, Vec::new()))
}

/// Older tables of Programmers show a string of digits without its quotes.
fn lost_quotes(problem: &Problem, expected: &str, output: &str) -> Option<String> {
    problem.settings.function.as_ref()?;
    let expected = expected.trim();
    (output.trim() == format!("\"{expected}\"")).then(|| {
        let shown = clip(expected, 40);
        format!("it returns {shown} as a string; if the site wants one, its page left out the quotes, so put them in the expected file")
    })
}

fn why_no_output(investigation: &Investigation) -> Option<String> {
    let built = investigation.solution.built.as_ref()?;
    let outline = Outline::read(&built.source.path);
    let could_be_function = investigation.solution.problem.settings.function.is_none()
        && built.language.definition.driver.is_some();
    let is_function = outline.has_unused_solution_function() || outline.has_unused_solution_class();
    if is_function && let Some(other) = function_form(investigation.solution.problem) {
        Some(format!(
            "it only defines a function; problem {other} asks for a function, and this one for a whole program"
        ))
    } else if could_be_function && outline.has_unused_solution_function() {
        Some(never_used("`solution`", "solution"))
    } else if could_be_function && outline.has_unused_solution_class() {
        Some(never_used("class Solution", "NAME"))
    } else {
        Some(format!("it prints nothing, and never flushes its {}", outline.unflushed_writer()?))
    }
}

fn never_used(what: &str, function: &str) -> String {
    format!(
        "it defines {what}, never uses it, and prints nothing; for a function-style problem, set function = \"{function}\" in problem.toml"
    )
}
