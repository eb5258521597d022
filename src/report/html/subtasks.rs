//! One solution's verdict and points on each subtask.

use std::io::{self, Write};

use super::tone::tone;
use crate::model::SolutionResult;
use crate::report::markup::Text;
use crate::support::names::is_within;
use crate::support::units::decimal;

/// Writes a row under the solution's own. Each subtask is a button that opens the case which decided it.
pub fn write(solution: &SolutionResult, out: &mut dyn Write) -> io::Result<()> {
    let Some(scoring) = &solution.scoring else { return Ok(()) };
    if solution.build_verdict.is_some() || scoring.groups.is_empty() {
        return Ok(());
    }
    write!(out, r#"<tr class="under"><td></td><td colspan="5"><div class="chips subtasks">"#)?;
    for group in scoring.innermost_groups(false) {
        let Some(position) = solution.deciding_case(|case| is_within(&case.name, &group.name)) else {
            continue;
        };
        let case = &solution.cases[position];
        let tone = tone(case.verdict, solution.is_unexpected(case));
        write!(out, r#"<button type="button" class="chip" data-case="{position}">"#)?;
        write!(out, r#"<span class="badge {tone}">{}</span> <b>{}</b>"#, case.verdict, Text(&group.name))?;
        if let Some(score) = solution.score_of(&group.name).filter(|_| !group.ignored) {
            write!(out, " {}", decimal(score, 3))?;
            if let Some(points) = group.points {
                write!(out, "/{}", decimal(points, 3))?;
            }
        }
        write!(out, "</button>")?;
    }
    writeln!(out, "</div></td></tr>")
}
