//! What was found out about a failure after its verdict was shown.

use colored::Colorize;

use super::console::Console;
use super::text::failure::finding_lines;
use crate::model::{CaseResult, Finding};
use crate::support::text::printable;

pub fn show(console: &Console, label: &str, case: &CaseResult, findings: &[Finding]) {
    if findings.is_empty() {
        return;
    }
    let heading = printable(format!("More on {label}, case {}", case.name));
    let lines: String =
        findings.iter().flat_map(finding_lines).map(|line| format!("\n     {line}")).collect();
    console.say(&format!("\n     {}{lines}", heading.bold()));
}
