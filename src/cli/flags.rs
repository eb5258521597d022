//! Groups of flags that several commands share.

use std::path::PathBuf;

use process::{Cancel, catch_interrupts};

use super::context::Context;
use crate::config::Flags;
use crate::formats::Selection;
use crate::model::{Plan, Solution};
use crate::report::console::Verbosity;
use crate::run::Pool;
use crate::support::error::{Error, Result};

const MOST_JOBS: u64 = 1024;

/// Which problems and cases.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Choose {
    /// Problems, files, folders or patterns [default: this folder]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Leave out these problems or solutions
    #[arg(long, value_name = "FILTER", help_heading = "What to judge")]
    pub exclude: Vec<String>,
    /// Use only the cases with this name, group, pattern or path
    #[arg(long, value_name = "CASE", help_heading = "What to judge")]
    pub case: Vec<String>,
    /// Use the cases in DIR instead of the problem's own
    #[arg(long, value_name = "DIR", help_heading = "What to judge")]
    pub cases: Option<PathBuf>,
    /// Let the run pass even if some sources, cases or helpers were not used
    #[arg(long, help_heading = "What to judge")]
    pub allow_skips: bool,
}

/// Something else in place of the problem's own solutions.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Substitute {
    /// Use this source file instead, or each submission in this folder or zip (can be repeated)
    #[arg(long, value_name = "PATH", help_heading = "What to judge")]
    pub solution: Vec<PathBuf>,
    /// Use only the submission with this name from --solution (can be repeated)
    #[arg(long, value_name = "NAME", requires = "solution", help_heading = "What to judge")]
    pub submission: Vec<String>,
    /// Run this command instead of the problem's solutions
    #[arg(long, value_name = "CMD ARGS", conflicts_with = "solution", help_heading = "What to judge")]
    pub command: Option<String>,
}

/// How solutions are built, run and compared.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Judging {
    /// How many cases run at the same time [default: the number of CPU cores]
    #[arg(short, long, value_name = "N", help_heading = "How to judge")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=MOST_JOBS))]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub flags: Flags,
    /// Do not run a solution again to find out why it failed
    #[arg(long, help_heading = "How to judge")]
    pub no_explain: bool,
}

impl Choose {
    /// Adds an error to the plan for all that was chosen but cannot be judged. With `--allow-skips`, some are notes.
    pub fn require_cases(&self, context: &Context, plan: &mut Plan) {
        plan.require_solutions_and_cases();
        let mut skipped = std::mem::take(&mut plan.unused);
        skipped.extend(
            plan.set_aside_loose(context.console.verbosity == Verbosity::Verbose).into_iter().map(Error::new),
        );
        plan.allows_skips = self.allow_skips;
        if self.allow_skips {
            return plan.notes.extend(skipped.iter().map(Error::to_string));
        }
        if let Some(last) = skipped.last_mut()
            && !plan.tasks.is_empty()
        {
            *last.advice.as_mut().unwrap_or(&mut last.cause) +=
                "\n--allow-skips lets the run pass without these";
        }
        plan.errors.extend(skipped);
    }

    pub fn selection(&self, context: &Context) -> Selection {
        Selection {
            excludes: self.exclude.clone(),
            case_patterns: self.case.clone(),
            cases_folder: self.cases.as_ref().map(|folder| context.absolute(folder)),
            ..context.select(&self.filters)
        }
    }
}

impl Substitute {
    pub fn apply(&self, context: &Context, selection: Selection) -> Selection {
        Selection {
            solutions: self.solution.iter().map(|path| context.absolute(path)).collect(),
            submissions: self.submission.clone(),
            command: self.command.clone(),
            ..selection
        }
    }

    /// The words of a command line that choose just this solution; none for one of the problem's own.
    pub fn words(&self, solution: &Solution) -> Vec<String> {
        let Some(stand_in) = &solution.stand_in else { return Vec::new() };
        let mut words = Vec::new();
        if let Some(path) = self.solution.get(stand_in.given) {
            words.extend(["--solution".to_owned(), path.display().to_string()]);
        }
        if let Some(name) = &stand_in.submission {
            words.extend(["--submission".to_owned(), name.clone()]);
        }
        if let Some(command) = &self.command {
            words.extend(["--command".to_owned(), command.clone()]);
        }
        words
    }
}

impl Judging {
    pub fn apply(&self, selection: Selection) -> Selection {
        Selection { flags: self.flags.clone(), ..selection }
    }

    pub fn explains(&self) -> bool {
        !self.no_explain && std::env::var_os("JUDGE_EXPLAIN").is_none_or(|value| value != "0")
    }

    /// From here on, Ctrl-C ends the pool's runs and lets the command report.
    pub fn pool(&self, cancel: &Cancel) -> Result<Pool> {
        catch_interrupts();
        Pool::new(self.jobs, cancel)
    }
}
