//! Cases that are kept inside another file. They are run from copies in the user's cache.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::cargo::CargoPackage;
use super::folder::SourceFolder;
use crate::formats::assemble::ProblemParts;
use crate::formats::tools::{
    Stored, TextCase, atcoder_tools, cargo_compete, competitest, cph, cph_ng, leetgo, read_tool_file,
};
use crate::language::Outline;
use crate::model::{Case, Project};
use crate::statement::{self, LARGEST_PAGE, Page};
use crate::support::error::{At, Error, Result};
use crate::support::files::write_if_changed;
use crate::support::paths;

pub struct KeptCases {
    pub file: PathBuf,
    pub stored: Stored,
}

/// The file that has the cases and limits of `source`, if there is one. Messages give paths from `start`.
pub fn find(
    start: &Path,
    folder: &SourceFolder,
    source: &Path,
    package: Option<&CargoPackage>,
    owns_folder: bool,
) -> Result<Option<KeptCases>> {
    // After a move, cph starts a second file for the same source.
    let prob =
        folder.probs_of(source).iter().max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
    let leetgo_file = folder.path.join("testcases.txt");
    let atcoder_file = folder.path.join("metadata.json");
    let (file, stored) = if let Some(file) = cph_ng::file_of(source) {
        // CPH-NG imports cph's files, so its own is the newer.
        let stored = cph_ng::read(&file, source);
        (file, stored)
    } else if let Some(file) = prob {
        (file.clone(), read_tool_file(file).and_then(|text| cph::parse(&text, Some(source))))
    } else if let Some(file) = package.and_then(|package| package.suite_of(source)) {
        let stored = read_tool_file(&file).and_then(|text| cargo_compete::parse(&text));
        (file, stored)
    } else if let Some(file) = competitest::answer_without_input(source)
        && folder.output_check(Some(source))(&file).is_none()
    {
        let stored = competitest::read(&file);
        (file, stored)
    } else if !owns_folder {
        return Ok(None);
    } else if let Ok(text) = read_tool_file(&leetgo_file)
        && leetgo::is_its_file(&text)
    {
        (leetgo_file, leetgo::parse(&text).map(|stored| with_leetgo_page(stored, folder, source)))
    } else if atcoder_tools::is_its_file(&atcoder_file) {
        let stored = atcoder_tools::read(&atcoder_file);
        (atcoder_file, stored)
    } else {
        return Ok(folder.readme.as_deref().and_then(page_of));
    };
    let stored = stored.at(paths::label(start, &file))?;
    Ok(Some(KeptCases { file, stored }))
}

/// The examples of a statement in the source's first long comment. `has_case_folder` says that `tests/NAME/` exists.
pub fn in_comment(source: &Path, has_case_folder: bool) -> Option<KeptCases> {
    let page = comment_page(source).filter(|page| !page.examples.read.is_empty())?;
    let is_function = Outline::read(source).has_unused_solution_class();
    // Its own cases are then for a program that reads stdin, whatever the statement asks for.
    if has_case_folder && page.examples.function.is_some() && !is_function {
        return None;
    }
    let mut stored = stored_of(&page);
    if page.examples.function.is_none() && is_function {
        make_function_style(&mut stored);
    }
    Some(KeptCases { file: source.to_owned(), stored })
}

/// LeetCode's older pages lay out their examples like those of a program. Only the source shows that they are calls.
fn make_function_style(stored: &mut Stored) {
    stored.settings.insert("function".into(), true.into());
    for case in std::mem::take(&mut stored.cases) {
        let has_arguments = match statement::named_arguments(&case.input) {
            Some(arguments) => arguments.is_ok(),
            None => case.input.lines().all(is_json),
        };
        if has_arguments && case.expected.as_deref().is_some_and(is_json) {
            stored.cases.push(case);
        } else {
            stored
                .notes
                .push(format!("left out {} of its comment, which is not written as values", case.name));
        }
    }
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
}

fn comment_page(source: &Path) -> Option<Page> {
    statement::read(Outline::read(source).first_long_comment()?.as_bytes()).ok()
}

/// Only the statement tells of a tolerance, or that any order will do. leetgo saves it in a file or in the source.
fn with_leetgo_page(mut stored: Stored, folder: &SourceFolder, source: &Path) -> Stored {
    let page = read_page(&folder.path.join("question.md")).ok().or_else(|| comment_page(source));
    if let Some(page) = page.filter(|page| page.examples.function.is_some()) {
        let mut settings = page.settings();
        settings.extend(stored.settings);
        stored.settings = settings;
    }
    stored
}

/// Returns `None` if the file has no examples, since it is then just a README.
pub fn page_of(file: &Path) -> Option<KeptCases> {
    let stored = match read_page(file) {
        Ok(page) if page.examples.is_empty() => return None,
        Ok(page) => stored_of(&page),
        Err(error) => Stored { notes: vec![format!("README.md was not read: {error}")], ..Stored::default() },
    };
    Some(KeptCases { file: file.to_owned(), stored })
}

fn stored_of(page: &Page) -> Stored {
    let mut cases = Vec::new();
    for (example, number) in page.examples.read.iter().zip(1..) {
        cases.push(TextCase {
            name: format!("sample-{number}"),
            input: example.input.clone(),
            expected: Some(example.expected.clone()),
        });
    }
    Stored { cases, settings: page.settings(), notes: page.notes_on_examples(), ..Stored::default() }
}

fn read_page(file: &Path) -> Result<Page> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|file| file.take(LARGEST_PAGE + 1).read_to_end(&mut bytes));
    read.map_err(|error| Error::system(&error))?;
    statement::read(&bytes)
}

impl KeptCases {
    /// A helper that the problem has by its name wins over the one that the tool's file names.
    pub fn add_helpers(&self, parts: &mut ProblemParts) {
        for (role, file) in &self.stored.helpers {
            if !parts.helpers.iter().any(|(taken, _)| taken == role) {
                parts.helpers.push((role, file.clone()));
            }
        }
    }

    pub fn write_cases(&self, project: &Project) -> Result<Vec<Case>> {
        let id = blake3::hash(self.file.as_os_str().as_encoded_bytes()).to_hex();
        let folder = project.state.join("cases").join(&id[..16]);
        let mut cases = Vec::new();
        // The files are named by number, since a case's name may be anything.
        for (case, number) in self.stored.cases.iter().zip(1..) {
            let input = write_text(folder.join(format!("{number}.in")), &case.input)?;
            let expected = match &case.expected {
                Some(text) => Some(write_text(folder.join(format!("{number}.out")), text)?),
                None => None,
            };
            cases.push(Case::new(&case.name, input, expected));
        }
        Ok(cases)
    }
}

/// Writes `text` with a line end after its last line, and returns the path.
fn write_text(path: PathBuf, text: &str) -> Result<PathBuf> {
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    match write_if_changed(&path, [text, line_end].concat().as_bytes()) {
        Ok(_) => Ok(path),
        Err(error) => Err(Error::unwritable(path.display(), &error)),
    }
}
