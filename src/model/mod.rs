//! Problems, plans and results as plain values, and grading. Touches no file and no process.

mod case;
mod cause;
mod event;
mod excerpt;
mod expectation;
mod finding;
mod generated;
mod grade;
mod loose;
mod merge;
mod plan;
mod problem;
mod project;
mod report;
mod results;
mod scoring;
mod stopping;
mod verification;

pub use case::{Case, CaseOptions, ScorePolicy, set_score_policy};
pub use cause::{Cause, Crash};
pub use event::{Event, ProblemResult};
pub use excerpt::Excerpt;
pub use expectation::{Expectation, Rule, Stopping};
pub use finding::{Finding, Location, SourceLine};
pub use generated::{Generated, Generator, Record};
pub use grade::SCORE_SLACK;
pub use loose::Loose;
pub use merge::{Part, merge};
pub use plan::{Plan, Shard, Task};
pub use problem::{Helpers, JudgingRules, Origin, Problem, Solution, Source, StandIn, SubmissionRules};
pub use project::Project;
pub use report::Report;
pub use results::{CaseResult, Checked, SolutionResult};
pub use scoring::{Acceptance, Aggregate, Scoring};
pub use verification::{Derivation, Role, SelfCheck, SelfTest, SkipRule, Skipped, TimeBound, Timing};
