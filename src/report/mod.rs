//! Results as people and programs read them. Only this room and `main` print.

pub mod console;
mod defuse;
pub mod everyday;
pub mod files;
mod findings;
pub mod github;
pub mod html;
pub mod investigate;
pub mod json;
mod junit;
mod markdown;
pub mod markup;
pub mod progress;
mod standing;
pub mod terminal;
