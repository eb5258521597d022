//! The languages of a workspace: the built-in ones, and those that `judge.toml` adds or changes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::built_in::BUILT_IN;
use super::search::SearchPath;
use super::source::Language;
use crate::support::names::suggest;
use crate::support::paths;

#[derive(Clone, Debug)]
pub struct Languages(Vec<Arc<Language>>);

impl Default for Languages {
    fn default() -> Self {
        Self(BUILT_IN.iter().map(|definition| Arc::new(Language::from_definition(definition))).collect())
    }
}

impl Languages {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|language| language.id.as_str())
    }

    /// The error is advice on what to write instead.
    pub fn by_id(&self, id: &str) -> Result<&Arc<Language>> {
        self.0.iter().find(|language| language.id.eq_ignore_ascii_case(id)).with_context(|| {
            suggest(id, self.ids(), &format!("the languages are {}", Vec::from_iter(self.ids()).join(", ")))
        })
    }

    /// The language of a file, by its extension. `preferred` settles a shared one.
    pub fn of(&self, path: &Path, preferred: Option<&str>) -> Option<&Arc<Language>> {
        let extension = paths::extension(path);
        // The exact spelling comes first, since `.C` is C++.
        [extension.to_owned(), extension.to_lowercase()].iter().find_map(|extension| {
            let matching = || self.0.iter().filter(|language| language.extensions.contains(extension));
            matching().find(|language| Some(language.id.as_str()) == preferred).or_else(|| matching().next())
        })
    }

    /// Whether the file is a source or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        self.of(path, None).is_some() || paths::is_header(path)
    }

    /// The one to start a workspace with.
    pub fn first_installed(&self, root: &Path) -> Result<Arc<Language>> {
        let mut usual = ["rust", "cpp", "python"].into_iter().filter_map(|id| self.by_id(id).ok());
        usual.find(|language| language.tools(root).is_ok()).cloned().context(
            "none of rustc, g++ and python3 is on PATH; install one, or choose a language with --lang",
        )
    }

    pub fn search_in(&mut self, search: &SearchPath) {
        self.0.iter_mut().for_each(|language| Arc::make_mut(language).search = search.clone());
    }

    /// Adds it, or replaces the one with its ID.
    pub fn set(&mut self, language: Language) {
        match self.0.iter_mut().find(|known| known.id == language.id) {
            Some(known) => *known = Arc::new(language),
            None => self.0.push(Arc::new(language)),
        }
    }
}
