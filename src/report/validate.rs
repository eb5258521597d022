//! Which inputs are invalid, and why.

use colored::Colorize;

use crate::inputs::validate::Validation;
use crate::model::Report;
use crate::report::console::{Console, Verbosity};
use crate::report::text::columns::{column_width, padded};
use crate::support::error::Error;
use crate::support::text::{clip, count, printable};

const MOST_SHOWN: usize = 10;

pub struct ValidatedProblem<'a> {
    pub problem: &'a str,
    pub validation: Validation,
}

/// Returns the exit code. `without_rules` names the problems that have neither a spec nor a validator.
pub fn show(console: &Console, checked: &[ValidatedProblem], without_rules: &[&str], errors: &[Error]) -> u8 {
    let width = column_width(checked.iter().map(|entry| entry.problem));
    let most = if console.verbosity == Verbosity::Verbose { usize::MAX } else { MOST_SHOWN };
    for ValidatedProblem { problem, validation: Validation { valid, faults, gaps, .. } } in checked {
        let name = padded(problem, width);
        let inputs = count(valid + faults.len(), "input");
        if !faults.is_empty() {
            console.say(&format!("{} {name}  {} of {inputs}", "invalid".red().bold(), faults.len()));
            listed(faults, most).for_each(|line| console.say(&line));
        } else if *valid > 0 {
            console.say_unless_quiet(&format!("{} {name}  {inputs}", "valid  ".green().bold()));
        }
        listed(gaps, most).for_each(|line| console.say_unless_quiet(&line.yellow().to_string()));
    }
    if !without_rules.is_empty() && !checked.is_empty() {
        console.note(&format!(
            "not checked, since they have no input.spec or validator: {}",
            clip(&without_rules.join(", "), 300)
        ));
    }
    for error in errors.iter().take(most) {
        console.error(error);
    }
    let valid: usize = checked.iter().map(|entry| entry.validation.valid).sum();
    let invalid: usize = checked.iter().map(|entry| entry.validation.faults.len()).sum();
    let tally = format!("{} checked, {invalid} invalid", count(valid + invalid, "input"));
    if !errors.is_empty() {
        console.say(&format!("{} {tally}, {}", "Incomplete:".magenta().bold(), count(errors.len(), "error")));
        Report::INCOMPLETE
    } else if invalid > 0 {
        console.say(&format!("\n{} {tally}", "Failed:".red().bold()));
        Report::FAILED
    } else {
        console.say_unless_quiet(&format!("\n{} {tally}", "Passed:".green().bold()));
        Report::PASSED
    }
}

fn listed(texts: &[String], most: usize) -> impl Iterator<Item = String> {
    let more = (texts.len() > most).then(|| format!("… and {} more; -v shows all", texts.len() - most));
    let shown = texts.iter().take(most).map(|text| clip(&printable(text), 500));
    shown.chain(more).map(|text| format!("        {text}"))
}
