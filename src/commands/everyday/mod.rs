//! The commands that lead from a problem's page to the file to submit.

mod add;
mod bless;
mod bundle;
mod completions;
mod import;
mod init;
mod listen;
mod new;
mod watch;

use super::{Context, Outcome};
use crate::authoring::cases::Added;
use crate::judge::Report;
use crate::plan::Plan;
use crate::report::everyday;

#[derive(clap::Subcommand)]
pub enum Command {
    Watch(watch::Args),
    Init(init::Args),
    New(new::Args),
    Add(add::Args),
    Bless(bless::Args),
    Import(import::Args),
    Listen(listen::Args),
    Bundle(bundle::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn execute(self, context: &Context) -> Outcome {
        match self {
            Self::Watch(args) => watch::execute(context, &args),
            Self::Init(args) => init::execute(context, &args),
            Self::New(args) => new::execute(context, &args),
            Self::Add(args) => add::execute(context, &args),
            Self::Bless(args) => bless::execute(context, &args),
            Self::Import(args) => import::execute(context, &args),
            Self::Listen(args) => listen::execute(context, &args),
            Self::Bundle(args) => bundle::execute(context, &args),
            Self::Completions(args) => completions::execute(context, &args),
        }
    }
}

/// The plan of the one problem that is to get cases.
fn receiver(context: &Context, problem: Option<&String>) -> Result<Plan, String> {
    Plan::for_one_problem(&context.select(&Vec::from_iter(problem.cloned()))).map_err(|error| match problem {
        Some(name) if error.contains("matches no problem") => {
            format!("{error}\nto make it, run `{}`", context.command(&["new", name]))
        }
        _ => error,
    })
}

/// Ends a command that has added cases to the problem of `plan`.
fn conclude(context: &Context, plan: &Plan, added: &Added) -> Outcome {
    let problem = &plan.problems[0];
    everyday::added(&context.console, &plan.workspace.label(&problem.cases_folder), added);
    let advice = match added.without_expected > 0 && problem.settings.expected_files {
        true => format!("`{}` writes the missing expected files", context.command(&["bless", &problem.name])),
        false => format!("`{}` judges it", context.command(&["run", &problem.name])),
    };
    everyday::next(&context.console, &advice);
    Ok(Report::PASSED)
}
