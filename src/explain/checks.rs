//! What a checked run and the compiler have to say about the user's lines.

use super::investigation::{Investigation, Probed};
use crate::build::Built;
use crate::language::crash::{self, Sign};
use crate::language::ignores_result;
use crate::language::trace::{StreamFault, Warning};
use crate::model::Finding;

const MOST_WARNINGS: usize = 3;

/// What a checked run reported at one of the user's lines.
pub struct CheckReport {
    pub finding: Finding,
    pub is_fatal: bool,
    pub is_of_a_stream: bool,
}

pub fn faults(investigation: &Investigation, checked: &Probed) -> Vec<CheckReport> {
    // Checks make frames larger, so an overflow of this stack says nothing about the real one.
    let overflowed = crash::shows(&checked.rerun.execution.stderr.text(), Sign::StackOverflow);
    let mut code = investigation.own_code(&checked.built);
    let mut faults = Vec::new();
    for trace in &checked.traces {
        if overflowed && trace.is_fatal {
            continue;
        }
        let lines = code.lines(&trace.frames, false);
        let Some(innermost) = lines.first() else { continue };
        let is_fault = match trace.stream_fault {
            Some(StreamFault::FailedRead(function)) => ignores_result(&innermost.code, function),
            Some(StreamFault::OutputToFile) => {
                let solution = investigation.solution;
                solution.problem.settings.output_file.is_none() && solution.opened_files().is_none()
            }
            Some(StreamFault::InputClosed) | None => true,
        };
        if is_fault {
            faults.push(CheckReport {
                finding: Finding::new("cause", &trace.cause, lines),
                is_fatal: trace.is_fatal,
                is_of_a_stream: trace.stream_fault.is_some(),
            });
        }
    }
    faults
}

/// Those that are often false alarms come only `with_doubtful`.
pub fn warnings(investigation: &Investigation, built: &Built, with_doubtful: bool) -> Vec<Finding> {
    let mut code = investigation.own_code(built);
    let mut warnings = (built.language.definition.explain.warnings)(&built.compiler_messages());
    warnings.retain(|warning| warning.is_certain || with_doubtful);
    warnings.sort_by_key(|warning| !warning.is_certain);
    warnings.dedup_by_key(|warning| warning.place.line);
    let mut findings = Vec::new();
    for Warning { place, text, .. } in &warnings {
        let Some(line) = code.line(place) else { continue };
        // The compiler speaks of a `%d` that the user did not write.
        let is_about_format = text.starts_with("format") || text.starts_with("length modifier");
        let is_windows_format = is_about_format && line.code.contains("%I64");
        let text = if is_windows_format { "%I64d works only on Windows; write %lld" } else { text };
        findings.push(Finding::new("warning", text, vec![line]));
    }
    findings.truncate(MOST_WARNINGS);
    findings
}
