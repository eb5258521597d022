//! The report flags, and the promise that goes with them: written on every exit, so no stale pass remains.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Context, Outcome};
use crate::judge::Report;
use crate::process::interruption;
use crate::report::console::Console;
use crate::report::files::{Destination, Format};
use crate::report::terminal;
use crate::support::units::millis;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Reports {
    /// Also write a JSON report; - is stdout
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    json: Option<PathBuf>,
}

impl Reports {
    /// Runs `work`, then concludes on the terminal and writes the reports, whether or not it got anywhere.
    /// No report may go to the files and folders in `guarded`.
    pub fn around(
        &self,
        context: &Context,
        guarded: &[&Path],
        work: impl FnOnce(Console) -> Result<Report, String>,
    ) -> Outcome {
        let started = Instant::now();
        let mut destinations = Vec::new();
        let mut refusals = Vec::new();
        for (format, path) in [(Format::Json, &self.json)] {
            let Some(path) = path else { continue };
            // Until the run is over the file says so, which holds even if the judge is killed.
            let claim = |destination: Destination| match destination.is_file() {
                true => destination
                    .write(&format.render(&Report::of_error("the run did not finish".into())))
                    .map(|()| destination),
                false => Ok(destination),
            };
            match Destination::new(path, &context.start, guarded).and_then(claim) {
                Ok(destination) => destinations.push((format, destination)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        let on_stdout = destinations.iter().any(|(_, destination)| destination.is_stdout());
        let console = if on_stdout { context.console.on_stderr() } else { context.console };

        let mut report = match refusals.is_empty() {
            true => work(console).unwrap_or_else(Report::of_error),
            false => Report { errors: refusals, ..Report::default() },
        };
        report.interrupted = report.interrupted.or(interruption());
        report.elapsed_ms = report.elapsed_ms.max(millis(started.elapsed()));
        if report.interrupted.is_some() {
            report.errors.push("interrupted before all cases were judged".into());
        } else if report.exit_code() == Report::INCOMPLETE
            && report.errors.is_empty()
            && report.cases_judged() == 0
            && report.solutions.iter().all(|solution| solution.as_expected)
        {
            report.errors.push("no case was judged; choose a solution that can run".into());
        }
        let failures: Vec<_> =
            destinations.iter().filter_map(|(format, to)| to.write(&format.render(&report)).err()).collect();
        report.errors.extend(failures);
        terminal::conclude(&console, &report);
        Ok(report.exit_code())
    }
}
