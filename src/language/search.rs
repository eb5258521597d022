//! The user's own library folders, in which `#include`, `import` and the like also look.

use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct SearchPath {
    /// From `include`. They come before the system's own.
    pub first: Vec<PathBuf>,
    /// `problems/_lib`, if it is there. It comes after the system's own.
    pub last: Option<PathBuf>,
}

impl SearchPath {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        self.first.iter().chain(&self.last)
    }
}
