//! Joins a solution and the local files that it uses into the one file that a site takes.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use compare::clean::read_text;

use super::steps::ProjectInfo;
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

/// Reads the files of a bundle, and keeps it from growing without end.
pub struct Bundler<'a> {
    pub(super) project: ProjectInfo<'a>,
    pub(super) compile_command: &'a [String],
    pub(super) crates: Vec<String>,
    /// Those being expanded, outermost first, with links resolved.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
    size: u64,
}

impl<'a> Bundler<'a> {
    pub(super) fn new(project: ProjectInfo<'a>, compile_command: &'a [String]) -> Self {
        Self { project, compile_command, crates: Vec::new(), open: Vec::new(), seen: Vec::new(), size: 0 }
    }

    pub(super) fn make(
        mut self,
        path: &Path,
        inline: fn(&mut Self, &Path) -> Result<String>,
    ) -> Result<Bundle> {
        let text = inline(&mut self, path)?;
        let inlined = self.seen.iter().skip(1).map(|path| self.label(path)).collect();
        Ok(Bundle { text, inlined, crates: self.crates })
    }

    /// For a language whose files cannot be joined. No compiler would miss a script's import before the site does.
    pub(super) fn refuse_imports(&mut self, path: &Path, is_local: impl Fn(&str) -> bool) -> Result<String> {
        self.within(path, |bundler, text| match text.lines().position(|line| is_local(line.trim_start())) {
            Some(index) => bail!(
                "{}:{}: imports a local file, and only Rust, C and C++ files can be joined; copy that code into the solution",
                bundler.label(path),
                index + 1
            ),
            None => Ok(text.into()),
        })
    }

    fn label(&self, path: &Path) -> String {
        paths::label(self.project.root, path)
    }

    pub(super) fn is_open(&self, path: &Path) -> bool {
        self.open.contains(&paths::real(path))
    }

    /// The file as it is, for data.
    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.count(path)?;
        std::fs::read(path).map_err(|error| anyhow!("{}: {}", self.label(path), explain(&error)))
    }

    fn count(&mut self, path: &Path) -> Result<()> {
        self.size += path.metadata().map_or(0, |file| file.len()).max(LEAST_COUNTED);
        if self.size > LARGEST {
            let label = self.label(path);
            bail!("{label}: the bundle grows past {} here; include less", show_size(LARGEST));
        }
        if !self.seen.iter().any(|seen| seen == path) {
            self.seen.push(path.to_owned());
        }
        Ok(())
    }

    /// Hands the file's text to `expand`, which may open further files.
    pub(super) fn within(
        &mut self,
        path: &Path,
        expand: impl FnOnce(&mut Self, &str) -> Result<String>,
    ) -> Result<String> {
        let label = self.label(path);
        if self.is_open(path) {
            bail!("{label}: includes itself; break the circle");
        } else if self.open.len() == DEEPEST {
            bail!("{label}: is more than {DEEPEST} includes deep; flatten them");
        }
        self.count(path)?;
        let text = read_text(path, LARGEST).map_err(|error| anyhow!("{label}: {error}"))?;
        self.open.push(paths::real(path));
        let expanded = expand(self, &text);
        self.open.pop();
        expanded
    }
}
