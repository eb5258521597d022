//! From a file or a folder of a package to a source that can be built, or to the reason why it cannot run here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};

use super::Loader;
use super::folders::files_under;
use super::staging;
use crate::language::Language;
use crate::language::package::{self, ProgramFiles, start_of};
use crate::model::Source;
use crate::support::paths;

/// What goes with a program, besides its own files.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    /// The name of its language, where the package gives one.
    pub language: Option<&'a str>,
    /// Settles an extension that two languages share.
    pub preferred: Option<&'a str>,
    pub entry: Option<&'a str>,
    /// The package's `include/`.
    pub include: Option<&'a Path>,
    /// Names and the texts that take the place of `{{name}}`.
    pub constants: &'a [(String, String)],
}

impl Loader<'_> {
    /// The error is the reason for skipping it.
    pub(super) fn program(&self, path: &Path, wishes: Wishes) -> Result<Source> {
        let mut files: ProgramFiles = if path.is_dir() {
            files_under(path)?.into_iter().collect()
        } else if path.is_file() {
            [(paths::file_name(path), path.to_owned())].into()
        } else {
            bail!("it is not a file that can be read; fix or remove it");
        };
        let script = ["build", "run"].into_iter().find(|name| path.is_dir() && files.contains_key(*name));
        let (mut language, entry, mut altered) = match script {
            Some(script) => (Arc::new(package::scripted()), script.to_owned(), true),
            None => {
                let languages = &self.project.config.languages;
                let language = package::language_of(languages, &files, wishes.language, wishes.preferred)?;
                let included = included_files(wishes.include, &language)?;
                let altered = !included.is_empty();
                files.extend(included);
                let entry = package::entry_of(&files, &language, wishes.entry)?;
                (language, entry, altered)
            }
        };
        language.tools(&self.project.root)?;

        let units = package::units(&files, &language, &entry);
        altered |= !units.is_empty();
        altered |= !wishes.constants.is_empty() && files.values().any(|file| start_of(file).contains("{{"));
        if altered {
            let folder = staging::staged(self.project, &files, wishes.constants)?;
            files.iter_mut().for_each(|(name, file)| *file = folder.join(name));
            let word = |path: &Path| path.to_string_lossy().into_owned();
            let compile = &mut Arc::make_mut(&mut language).compile;
            match script {
                Some(_) => compile.extend([word(&folder), "{dir}".into()]),
                None => compile.extend(units.iter().map(|unit| word(&files[unit]))),
            }
        }
        let main = files.remove(&entry).unwrap_or_default();
        Ok(Source { path: main, label: self.label(path), language, modules: files.into_values().collect() })
    }
}

fn included_files(include: Option<&Path>, language: &Language) -> Result<Vec<(String, PathBuf)>> {
    let code = language.definition.package_name.unwrap_or(&language.id);
    let folders = include.into_iter().flat_map(|include| [code, "default"].map(|name| include.join(name)));
    folders.into_iter().find(|folder| folder.is_dir()).map_or(Ok(Vec::new()), |folder| files_under(&folder))
}

/// The files and folders in a folder of the package, less the headers, notes and build products among them.
pub fn programs_in(loader: &mut Loader, folder: &str) -> Result<Vec<PathBuf>> {
    const NO_PROGRAM: &[&str] =
        &["h", "hpp", "hh", "md", "txt", "yaml", "desc", "class", "pyc", "o", "exe", "out"];
    let is_no_program = |path: &PathBuf| match paths::extension(path).to_lowercase().as_str() {
        "" => {
            ["readme", "makefile", "license"].contains(&paths::stem(path).to_lowercase().as_str())
                || (path.is_file() && start_of(path).contains('\0'))
        }
        extension => NO_PROGRAM.contains(&extension),
    };
    let entries = loader.entries(&loader.site.folder.join(folder))?;
    let (programs, others): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|path| path.is_dir() || !is_no_program(path));
    for path in others.iter().filter(|path| paths::extension(path).eq_ignore_ascii_case("txt")) {
        if loader.project.config.languages.of(&path.with_extension(""), None).is_some() {
            loader.note(path, "not run, since its name ends in .txt; rename it");
        }
    }
    Ok(programs)
}
