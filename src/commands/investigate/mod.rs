//! The commands that say why a solution fails, and how it scales.

mod bench;
mod generate;
mod prepare;
mod shrink;
mod stress;
mod validate;

use super::{Context, Outcome};
use crate::process::interruption;

#[derive(clap::Subcommand)]
pub enum Command {
    Gen(generate::Args),
    Validate(validate::Args),
    Stress(stress::Args),
    Shrink(shrink::Args),
    Bench(bench::Args),
}

impl Command {
    pub fn execute(self, context: &Context) -> Outcome {
        let outcome = match self {
            Self::Gen(args) => generate::execute(context, &args),
            Self::Validate(args) => validate::execute(context, &args),
            Self::Stress(args) => stress::execute(context, &args),
            Self::Shrink(args) => shrink::execute(context, &args),
            Self::Bench(args) => bench::execute(context, &args),
        };
        // Runs that a signal ended leave errors that say nothing.
        interruption().map_or(outcome, Ok)
    }
}
