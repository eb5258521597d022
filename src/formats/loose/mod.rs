//! Loads source files where they lie, with the cases that people and other tools keep around them.
//!
//! Each source is a problem of its own, named by its path. Nothing is written beside it.

mod approaches;
mod cargo;
mod cases;
mod crates;
mod doubts;
mod downloads;
mod folder;
mod kept;
mod loader;
mod lone_answer;
mod material;
mod names;
mod outputs;
mod owners;
mod pages;
mod place_cases;
mod problem;
mod problem_files;
mod projects;
mod search;
mod share;
mod unused;

pub use approaches::join_approaches;
pub use folder::files_in;
pub use loader::LooseLoader;
pub use projects::drop_unused_crates;
