//! Problems, plans and results as plain values, and grading. Touches no file and no process.

mod cause;
mod excerpt;
mod expectation;
mod grade;
mod plan;
mod problem;
mod project;
mod report;
mod results;
mod scoring;
mod stopping;
mod verification;

pub use cause::{Cause, Crash};
pub use excerpt::Excerpt;
pub use expectation::{Expectation, Rule, Stopping};
pub use plan::{Plan, Shard, Task};
pub use problem::{Case, CaseOptions, Helpers, JudgingRules, Origin, Problem, ScorePolicy, Solution, Source};
pub use project::Project;
pub use report::Report;
pub use results::{CaseResult, SolutionResult};
pub use scoring::{Acceptance, Aggregate, Earned, Scoring};
pub use verification::{Derivation, Role, SelfTest, Skipped, Timing};
