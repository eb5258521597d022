//! The command line: the flags of every command, and which command runs.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::commands::{Context, ci, everyday, exec, investigate, list, run};
use crate::judge::Report;
use crate::report::console::{ColorChoice, Console, Verbosity};

const EXAMPLES: &str = "\
Examples:
  judge                        judge every solution on all its cases
  judge dice --case sample-1   judge one problem on one case
  judge --solution a.py --cases tests
                               judge one file, without a workspace

Exit codes: 0 all as expected, 1 a solution failed, 2 the judge could not do its whole job.";

/// Builds, runs and judges competitive-programming solutions, and tells you why they failed
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(override_usage = "judge [OPTIONS] [FILTER]...\n       judge [OPTIONS] <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    everywhere: Everywhere,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere")]
struct Everywhere {
    /// Start from DIR instead of the current folder
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,
    /// Whether to use colour; NO_COLOR is honoured
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    color: ColorChoice,
    /// Show more, such as every case
    #[arg(short, long, global = true, overrides_with = "quiet")]
    verbose: bool,
    /// Show only what went wrong
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Build and judge solutions (the default)
    #[command(after_help = EXAMPLES)]
    Run(run::Args),
    List(list::Args),
    Exec(exec::Args),
    #[command(flatten)]
    Everyday(everyday::Command),
    #[command(flatten)]
    Investigate(investigate::Command),
    #[command(flatten)]
    Ci(ci::Command),
}

impl Cli {
    /// Returns the exit code.
    pub fn execute(self) -> u8 {
        let Everywhere { folder, color, verbose, quiet } = self.everywhere;
        let verbosity = match (verbose, quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        };
        let console = Console::new(color, verbosity);
        let outcome =
            Context::new(folder, console, <Self as clap::CommandFactory>::command).and_then(|context| {
                match self.command {
                    None => run::execute(&context, &self.run),
                    // They would be dropped in silence, and a missing report or limit could turn into a false pass.
                    Some(_) if self.run != run::Args::default() => {
                        Err("filters and options go after the command, as in `judge run dice -j 4`".into())
                    }
                    Some(Command::Run(args)) => run::execute(&context, &args),
                    Some(Command::List(args)) => list::execute(&context, &args),
                    Some(Command::Exec(args)) => exec::execute(&context, &args),
                    Some(Command::Everyday(command)) => command.execute(&context),
                    Some(Command::Investigate(command)) => command.execute(&context),
                    Some(Command::Ci(command)) => command.execute(&context),
                }
            });
        outcome.unwrap_or_else(|error| {
            console.error(&error);
            crate::process::interruption().unwrap_or(Report::INCOMPLETE)
        })
    }
}
