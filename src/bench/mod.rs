//! Times solutions: against each other, or as their input grows.

pub mod fit;
pub mod growth;
pub mod ranking;
mod sizes;
