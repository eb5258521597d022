//! The one way from problems to results, for every command: select, build, prepare, run, grade.

mod builds;
mod generate;
mod judge;
mod margins;
mod round;
mod select;
mod self_check;
mod time_limit;
mod validators;

pub use builds::{Builds, Need, build};
pub use generate::{CaseMaker, Fault, make_cases};
pub use judge::judge;
pub use round::Options;
pub use select::{keep_failed, keep_shard};
