//! Cases that are kept inside another file. They are run from copies in the user's cache.

use std::path::{Path, PathBuf};

use super::cargo::CargoPackage;
use super::folder::SourceFolder;
use super::pages::{self, with_leetgo_page};
use crate::formats::assemble::ProblemParts;
use crate::formats::tools::{
    Stored, atcoder_tools, cargo_compete, competitest, cph, cph_ng, leetgo, read_tool_file,
};
use crate::model::{Case, Project};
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
        return Ok(folder.readme.as_deref().and_then(KeptCases::in_page));
    };
    let stored = stored.at(paths::label(start, &file))?;
    Ok(Some(KeptCases { file, stored }))
}

impl KeptCases {
    pub fn in_page(file: &Path) -> Option<Self> {
        Some(Self { file: file.to_owned(), stored: pages::in_file(file)? })
    }

    pub fn in_comment(source: &Path, has_case_folder: bool) -> Option<Self> {
        Some(Self { file: source.to_owned(), stored: pages::in_comment(source, has_case_folder)? })
    }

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
