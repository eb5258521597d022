//! `judge` builds, runs and judges competitive-programming solutions.
//!
//! Each module imports only from those before it in this order:
//! support, settings, workspace, plan, process, build, check, judge, spec, stress, authoring, watch,
//! report, commands, cli.

mod authoring;
mod build;
mod check;
mod cli;
mod commands;
mod judge;
mod plan;
mod process;
mod report;
mod settings;
mod spec;
mod stress;
mod support;
mod watch;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    process::serve_if_keeper();
    #[cfg(windows)]
    process::enable_colour();
    ExitCode::from(cli::Cli::parse().execute())
}
