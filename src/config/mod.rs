//! Defaults, settings files and flags, resolved once into plain values.

mod document;
mod files;
mod flags;
mod generate;
mod keys;
mod languages;
mod limits;
mod resolve;
mod settings;
mod sites;
mod subtasks;

pub use compare::{Comparison, Mode};
pub use document::{Document, Entry};
pub use files::Config;
pub use flags::{Flags, InputFiles, SearchFiles};
pub use generate::Generate;
pub use keys::parse_mode;
pub use limits::{parse_absolute_tolerance, parse_relative_tolerance};
pub use settings::{LimitTable, Named, Protocol, Settings};
pub use sites::{NO_SITE, Site, SiteFlag};
pub use subtasks::{Expect, Group, GroupScoring};
