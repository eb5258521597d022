//! The page of a run. Its tables are plain HTML; `run.js` adds the grid of cases and what opens from it.

use std::io::{self, Write};

use super::page::HtmlPage;
use super::{cases, gradebook, header, problem};
use crate::model::{Gradebook, Report, SolutionResult};
use crate::report::markup::Lines;
use crate::report::plain::conclusion;

const CONTROLS: &str = r#"<nav id="controls" aria-label="Filters" hidden>
<input id="search" type="search" placeholder="Find a problem or solution" aria-label="Find a problem or solution" autocomplete="off">
<label><input id="failures" type="checkbox" autocomplete="off"> Failures only</label>
<span class="keys muted"><kbd>n</kbd> next failure <kbd>←</kbd><kbd>→</kbd> move <kbd>Enter</kbd> open <kbd>f</kbd> failures <kbd>/</kbd> find</span>
<button id="theme" type="button">Light / dark</button>
</nav>
<p id="nothing" class="card muted" role="status" hidden>Nothing matches the filter.</p>
<noscript><p class="card muted">Allow scripts to see each case and its diff.</p></noscript>"#;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let conclusion = conclusion(report);
    let page =
        HtmlPage { title: &conclusion, style: include_str!("run.css"), script: include_str!("run.js") };
    page.write(out, |out| {
        header::write(report, &conclusion, out)?;
        let errors: Vec<_> = report.errors.iter().map(ToString::to_string).collect();
        for (class, texts) in [("error odd", &errors), ("note", &report.notes)] {
            for text in texts {
                writeln!(out, r#"<pre class="card remark {class}">{}</pre>"#, Lines(text))?;
            }
        }
        if !report.solutions.is_empty() {
            writeln!(out, "{CONTROLS}")?;
        }
        if let Some(marks) = Gradebook::of(report) {
            gradebook::write(&marks, out)?;
        }
        let mut problems: Vec<_> = report.solutions.chunk_by(SolutionResult::has_same_problem).collect();
        problems.sort_by_key(|solutions| !solutions.iter().any(|solution| solution.needs_fixing()));
        problems.iter().try_for_each(|solutions| problem::write(solutions, out))?;
        cases::write(problems.iter().copied().flatten(), out)
    })
}
