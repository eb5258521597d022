//! Finds a failing input and shrinks it.

pub mod inputs;
mod runs;
pub mod samples;
pub mod save;
pub mod search;
pub mod shrink;
pub mod target;
pub mod too_big;
pub mod validate;

// All that other features may use.
pub use inputs::{Inputs, stage};
pub use runs::run_alone;
pub use target::NamedSolution;
