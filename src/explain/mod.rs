//! Finds the line and the cause of a failure, by extra builds and runs. Never changes a verdict.
//!
//! It says less rather than guess: a wrong line is worse than none.

mod checks;
mod common_mistakes;
mod crash;
mod explanation;
mod failure;
mod hot_lines;
mod investigation;
mod many_tests;
mod native;
mod pass_check;
mod shape;
mod wrong_answer;

pub use failure::Explainer;
