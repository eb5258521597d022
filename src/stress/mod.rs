//! Finds a failing input and shrinks it.

pub mod advice;
mod describe;
pub mod inferred;
pub mod inputs;
pub mod samples;
pub mod save;
pub mod search;
pub mod shrink;
pub mod slowest;
pub mod target;
pub mod too_big;
pub mod validate;
pub mod validate_all;

// All that other features may use.
pub use inputs::{Inputs, stage};
pub use target::NamedSolution;
