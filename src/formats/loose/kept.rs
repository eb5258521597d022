//! Cases that are kept inside another file. They are run from copies in the user's cache.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::cargo::Package;
use super::folder::Folder;
use crate::formats::tools::{Stored, TextCase, cargo_compete, cph, read_stored};
use crate::model::{Case, Project};
use crate::support::files::{explain, write_if_changed};
use crate::support::paths;

pub struct Kept {
    pub file: PathBuf,
    pub stored: Stored,
}

/// The file that has the cases and limits of `source`, if there is one. Messages give paths from `start`.
pub fn find(start: &Path, folder: &Folder, source: &Path, package: Option<&Package>) -> Result<Option<Kept>> {
    // After a move, cph starts a second file for the same source.
    let prob =
        folder.probs_of(source).iter().max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok());
    let (file, parse): (_, fn(&str) -> _) = if let Some(prob) = prob {
        (prob.clone(), cph::parse)
    } else if let Some(suite) = package.and_then(|package| package.suite_of(source)) {
        (suite, cargo_compete::parse)
    } else {
        return Ok(None);
    };
    let stored =
        read_stored(&file, parse).map_err(|error| anyhow!("{}: {error}", paths::label(start, &file)))?;
    Ok(Some(Kept { file, stored }))
}

impl Kept {
    pub fn write_cases(&self, project: &Project) -> Result<Vec<Case>> {
        let id = blake3::hash(self.file.as_os_str().as_encoded_bytes()).to_hex();
        let folder = project.state.join("cases").join(&id[..16]);
        // By number, since a case's name may be anything.
        let write = |(case, number): (&TextCase, usize)| {
            let file = |ending: &str, text: &String| {
                let path = folder.join(format!("{number}.{ending}"));
                let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                write_if_changed(&path, [text, line_end].concat().as_bytes())
                    .map_err(|error| anyhow!("{}: cannot be written: {}", path.display(), explain(&error)))?;
                anyhow::Ok(path)
            };
            let expected = case.expected.as_ref().map(|text| file("out", text)).transpose()?;
            Ok(Case::new(&case.name, file("in", &case.input)?, expected))
        };
        self.stored.cases.iter().zip(1..).map(write).collect()
    }
}
