//! What the pipeline tells while it works.

use super::{Problem, SolutionResult};

pub enum Event<'a> {
    Building {
        label: &'a str,
        done: usize,
        total: usize,
    },
    Generating {
        case: &'a str,
        done: usize,
        total: usize,
    },
    /// This many runs are to come.
    Judging {
        cases: usize,
    },
    Judged {
        unexpected: bool,
    },
    /// A solution's final result. These come in the order of the plan.
    Graded(&'a SolutionResult),
    /// Only where problems are judged one at a time.
    Finished(ProblemResult<'a>),
}

pub struct ProblemResult<'a> {
    /// With the time limit that it was judged by.
    pub problem: &'a Problem,
    /// The time that the limit was derived from, if it was.
    pub slowest_ms: Option<f64>,
    pub valid_inputs: usize,
    pub results: &'a [SolutionResult],
}
