//! Joins a solution and the local files that it uses into the one file that a site takes.

mod c;
mod rust;
mod scripts;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::config::Family;
use crate::model::{Project, Source};
use crate::support::clean::read_text;
use crate::support::files::explain;
use crate::support::paths;
use crate::support::units::{MIB, show_size};

const LARGEST: u64 = 16 * MIB;
/// Even a tiny file counts this much, so that headers which multiply each other are refused quickly.
const LEAST_COUNTED: u64 = 256;
const DEEPEST: usize = 64;

pub struct Bundle {
    pub text: String,
    /// The files that were put into the solution, as users see them.
    pub inlined: Vec<String>,
    /// The Rust dependencies that it uses, which the site has to provide.
    pub crates: Vec<String>,
}

pub fn make(project: &Project, source: &Source) -> Result<Bundle> {
    let mut files = Files { project, open: Vec::new(), seen: Vec::new(), size: 0 };
    let mut crates = Vec::new();
    let text = match source.language.family {
        Family::Rust => {
            let text = rust::inline(&mut files, &source.path)?;
            crates = rust::crates_used(&text, &project.config.rust.dependencies);
            text
        }
        Family::C | Family::Cpp => c::inline(&mut files, source)?,
        _ => files.within(&source.path, |_, text| {
            scripts::refuse_local_imports(source, text).map(|()| text.into())
        })?,
    };
    let inlined = files.seen.iter().skip(1).map(|path| project.label(path)).collect();
    Ok(Bundle { text, inlined, crates })
}

/// Reads the files of a bundle, and keeps it from growing without end.
struct Files<'a> {
    project: &'a Project,
    /// Those being expanded, outermost first, with links resolved.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
    size: u64,
}

impl Files<'_> {
    fn is_open(&self, path: &Path) -> bool {
        self.open.contains(&paths::real(path))
    }

    /// The file as it is, for data.
    fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.count(path)?;
        std::fs::read(path).map_err(|error| anyhow!("{}: {}", self.project.label(path), explain(&error)))
    }

    fn count(&mut self, path: &Path) -> Result<()> {
        self.size += path.metadata().map_or(0, |file| file.len()).max(LEAST_COUNTED);
        if self.size > LARGEST {
            let label = self.project.label(path);
            bail!("{label}: the bundle grows past {} here; include less", show_size(LARGEST));
        }
        if !self.seen.iter().any(|seen| seen == path) {
            self.seen.push(path.to_owned());
        }
        Ok(())
    }

    /// Hands the file's text to `expand`, which may open further files.
    fn within(
        &mut self,
        path: &Path,
        expand: impl FnOnce(&mut Self, &str) -> Result<String>,
    ) -> Result<String> {
        let label = self.project.label(path);
        if self.is_open(path) {
            bail!("{label}: includes itself; break the circle");
        } else if self.open.len() == DEEPEST {
            bail!("{label}: lies more than {DEEPEST} includes deep; flatten them");
        }
        self.count(path)?;
        let text = read_text(path, LARGEST).map_err(|error| anyhow!("{label}: {error}"))?;
        self.open.push(paths::real(path));
        let expanded = expand(self, &text);
        self.open.pop();
        expanded
    }
}
