//! What the judge remembers between runs, and the one list of all that can change a verdict.

mod cache;
mod factors;
mod history;
mod parts;
mod shard;

pub use cache::Cache;
pub use factors::{Factors, UsedFiles, stamps};
pub use history::{History, Recording};
pub use parts::assign_parts;
pub use shard::run_id;
