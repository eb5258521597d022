//! Loads a workspace: solutions under `problems/`, and their cases under `cases/`.

mod case_folders;
mod file_kinds;
mod filter;
mod layout;
mod misplaced;
mod problem;
mod select;
mod strays;

pub use case_folders::CaseFolders;
pub use file_kinds::is_main;
pub use layout::{Layout, Listing};
pub use problem::load_problem;
pub use select::choose;
