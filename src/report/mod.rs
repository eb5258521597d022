//! Results as people and programs read them. Only this room and `main` print.

pub mod console;
pub mod files;
mod json;
pub mod progress;
pub mod terminal;
