//! What the code of a source says that could lead to another file. Comments do not count.

use std::collections::HashSet;

use super::outline::Outline;

#[derive(Default)]
pub struct Mentions {
    /// Of its code and its strings.
    pub words: HashSet<String>,
    pub strings: Vec<String>,
    /// The words of its import statements.
    pub imported: HashSet<String>,
    /// What its import statements give as paths.
    pub imported_paths: Vec<String>,
}

impl Mentions {
    pub fn of(outline: &Outline) -> Self {
        let mut imported = HashSet::new();
        for import in &outline.imports {
            for name in import.members.iter().chain([&import.name]) {
                imported.extend(words(name).map(str::to_owned));
            }
        }
        let distinct: HashSet<_> = outline.tokens().flat_map(words).collect();
        Self {
            words: distinct.into_iter().map(str::to_owned).collect(),
            strings: outline.strings.clone(),
            imported,
            imported_paths: outline.imported_paths(),
        }
    }

    /// The strings that have a folder in them, such as one that is added to `sys.path`.
    pub fn paths_in_strings(&self) -> impl Iterator<Item = &String> {
        let has_folder = self.strings.iter().filter(|text| text.contains(std::path::is_separator));
        has_folder
            .filter(|text| text.len() < 4096 && (text.starts_with("../") || words(text).next().is_some()))
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
}
