//! Results as people and programs read them. Only this room and `main` print.

pub mod console;
pub mod files;
pub mod html;
mod json;
pub mod markup;
pub mod progress;
pub mod terminal;
