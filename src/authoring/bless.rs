//! Records a trusted solution's output as a case's expected file.

use std::fs::{self, File};
use std::io;

use anyhow::{Result, anyhow, bail};
use compare::{Buffers, Diff, compare};

use crate::config::{Comparison, Mode};
use crate::formats::expected_path_for;
use crate::model::{Case, CaseResult, Origin, Problem, Project, Solution};
use crate::run::{BuiltSolution, Worker};
use crate::support::files::{explain, write_atomic, write_new};
use crate::support::verdict::Verdict;

pub enum Blessing {
    Written {
        file: String,
        empty: bool,
    },
    Replaced {
        file: String,
        change: Diff,
    },
    Unchanged,
    /// The run cannot be trusted, so nothing was written.
    Refused(CaseResult),
}

/// Why the problem takes no expected files from a run.
pub fn exemption(problem: &Problem) -> Option<&'static str> {
    if !problem.settings.expected_files {
        return Some("it has expected_files = false");
    }
    problem.helpers.interactor.as_ref().map(|_| "it is interactive, so a run has no answer to record")
}

/// `brute.*`, or else the first of the solutions that is meant to be right.
pub fn reference<'a>(problem: &Problem, mut chosen: impl Iterator<Item = &'a Solution>) -> Option<Solution> {
    let brute = problem.helpers.brute.clone().map(|source| Solution::new(Origin::Source(source)));
    brute.or_else(|| chosen.find(|solution| solution.expectation.is_all_ac()).cloned())
}

pub fn bless(
    worker: &mut Worker,
    project: &Project,
    solution: &BuiltSolution,
    case: &Case,
) -> Result<Blessing> {
    let problem = solution.problem;
    if let Some(file) = problem.keeper_of(case) {
        bail!(
            "{file}: holds case {}, and the judge does not change that file; write the answer there",
            case.name
        );
    }
    let path = case.expected.clone().unwrap_or_else(|| expected_path_for(&problem.cases_folder, &case.input));
    let file = project.label(&path);
    let unwritable = |error: io::Error| anyhow!("{file}: cannot be written: {}", explain(&error));

    let recording = worker.launcher().map_err(unwritable)?.temp_path("blessed");
    let mut result = worker.record(solution, &case.input, &recording);
    if result.verdict == Verdict::Ac && !problem.helpers.checkers.is_empty() {
        result = worker.judge(solution, &Case { expected: Some(recording.clone()), ..case.clone() });
    }
    if result.verdict != Verdict::Ac {
        return Ok(Blessing::Refused(CaseResult { name: case.name.clone(), ..result }));
    }
    let answer = fs::read(&recording).map_err(unwritable)?;
    if case.expected.is_none() {
        write_new(&path, answer.as_slice()).map_err(unwritable)?;
        return Ok(Blessing::Written { file, empty: answer.trim_ascii().is_empty() });
    }
    let exactly =
        Comparison { mode: Mode::Exact, raw: problem.settings.comparison.raw, ..Comparison::default() };
    let old = File::open(&path);
    let difference =
        old.and_then(|mut old| compare(&exactly, &mut old, &mut &answer[..], &mut Buffers::default()));
    match difference.map_err(|error| anyhow!("{file}: cannot be read: {}", explain(&error)))? {
        None => Ok(Blessing::Unchanged),
        Some(difference) => {
            write_atomic(&path, &answer).map_err(unwritable)?;
            Ok(Blessing::Replaced { file, change: difference.diff })
        }
    }
}
