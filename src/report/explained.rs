//! What was found out about a failure after its verdict was shown.

use colored::Colorize;

use super::console::Console;
use super::text::failure::finding_lines;
use super::text::line::{StyledLine, styled};
use crate::model::{CaseResult, Finding};
use crate::support::text::{count, printable};

pub fn show(console: &Console, label: &str, case: &CaseResult, findings: &[Finding]) {
    if findings.is_empty() {
        return;
    }
    let heading = printable(format!("More on {label}, case {}", case.name));
    let mut text = format!("\n     {}", heading.bold());
    for line in findings.iter().flat_map(finding_lines) {
        text += &format!("\n{}", console.fitted(&styled!["     "].then(line)));
    }
    console.say(&text);
}

pub fn show_left_out(console: &Console, solutions: usize) {
    console.say_unless_quiet("");
    let left_out = count(solutions, "more failing solution");
    console.note(&format!(
        "the judge did not look for the cause in {left_out}; judge one of them alone, or add -v"
    ));
}
