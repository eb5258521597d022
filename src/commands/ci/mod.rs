//! Commands for gates and contest packages.

mod merge;
mod verify;

use super::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {
    Merge(merge::Args),
    Verify(Box<verify::Args>),
}

impl Command {
    pub fn execute(self, context: &Context) -> Outcome {
        match self {
            Self::Merge(args) => merge::execute(context, &args),
            Self::Verify(args) => verify::execute(context, &args),
        }
    }
}
