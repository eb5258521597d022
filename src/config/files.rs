//! The settings files. `judge.toml` also has the languages, and what Rust solutions may depend on.

use std::path::{Path, PathBuf};

use super::document::{Document, Entry};
use super::languages;
use super::{Settings, keys};
use crate::language::{Languages, RustConfig};
use crate::support::error::Result;
use crate::support::paths;

#[derive(Clone, Debug, Default)]
pub struct Config {
    pub defaults: Settings,
    pub languages: Languages,
    pub rust: RustConfig,
    /// The folders of the user's own libraries.
    pub include: Vec<PathBuf>,
}

impl Config {
    pub fn read(path: &Path, label: &str) -> Result<Self> {
        let document = Document::read(path, label)?;
        let table = document.parse()?;
        let mut entries = document.entries(&table);
        // Other keys name languages, so those come first.
        entries.sort_by_key(|entry| entry.key != "languages");
        let mut config = Self::default();
        for entry in &entries {
            match entry.key {
                "languages" => {
                    entry.table()?.iter().try_for_each(|row| languages::apply(&mut config.languages, row))?
                }
                "include" => config.include = include_folders(entry, paths::parent(path))?,
                "rust" => config.rust = rust_config(entry, &document)?,
                _ => keys::apply(&mut config.defaults, entry, &config.languages)?,
            }
        }
        Ok(config)
    }
}

impl Settings {
    /// Lays a `problem.toml` or `defaults.toml` over these settings.
    pub fn apply_file(&mut self, path: &Path, label: &str, languages: &Languages) -> Result<()> {
        self.apply(&Document::read(path, label)?, languages)
    }

    /// Lays what a page or another tool's file says over these settings. `table` has the keys of `problem.toml`.
    pub fn apply_table(&mut self, table: &toml::Table, label: &str, languages: &Languages) -> Result<()> {
        self.apply(&Document { label: label.to_owned(), text: table.to_string() }, languages)
    }

    fn apply(&mut self, document: &Document, languages: &Languages) -> Result<()> {
        self.mark_inherited();
        document.entries(&document.parse()?).iter().try_for_each(|entry| keys::apply(self, entry, languages))
    }
}

fn include_folders(entry: &Entry, root: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for word in entry.word_or_words()? {
        let folder = match (word.strip_prefix("~/"), std::env::home_dir()) {
            (Some(inside), Some(home)) => home.join(inside),
            _ => paths::absolute(root, word.as_ref()),
        };
        if !folder.is_dir() {
            let cause = format!("include names {word}, which is not a folder");
            return Err(entry.error(cause).advice("write the path relative to judge.toml"));
        }
        folders.push(folder);
    }
    Ok(folders)
}

fn rust_config(table: &Entry, document: &Document) -> Result<RustConfig> {
    let mut rust = RustConfig::default();
    for entry in table.table()? {
        match entry.key {
            "edition" => {
                rust.edition = entry.parsed(|year| match year {
                    "2015" | "2018" | "2021" | "2024" => Ok(Some(year.to_owned())),
                    _ => Err("choose from 2015, 2018, 2021, 2024"),
                })?;
            }
            "dependencies" => {
                entry.table()?;
                let whole: toml::Table = document.text.parse().map_err(|error| entry.error(error))?;
                rust.dependencies = whole["rust"]["dependencies"].as_table().cloned().unwrap_or_default();
            }
            _ => return Err(entry.unknown_key(&["edition", "dependencies"])),
        }
    }
    Ok(rust)
}
