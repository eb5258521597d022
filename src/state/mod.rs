//! What the judge remembers between runs, and the one list of all that can change a verdict.

mod cache;
mod factors;
mod history;
mod shard;

pub use cache::Cache;
pub use factors::{Factors, UsedFiles};
pub use history::History;
pub use shard::run_id;
