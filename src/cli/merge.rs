//! `judge merge`: join the reports of shards.

use std::path::PathBuf;

use super::context::{Context, Outcome};
use super::reports::Reports;
use crate::model::{Report, merge};
use crate::report::json;
use crate::report::terminal::{Terminal, show_tables};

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
    args.reports.around(context, &paths, |console| {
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
        for result in &report.solutions {
            terminal.show(result);
        }
        show_tables(console, &report);
        Ok(report)
    })
}
