//! `grader`: a source with `main` that goes with each solution of its language.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::generated::own_source;
use crate::model::{Origin, Problem};

/// `modules` are the files of the problem's folder that are neither solutions nor helpers.
pub fn attach_graders(problem: &mut Problem, modules: &[PathBuf]) -> Result<()> {
    for file in problem.settings.graders.clone() {
        let grader = own_source(problem, modules, &file, "grader")?;
        if problem.solutions.iter().any(|solution| solution.source().is_some_and(|it| it.path == grader.path))
        {
            bail!("the grader {file} counts as a solution; name it grader.*, beside problem.toml");
        } else if problem.helpers.graders.iter().any(|other| other.language.id == grader.language.id) {
            bail!("two graders are in {}; keep one", grader.language.id);
        } else if problem.settings.function.is_some() {
            bail!("`function` and `grader` both call the solution; remove one");
        }
        problem.helpers.graders.push(grader);
    }
    let sources = problem.solutions.iter_mut().filter_map(|solution| match &mut solution.origin {
        Origin::Source(source) => Some(source),
        _ => None,
    });
    for source in sources.chain(&mut problem.helpers.brute) {
        source.take_grader(&problem.helpers.graders);
    }
    Ok(())
}
