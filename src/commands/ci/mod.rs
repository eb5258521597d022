//! Commands for gates and contest packages.

mod merge;

use super::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Merge(merge::Args),
}

impl Command {
    pub fn execute(self, context: &Context) -> Outcome {
        match self {
            Self::Merge(args) => merge::execute(context, &args),
        }
    }
}
