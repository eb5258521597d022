//! Finds the files that share a case's name, such as `1.ans` and `1.yaml` for `1.in`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::support::paths;

/// The entries of a folder, by their stem and their extension in lower case.
pub struct Siblings(HashMap<(String, String), PathBuf>);

impl Siblings {
    pub fn new(entries: &[PathBuf]) -> Self {
        let mut by_name = HashMap::new();
        for path in entries {
            by_name.insert((paths::stem(path), paths::extension(path).to_lowercase()), path.clone());
        }
        Self(by_name)
    }

    /// Whether the format gives it a meaning.
    pub fn is_part_of_case(&self, path: &Path) -> bool {
        match paths::extension(path).to_lowercase().as_str() {
            "interaction" | "statement" | "download" => true,
            "ans" | "out" | "yaml" | "files" | "desc" | "hint" | "png" | "jpg" | "jpeg" | "svg" => {
                self.of(path, "in").is_some()
            }
            _ => false,
        }
    }

    pub fn of(&self, path: &Path, extension: &str) -> Option<&Path> {
        self.0.get(&(paths::stem(path), extension.to_owned())).map(PathBuf::as_path)
    }
}
