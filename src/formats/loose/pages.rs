//! The examples and limits of a statement, in a saved page or in a source's first comment.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::folder::SourceFolder;
use crate::formats::tools::{Stored, TextCase};
use crate::language::Outline;
use crate::statement::{self, LARGEST_PAGE, Page};
use crate::support::error::{Error, Result};

/// The examples of a statement in the source's first long comment. `has_case_folder` says that `tests/NAME/` exists.
pub fn in_comment(source: &Path, has_case_folder: bool) -> Option<Stored> {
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
    Some(stored)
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
pub fn with_leetgo_page(mut stored: Stored, folder: &SourceFolder, source: &Path) -> Stored {
    let page = read_page(&folder.path.join("question.md")).ok().or_else(|| comment_page(source));
    if let Some(page) = page.filter(|page| page.examples.function.is_some()) {
        let mut settings = page.settings();
        settings.extend(stored.settings);
        stored.settings = settings;
    }
    stored
}

/// Returns `None` if the file has no examples, since it is then just a README.
pub fn in_file(file: &Path) -> Option<Stored> {
    match read_page(file) {
        Ok(page) if page.examples.is_empty() => None,
        Ok(page) => Some(stored_of(&page)),
        Err(error) => {
            Some(Stored { notes: vec![format!("README.md was not read: {error}")], ..Stored::default() })
        }
    }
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
