//! Decides whether output is right: by comparing it, or by reading what a checker says. Knows nothing of terminals.

pub mod compare;
pub mod protocol;
