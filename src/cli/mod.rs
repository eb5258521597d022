//! The command line: the flags of every command, and which command runs.

mod accept;
mod add;
mod adding;
mod bench;
mod bless;
mod building;
mod bundle;
mod by_hand;
mod completions;
mod context;
mod debug;
mod exec;
mod flags;
mod generate;
mod guarded;
mod help;
mod import;
mod inferring;
mod init;
mod list;
mod listen;
mod merge;
mod new;
mod one_problem;
mod programs;
mod receiving;
mod reports;
mod run;
mod sandbox;
mod screen;
mod set;
mod shrink;
mod shrinking;
mod spec;
mod stress;
mod validate;
mod verify;
mod watch;

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use process::interruption;

use self::context::{Context, Outcome};
use crate::model::Report;
use crate::report::console::{ColorChoice, Console, Verbosity};
use crate::support::error::Error;
use crate::support::names::nearest;

/// Judges competitive-programming solutions, and tells you why they failed
#[derive(Parser)]
#[command(name = "judge", version, max_term_width = 110)]
#[command(override_usage = "judge [OPTIONS] [FILTER]...\n       judge [OPTIONS] <COMMAND>")]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Args,
    #[command(flatten)]
    global: GlobalFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
struct GlobalFlags {
    /// Work in DIR instead of the current folder
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,
    /// When to use colour (NO_COLOR also turns it off)
    #[arg(long, value_name = "WHEN", default_value = "auto", global = true)]
    color: ColorChoice,
    /// Show more, such as the result of every case
    #[arg(short, long, global = true, overrides_with = "quiet")]
    verbose: bool,
    /// Show only what went wrong
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Build and judge solutions (`judge` alone does the same)
    #[command(after_help = run::HELP)]
    Run(run::Args),
    List(list::Args),
    Exec(exec::Args),
    Debug(debug::Args),
    Watch(watch::Args),
    Init(init::Args),
    New(new::Args),
    Add(add::Args),
    Set(set::Args),
    Bless(bless::Args),
    Accept(accept::Args),
    Import(import::Args),
    Listen(listen::Args),
    Bundle(bundle::Args),
    Completions(completions::Args),
    Spec(spec::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Stress(stress::Args),
    Shrink(shrink::Args),
    Bench(bench::Args),
    Merge(merge::Args),
    Verify(Box<verify::Args>),
}

impl Command {
    fn execute(self, context: &Context) -> Outcome {
        match self {
            Self::Run(args) => run::execute(context, &args),
            Self::List(args) => list::execute(context, &args),
            Self::Exec(args) => exec::execute(context, &args),
            Self::Debug(args) => debug::execute(context, &args),
            Self::Watch(args) => watch::execute(context, &args),
            Self::Init(args) => init::execute(context, &args),
            Self::New(args) => new::execute(context, &args),
            Self::Add(args) => add::execute(context, &args),
            Self::Set(args) => set::execute(context, &args),
            Self::Bless(args) => bless::execute(context, &args),
            Self::Accept(args) => accept::execute(context, &args),
            Self::Import(args) => import::execute(context, &args),
            Self::Listen(args) => listen::execute(context, &args),
            Self::Bundle(args) => bundle::execute(context, &args),
            Self::Completions(args) => completions::execute(context, &args),
            Self::Spec(args) => spec::execute(context, &args),
            Self::Gen(args) => unless_interrupted(generate::execute(context, &args)),
            Self::Validate(args) => unless_interrupted(validate::execute(context, &args)),
            Self::Stress(args) => unless_interrupted(stress::execute(context, &args)),
            Self::Shrink(args) => unless_interrupted(shrink::execute(context, &args)),
            Self::Bench(args) => unless_interrupted(bench::execute(context, &args)),
            Self::Merge(args) => merge::execute(context, &args),
            Self::Verify(args) => verify::execute(context, &args),
        }
    }
}

/// After a signal, the errors of the runs that it ended mean nothing, so its exit code takes their place.
fn unless_interrupted(outcome: Outcome) -> Outcome {
    interruption().map_or(outcome, Ok)
}

impl Cli {
    /// Exits if the arguments are wrong, or ask for help.
    pub fn from_arguments() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // Laid out only on demand, which keeps it out of every other run's start.
            if error.kind() == ErrorKind::DisplayHelp {
                help::with_overview(Self::command()).get_matches();
            }
            error.exit()
        })
    }

    /// Returns the exit code.
    pub fn execute(self) -> u8 {
        let GlobalFlags { folder, color, verbose, quiet } = self.global;
        let verbosity = match (verbose, quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        };
        let console = Console::new(color, verbosity);
        let outcome = Context::new(folder, console, Self::command)
            .and_then(|context| dispatch(&context, self.command, &self.run));
        let code = outcome.unwrap_or_else(|error| {
            console.error(&error);
            interruption().unwrap_or(Report::INCOMPLETE)
        });
        if console.has_lost_output() { code.max(Report::INCOMPLETE) } else { code }
    }
}

/// `run` holds the filters and flags that were given before any command.
fn dispatch(context: &Context, command: Option<Command>, run: &run::Args) -> Outcome {
    let Some(command) = command else {
        let code = run::execute(context, run)?;
        if code == Report::INCOMPLETE {
            suggest_command(context, &run.work.choose.filters);
        }
        return Ok(code);
    };
    // The command would ignore them, and a missing report or limit could turn into a false pass.
    if *run != run::Args::default() {
        return Err(Error::new("filters and options go after the command, as in `judge run dice -j 4`"));
    }
    command.execute(context)
}

/// A mistyped command is taken for a filter, whose error speaks only of problems and files.
fn suggest_command(context: &Context, filters: &[String]) {
    let Some(word) = filters.first() else { return };
    let selection = context.select(&filters[..1]);
    let command_line = Cli::command();
    if let Some(name) = nearest(word, command_line.get_subcommands().map(clap::Command::get_name))
        && !context.absolute(word.as_ref()).exists()
        && !crate::formats::load(&selection).is_ok_and(|plan| !plan.problems.is_empty())
    {
        context.console.on_stderr().note(&format!("did you mean the command `judge {name}`?"));
    }
}
