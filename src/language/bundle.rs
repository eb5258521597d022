//! Joins a solution and the local files that it uses into the one file that a site takes.

use std::path::{Path, PathBuf};

use compare::clean::clean_bytes;

use super::outline::{Outline, syntax_of};
use super::search::SearchPath;
use super::steps::ProjectInfo;
use crate::support::error::{Error, Result};
use crate::support::paths;
use crate::support::units::{MIB, show_size};

const LARGEST: u64 = 16 * MIB;
/// Even a tiny file counts this much, so that headers which multiply each other are refused quickly.
const LEAST_COUNTED: u64 = 256;
const DEEPEST: usize = 64;

/// A byte that is not UTF-8 travels as this private character plus its value, and is put back at the end.
const INVALID_BYTES: u32 = 0x10_fe00;

pub struct Bundle {
    pub text: Vec<u8>,
    /// The files that were put into the solution, as users see them.
    pub inlined: Vec<String>,
    /// The crates, headers or packages that it uses and the site has to provide.
    pub left_out: Vec<String>,
    /// How many of a library's modules were cut.
    pub unused_modules: usize,
}

/// How much of the user's libraries goes into a bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum Libraries {
    Trimmed,
    Whole,
    /// For C++ on a site that has the AtCoder Library.
    WithoutAcLibrary,
}

/// Reads the files of a bundle, and keeps it from growing without end.
pub struct Bundler<'a> {
    pub(super) project: ProjectInfo<'a>,
    pub(super) compile_command: &'a [String],
    pub(super) search: &'a SearchPath,
    /// The modules of the solution.
    pub(super) modules: &'a [PathBuf],
    pub(super) libraries: Libraries,
    pub(super) unused_modules: usize,
    left_out: Vec<String>,
    /// Those being expanded, outermost first, with links resolved.
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
    size: u64,
}

impl<'a> Bundler<'a> {
    pub(super) fn new(
        project: ProjectInfo<'a>,
        compile_command: &'a [String],
        search: &'a SearchPath,
        modules: &'a [PathBuf],
        libraries: Libraries,
    ) -> Self {
        Self {
            project,
            compile_command,
            search,
            modules,
            libraries,
            unused_modules: 0,
            left_out: Vec::new(),
            open: Vec::new(),
            seen: Vec::new(),
            size: 0,
        }
    }

    pub(super) fn make(
        mut self,
        path: &Path,
        inline: fn(&mut Self, &Path) -> Result<String>,
    ) -> Result<Bundle> {
        let text = inline(&mut self, path)?;
        let inlined = self.seen.iter().skip(1).map(|path| self.label(path)).collect();
        let Self { left_out, unused_modules, .. } = self;
        Ok(Bundle { text: Self::bytes_of(&text), inlined, left_out, unused_modules })
    }

    pub(super) fn leave_out(&mut self, name: &str) {
        if !self.left_out.iter().any(|known| known == name) {
            self.left_out.push(name.to_owned());
        }
    }

    /// As the user saved it, in whatever encoding.
    pub(super) fn bytes_of(text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        for character in text.chars() {
            match u8::try_from(u32::from(character).wrapping_sub(INVALID_BYTES)) {
                Ok(byte) => bytes.push(byte),
                Err(_) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        bytes
    }

    /// For a language whose files cannot be joined. No compiler would miss a script's import before the site does.
    pub(super) fn refuse_imports(&mut self, path: &Path) -> Result<String> {
        let text = self.read(path)?;
        for import in Outline::of(&text, syntax_of(path)).imports {
            if import.name.starts_with("./") || import.name.starts_with("../") {
                let line = text[..import.span.start].split('\n').count();
                let error =
                    Error::new("imports a local file, and only Rust, C, C++ and Python files can be joined");
                return Err(error
                    .at(format!("{}:{line}", self.label(path)))
                    .advice("copy that code into the solution"));
            }
        }
        Ok(text)
    }

    /// A file of a library that lies elsewhere goes by its name in that library.
    fn label(&self, path: &Path) -> String {
        let mut bases = [self.project.root].into_iter().chain(self.search.all().map(PathBuf::as_path));
        paths::label(bases.find(|base| path.starts_with(base)).unwrap_or(self.project.root), path)
    }

    pub(super) fn is_open(&self, path: &Path) -> bool {
        self.open.contains(&paths::real(path))
    }

    pub(super) fn read(&mut self, path: &Path) -> Result<String> {
        self.within(path, |_, text| Ok(text.to_owned()))
    }

    /// The file as it is, for data.
    pub(super) fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.count(path)?;
        std::fs::read(path).map_err(|error| Error::unreadable(self.label(path), &error))
    }

    fn count(&mut self, path: &Path) -> Result<()> {
        self.size += path.metadata().map_or(0, |file| file.len()).max(LEAST_COUNTED);
        if self.size > LARGEST {
            let error =
                Error::new(format!("with this file, the bundle is larger than {}", show_size(LARGEST)));
            return Err(error.at(self.label(path)).advice("include fewer or smaller files"));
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
            return Err(Error::new("includes itself")
                .at(label)
                .advice("remove one of the includes that lead back to it"));
        } else if self.open.len() == DEEPEST {
            return Err(Error::new(format!("is more than {DEEPEST} includes deep"))
                .at(label)
                .advice("include the inner files directly"));
        }
        let mut text = String::new();
        for chunk in clean_bytes(&self.read_bytes(path)?).utf8_chunks() {
            text += chunk.valid();
            text.extend(
                chunk.invalid().iter().filter_map(|&byte| char::from_u32(INVALID_BYTES + u32::from(byte))),
            );
        }
        self.open.push(paths::real(path));
        let expanded = expand(self, &text);
        self.open.pop();
        expanded
    }
}
