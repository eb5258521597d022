//! Decides what to judge: which problems, which of their solutions, on which cases.

mod cases;
mod filter;
mod package;
mod select;
mod shard;
mod substitute;

use std::path::PathBuf;

pub use package::{Entry, load_packages};

use anyhow::{Result, anyhow};

use crate::config::Overrides;
use crate::model::Plan;

/// What the user asked for. Paths are absolute.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The folder that the judge was started in.
    pub start: PathBuf,
    pub filters: Vec<String>,
    pub excludes: Vec<String>,
    pub case_patterns: Vec<String>,
    pub cases_folder: Option<PathBuf>,
    pub solution: Option<PathBuf>,
    pub command: Option<String>,
    pub overrides: Overrides,
}

/// Fails only where nothing at all can be planned.
pub fn load(selection: &Selection) -> Result<Plan> {
    let mut plan = select::choose(selection)?;
    cases::keep_chosen(&mut plan, selection)?;
    plan.tasks.iter_mut().enumerate().for_each(|(index, task)| task.index = index);
    Ok(plan)
}

/// For commands that work on one problem, which is then `problems[0]`.
pub fn load_one(selection: &Selection) -> Result<Plan> {
    let mut plan = load(selection)?;
    match &plan.problems[..] {
        [_] => Ok(plan),
        [] => Err(anyhow!(
            plan.errors.drain(..).next().unwrap_or_else(|| "no problem is chosen; see `judge list`".into())
        )),
        [first, second, ..] => {
            Err(anyhow!("more than one problem fits ({}, {}); name just one", first.name, second.name))
        }
    }
}
