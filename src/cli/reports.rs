//! The flags that ask for reports. A report is written however the run ends, so that no old pass remains.

use std::path::PathBuf;
use std::time::Instant;

use process::interruption;

use super::context::{Context, Outcome};
use crate::model::Report;
use crate::report::console::Console;
use crate::report::files::{Destination, Format};
use crate::report::github::WorkflowStep;
use crate::report::terminal;
use crate::support::error::{Error, Result};
use crate::support::units::millis;

#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Reports {
    /// Also write a JSON report (FILE can be - for stdout)
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    json: Option<PathBuf>,
    /// Also write JUnit XML, for CI services such as GitLab and Jenkins
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    junit: Option<PathBuf>,
    /// Also write a web page
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    html: Option<PathBuf>,
    /// Also write a short Markdown summary, for a pull request
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    markdown: Option<PathBuf>,
    /// Also write a table with a row for each solution, for a spreadsheet
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    csv: Option<PathBuf>,
}

impl Reports {
    fn wanted(&self) -> impl Iterator<Item = (Format, &PathBuf)> {
        let flags = [
            (Format::Json, &self.json),
            (Format::Junit, &self.junit),
            (Format::Html, &self.html),
            (Format::Markdown, &self.markdown),
            (Format::Csv, &self.csv),
        ];
        flags.into_iter().filter_map(|(format, path)| Some((format, path.as_ref()?)))
    }

    pub fn paths(&self, context: &Context) -> Vec<PathBuf> {
        self.wanted().map(|(_, path)| context.absolute(path)).collect()
    }

    /// Runs `work`, then concludes on the terminal and writes the reports, even if `work` failed.
    /// No report may go to the files and folders in `guarded`.
    pub fn around(
        &self,
        context: &Context,
        guarded: &[PathBuf],
        work: impl FnOnce(Console) -> Result<Report>,
    ) -> Outcome {
        let started = Instant::now();
        let step = WorkflowStep::detect(&context.start);
        let (outputs, refusals) = self.open(context, guarded, step.as_ref());
        let on_stdout = outputs.iter().any(Output::is_stdout);
        let console = if on_stdout { context.console.on_stderr() } else { context.console };

        let mut report = if refusals.is_empty() {
            work(console).unwrap_or_else(Report::of_error)
        } else {
            Report { errors: refusals, ..Report::default() }
        };
        report.interrupted = report.interrupted.or(interruption());
        report.elapsed_ms = report.elapsed_ms.max(millis(started.elapsed()));
        report.errors.extend(missing_error(&report).map(Error::new));
        write_all(outputs, &mut report);
        terminal::conclude(&console, &report);
        if let Some(step) = step {
            step.publish(&console, &report);
        }
        Ok(report.exit_code())
    }

    /// The outputs that can be written, and why the others cannot.
    fn open(
        &self,
        context: &Context,
        guarded: &[PathBuf],
        step: Option<&WorkflowStep>,
    ) -> (Vec<Output>, Vec<Error>) {
        let summary = step.and_then(|step| step.summary.as_deref());
        let mut outputs: Vec<Output> = Vec::new();
        let mut refusals = Vec::new();
        for (format, path) in self.wanted() {
            let opened =
                Destination::new(path, &context.start, guarded, format.opening()).and_then(|destination| {
                    outputs.iter().try_for_each(|earlier| destination.apart_from(&earlier.destination))?;
                    // The step's summary gets this report anyway, after what it holds already.
                    if format == Format::Markdown && summary.is_some_and(|path| destination.is_at(path)) {
                        return Ok(None);
                    }
                    Output { format, destination }.claim().map(Some)
                });
            match opened {
                Ok(output) => outputs.extend(output),
                Err(refusal) => refusals.push(refusal),
            }
        }
        (outputs, refusals)
    }
}

struct Output {
    format: Format,
    destination: Destination,
}

impl Output {
    fn is_stdout(&self) -> bool {
        self.destination.is_stdout()
    }

    /// Until the run is over the file says so, which holds even if the judge is killed.
    fn claim(self) -> Result<Self> {
        if self.destination.is_file() {
            self.write(&Report::of_error(Error::new("the run did not finish")))?;
        }
        Ok(self)
    }

    fn write(&self, report: &Report) -> Result<()> {
        self.destination.stream(|out| self.format.write(report, out))
    }
}

/// Says why a run did not pass, if neither a solution nor an error says that yet.
fn missing_error(report: &Report) -> Option<&'static str> {
    if report.interrupted.is_some() {
        return Some("interrupted before all cases were judged");
    }
    let is_silent = report.errors.is_empty() && report.solutions.iter().all(|solution| solution.as_expected);
    (is_silent && !report.passed() && report.cases_judged() == 0)
        .then_some("no case was judged; choose a solution that can run")
}

/// A report that cannot be written is an error of the run, so the files before it are written again to say so.
fn write_all(mut outputs: Vec<Output>, report: &mut Report) {
    // Stdout cannot be taken back, so it comes last.
    outputs.sort_by_key(Output::is_stdout);
    let mut next = 0;
    while let Some(output) = outputs.get(next) {
        match output.write(report) {
            Err(error) => {
                report.errors.push(error);
                outputs.remove(next);
                next = 0;
            }
            Ok(()) if output.destination.is_file() => next += 1,
            Ok(()) => drop(outputs.remove(next)),
        }
    }
}
