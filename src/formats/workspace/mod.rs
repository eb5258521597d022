//! Loads a workspace: solutions under `problems/`, and their cases under `cases/`.

mod case_folders;
mod file_kinds;
mod filter;
mod generated;
mod grader;
mod layout;
mod misplaced;
mod outside;
mod problem;
mod select;
mod strays;
mod subtasks;

pub use case_folders::CaseFolders;
pub use file_kinds::{helper_stem, is_main};
pub use layout::{Layout, Listing};
pub use outside::outside_paths;
pub use problem::load_problem;
pub use select::choose;
