//! Refuses to run a program unconfined that was to be confined.

use process::sandbox_support;

use crate::model::{Plan, Problem};
use crate::support::error::{Error, Result};

const ADVICE: &str =
    "--no-sandbox lets the programs read and change your files, so use it only if you trust them";

pub fn require_sandbox_if_wanted(plan: &Plan) -> Result<()> {
    if plan.problems.iter().any(|problem| problem.settings.sandbox) {
        sandbox_support().map_err(|cause| Error::new(cause).advice(ADVICE))?;
    }
    Ok(())
}

/// A program that gets the user's terminal cannot be confined.
pub fn refuse_if_confined(problem: &Problem) -> Result<()> {
    if !problem.settings.sandbox {
        return Ok(());
    }
    let cause = "its settings have sandbox = true, and this command cannot confine a program";
    Err(Error::new(cause).at(&problem.name).advice(ADVICE))
}
