//! `judge merge`: join the reports of shards.

use std::path::{Path, PathBuf};

use super::context::{Context, Outcome};
use super::reports::Reports;
use crate::model::{Report, merge};
use crate::report::json;
use crate::report::terminal::Terminal;
use crate::report::terminal::gradebook::show_gradebook;
use crate::report::terminal::grid::{show_approaches, show_subtasks};

/// Join the JSON reports of a run that was split with --shard
#[derive(clap::Args)]
#[group(id = "merge-args")]
#[command(after_help = "Example:\n  judge merge part-*.json --junit report.xml")]
pub struct Args {
    /// The JSON report of each part, or the report of one whole run to show it again
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reports: Reports,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let paths: Vec<_> = args.files.iter().map(|file| context.absolute(file)).collect();
    let guarded: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
    args.reports.around(context, &guarded, |console| {
        let mut parts = Vec::new();
        let mut errors = Vec::new();
        for (file, path) in args.files.iter().zip(&paths) {
            match json::read(path, &file.display().to_string()) {
                Ok(part) => parts.push(part),
                Err(error) => errors.push(error),
            }
        }
        let merged = if errors.is_empty() { merge(parts) } else { Err(errors) };
        let report = merged.unwrap_or_else(|errors| Report { errors, ..Report::default() });
        let mut terminal = Terminal::new(console, report.solutions.iter().map(|result| &*result.source));
        report.solutions.iter().for_each(|result| terminal.show(result));
        show_approaches(console, &report);
        show_subtasks(console, &report);
        show_gradebook(console, &report);
        Ok(report)
    })
}
