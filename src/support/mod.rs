//! Small tools that know nothing of judging.

pub mod archive;
pub mod files;
pub mod glob;
pub mod locks;
pub mod names;
pub mod paths;
pub mod text;
pub mod units;
pub mod verdict;
pub mod yaml;
