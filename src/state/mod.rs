//! What the judge remembers between runs, and the one list of all that can change a verdict.

mod cache;
mod deal;
mod factors;
mod history;
mod shard;

pub use cache::Cache;
pub use deal::deal;
pub use factors::{Factors, UsedFiles, stamps};
pub use history::{History, Recording};
pub use shard::run_id;
