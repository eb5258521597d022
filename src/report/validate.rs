//! Which inputs are invalid, and why.

use colored::Colorize;

use crate::model::Report;
use crate::report::console::{Console, Verbosity};
use crate::report::text::columns::{column_width, padded};
use crate::support::text::{clip, count, printable};

const MOST_SHOWN: usize = 10;

pub struct Checked<'a> {
    pub problem: &'a str,
    pub valid: usize,
    pub faults: Vec<String>,
}

/// Returns the exit code. `without_rules` names the problems that have neither a spec nor a validator.
pub fn show(console: &Console, checked: &[Checked], without_rules: &[&str], errors: &[String]) -> u8 {
    let width = column_width(checked.iter().map(|entry| entry.problem));
    let most = if console.verbosity == Verbosity::Verbose { usize::MAX } else { MOST_SHOWN };
    for Checked { problem, valid, faults } in checked {
        let (name, inputs) = (padded(problem, width), count(valid + faults.len(), "input"));
        if faults.is_empty() {
            if *valid > 0 {
                console.say_unless_quiet(&format!("{} {name}  {inputs}", "valid  ".green().bold()));
            }
            continue;
        }
        console.say(&format!("{} {name}  {} of {inputs}", "invalid".red().bold(), faults.len()));
        faults
            .iter()
            .take(most)
            .for_each(|fault| console.say(&format!("        {}", clip(&printable(fault), 500))));
        if faults.len() > most {
            console.say(&format!("        … and {} more; -v shows all", faults.len() - most));
        }
    }
    if !without_rules.is_empty() && !checked.is_empty() {
        console.note(&format!(
            "not checked, having no input.spec or validator: {}",
            clip(&without_rules.join(", "), 300)
        ));
    }
    errors.iter().take(most).for_each(|error| console.error(error));
    let valid: usize = checked.iter().map(|entry| entry.valid).sum();
    let invalid: usize = checked.iter().map(|entry| entry.faults.len()).sum();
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
