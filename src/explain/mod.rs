//! Finds the line and the cause of a failure, by extra builds and runs. Never changes a verdict.
//!
//! It says less rather than guess: a wrong line is worse than none.

mod explanation;
mod failure;
mod faults;
mod hot_lines;
mod inquiry;
mod many_tests;
mod native;
mod shape;
mod slips;

pub use failure::{Explainer, subjects};
