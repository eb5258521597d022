//! Commands.

use super::{Context, Outcome};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn execute(self, _: &Context) -> Outcome {
        match self {}
    }
}
