//! Every case as data for `run.js`, which describes the same shape.

use std::io::{self, Write};

use super::tone::tone;
use crate::model::SolutionResult;
use crate::report::json::write_inert;
use crate::report::text::failure::rerun_case;
use crate::support::text::printable;

/// `solutions` come in the order of the page. Arrays keep a page of many cases small.
pub fn write<'a>(solutions: impl Iterator<Item = &'a SolutionResult>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"<script id="cases" type="application/json">["#)?;
    for (position, solution) in solutions.enumerate() {
        let time = solution.time_limit_ms;
        let memory = solution.memory_limit_kib;
        writeln!(out, r#"{}{{"timeLimit":{time},"memoryLimit":{memory},"cases":["#, comma(position))?;
        for (position, case) in solution.cases.iter().enumerate() {
            let failure = case.verdict.is_failure().then(|| {
                let message = printable(case.message.as_deref().unwrap_or(""));
                (message, printable(rerun_case(&solution.rerun, &case.name)), &case.detail)
            });
            let name = printable(&case.name);
            let tone = tone(case.verdict, solution.is_unexpected(case));
            // The cases of a solution that does not compile say why they were not run.
            let verdict = solution.build_verdict.unwrap_or(case.verdict);
            let row = (name, verdict, tone, case.cpu_ms, case.wall_ms, case.memory_kib, case.cached, failure);
            write!(out, "{}", comma(position))?;
            write_inert(&row, out)?;
            writeln!(out)?;
        }
        write!(out, "]}}")?;
    }
    writeln!(out, "]</script>")
}

/// What goes before the item at `position` of a list.
fn comma(position: usize) -> &'static str {
    if position == 0 { "" } else { "," }
}
