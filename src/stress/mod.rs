//! Finds a failing input and shrinks it.

pub mod samples;
pub mod save;
pub mod search;
pub mod shrink;
pub mod slowest;
pub mod stats;
pub mod target;
mod too_big;
pub mod witness;

// All that other features may use.
pub use target::NamedSolution;
