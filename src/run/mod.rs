//! Takes one case from start to verdict, and many through a pool. Prints nothing.

mod batch;
mod builds;
mod built_solution;
mod cache;
mod case;
mod dialogue;
mod excerpts;
mod fault;
mod feedback;
mod helper;
mod history;
mod interactive;
mod merge;
mod package;
mod pool;
pub mod protocol;
mod session;
mod tally;
mod transcript;

pub use builds::{BuildPlan, Builds, Mode};
pub use built_solution::BuiltSolution;
pub use cache::options_fingerprint;
pub use helper::Helper;
pub use history::History;
pub use merge::{Part, merge};
pub use package::check_package;
pub use pool::{Pool, Worker};
pub use session::{Event, Options, judge_plan, judge_tasks, unjudged};
