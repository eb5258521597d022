//! A shrunk failure: the input, what was expected and found, and what to do next.

use std::time::Duration;

use colored::Colorize;
use process::interruption;
use spec::InputSize;

use crate::model::Excerpt;
use crate::report::console::Console;
use crate::report::text::columns::badge;
use crate::report::text::failure::{excerpt_lines, explanation, rerun_case, titled_line};
use crate::report::text::line::{StyledLine, styled};
use crate::stress::save::Saved;
use crate::stress::shrink::{Shrunk, Slowness};
use crate::stress::target::{FailingInput, Reference, StressTarget};
use crate::support::text::{count, printable, quoted, thousands};
use crate::support::units::show_duration;
use crate::verdict::Verdict;

const MOST_LINES: usize = 30;

/// The commands that the user can run next. The name of the case is still to be added to them.
pub struct NextSteps<'a> {
    /// With the input's path as users see it.
    pub saved: Option<(&'a Saved, String)>,
    pub rerun: String,
    pub shrink: String,
    pub add: String,
    pub growth: Option<String>,
    /// Where the input that shows the growth was saved.
    pub slow_input: Option<String>,
    /// The input may be illegal, so the solution is not blamed yet.
    pub is_unconfirmed: bool,
}

pub fn nothing_to_shrink(console: &Console, case: &str) {
    let passed = "Passed:".green().bold();
    console.say_unless_quiet(&format!(
        "{passed} no solution fails case {}, so there is nothing to shrink",
        printable(case)
    ));
}

pub fn show(console: &Console, target: &StressTarget, shrunk: &Shrunk, next: &NextSteps) {
    console.say_unless_quiet(&format!("{}\n", shrink_summary(shrunk)));
    let failure = &shrunk.failure;
    let label = printable(target.solutions[failure.solution_index].label);
    let result = &failure.result;
    let disagrees = failure.needs_reference() && failure.reference != Reference::Brute;
    let other = if disagrees { target.program_of(failure.reference) } else { None };
    let message = result.message.as_deref().unwrap_or("");
    let mut lines = vec![styled![badge(result.verdict, false), " ", label.bold(), ": ", printable(message)]];
    lines.extend(failure_lines(failure, target.inputs.problem.settings.function.is_some()));
    if let Some(other) = other {
        let text = format!("\"expected\" is the answer of {}, and either may be the wrong one", other.label);
        lines.push(titled_line("note", &text));
    }
    if shrunk.is_flaky {
        lines.push(titled_line(
            "note",
            "it passed when run again: look for randomness, hash order or memory that is never set",
        ));
    }
    lines.extend(growth_lines(shrunk, next));
    lines.extend(saved_lines(target, shrunk, next));
    let word = match interruption() {
        Some(_) => "Interrupted:".yellow(),
        None if next.is_unconfirmed => "Found:".yellow(),
        None => "Failed:".red(),
    };
    let who = match other {
        Some(other) => format!("{label} and {} disagree", printable(other.label)),
        None => format!("{label} fails"),
    };
    console.say(&format!(
        "{}\n\n{} {who} on an input of {}",
        lines.iter().map(StyledLine::to_string).collect::<Vec<_>>().join("\n"),
        word.bold(),
        count(shrunk.values_after, "value")
    ));
}

/// Tells what smaller inputs showed about a slow solution.
fn growth_lines(shrunk: &Shrunk, next: &NextSteps) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    if let Some(growth) = &shrunk.growth {
        let text = match growth {
            Slowness::ShownBy(input, run) => {
                let values = count(InputSize::of(input).values, "value");
                let time = show_duration(Duration::from_secs_f64(run.cpu_ms / 1000.0));
                let place =
                    next.slow_input.as_ref().map_or(String::new(), |path| format!(", saved as {path}"));
                format!("an input of {values} already takes {time}{place}")
            }
            Slowness::SlowStart(time) => {
                format!(
                    "a smaller input cannot show the cause, since even a tiny one takes {}",
                    show_duration(*time)
                )
            }
            Slowness::Sudden => "every smaller input that was tried is fast".into(),
        };
        lines.push(titled_line("growth", &text));
    }
    if let Some(command) = &next.growth
        && shrunk.failure.result.verdict == Verdict::Tle
        && shrunk.values_after >= 100
    {
        lines.push(titled_line("hint", &format!("see how its time grows with: {command}")));
    }
    lines
}

/// Tells where the input was saved, and which commands go on from there.
fn saved_lines(target: &StressTarget, shrunk: &Shrunk, next: &NextSteps) -> Vec<StyledLine> {
    let Some((saved, path)) = &next.saved else { return Vec::new() };
    let state = if !saved.is_new {
        " holds this input already"
    } else if saved.case.is_some() {
        " and its .out"
    } else if target.is_spec_inferred {
        ", not as a case: the spec is inferred, so check that this input is legal"
    } else if target.guesses.lacks_rule {
        ", not as a case: the spec marks a rule as not understood, so check that this input is legal"
    } else {
        ", not as a case: there is no brute.* to give a trusted answer"
    };
    let mut lines = vec![titled_line("saved", &format!("{path}{state}"))];
    if shrunk.cut_short || saved.case.is_none() {
        let title = if shrunk.cut_short { "go on" } else { "retry" };
        lines.push(titled_line(title, &format!("{} {}", next.shrink, quoted(path))));
    }
    if let Some(case) = &saved.case {
        lines.push(titled_line("rerun", &rerun_case(&next.rerun, case)));
    } else if shrunk.failure.expected.is_some() {
        lines.push(titled_line("keep", &format!("{} --input {} --expected -", next.add, quoted(path))));
    }
    lines
}

fn shrink_summary(shrunk: &Shrunk) -> String {
    let Shrunk { values_before, values_after, tries, .. } = *shrunk;
    let sizes = if values_before == values_after {
        format!("Kept its {}", count(values_after, "value"))
    } else {
        format!("Shrunk from {} to {}", thousands(values_before as u64), count(values_after, "value"))
    };
    let generator =
        shrunk.generator_size.map_or(String::new(), |size| format!(", at the generator's SIZE {size}"));
    let end = if shrunk.cut_short { "; stopped early, so it may shrink further" } else { "" };
    format!("{sizes}{generator} ({} in {}){end}", count(tries, "attempt"), show_duration(shrunk.elapsed))
}

/// The usual explanation of a failed case, but with the input first and in full.
fn failure_lines(failure: &FailingInput, is_function: bool) -> Vec<StyledLine> {
    let mut result = failure.result.clone();
    let detail = result.detail.get_or_insert_default();
    let usual = detail.excerpts.extract_if(.., |excerpt| excerpt.title == "input").last();
    // The usual one gives a function's arguments their names.
    let mut lines =
        excerpt_lines(&usual.filter(|_| is_function).unwrap_or_else(|| excerpt("input", &failure.input)));
    let shows_expected =
        detail.diff.is_some() || detail.excerpts.iter().any(|excerpt| excerpt.title == "expected");
    if !shows_expected && let Some(expected) = &failure.expected {
        lines.extend(excerpt_lines(&excerpt("expected", expected)));
    }
    lines.extend(explanation(&result, None).into_iter().skip(1));
    lines
}

fn excerpt(title: &str, text: &[u8]) -> Excerpt {
    Excerpt::first_lines(title, text, text.len() as u64, MOST_LINES)
}
