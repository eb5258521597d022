//! Defaults, settings files and flags, resolved once into plain values.

mod document;
mod files;
mod keys;
mod languages;
mod settings;

pub use compare::{Comparison, Mode};
pub use files::Config;
pub use keys::{parse_mode, parse_tolerance};
pub use languages::{Family, Language, Languages};
pub use settings::{Named, Overrides, Protocol, Settings};
