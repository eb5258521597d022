//! All that decides one build: the files to generate, the standard, and a key that changes when any of it does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, io};

use compare::clean::clean_bytes;
use process::Confinement;

use super::confine;
use super::crates::Crates;
use super::file_state::content_hash;
use super::request::{BuildRequest, Failure};
use super::staging::{read_source, stage};
use super::toolchain::Toolchain;
use super::words::script_named;
use crate::language::{self, FileIndex, NEWEST_EDITION, SiblingUse, Source, Staged, Standard, of_all};
use crate::model::Project;
use crate::support::digest::digest;
use crate::support::files::{hash_file, stamp};
use crate::support::locks::lock;
use crate::support::paths;

#[derive(Clone)]
pub struct Recipe<'a> {
    pub project: &'a Project,
    pub request: BuildRequest<'a>,
    pub toolchain: &'a Toolchain,
    pub crates: &'a Crates,
    pub staged: Staged,
    /// The one of `open_standards` to compile with.
    pub standard: Option<Standard>,
    /// An archive of compiled siblings, for the linker to choose from.
    pub archive: Option<PathBuf>,
    /// The files that `key` covers. The source is the first.
    pub inputs: Vec<PathBuf>,
    /// A hash of the command, the toolchain and the other inputs. Saving the source does not change it.
    pub setup: String,
    /// A hash of `setup`, the source and the kind of build.
    pub key: String,
    /// Where the compiler may look for what the source includes.
    searched: Vec<PathBuf>,
    /// Whether the source is in neither UTF-8 nor UTF-16.
    pub has_legacy_encoding: bool,
    source_hash: blake3::Hash,
}

impl<'a> Recipe<'a> {
    pub fn new(
        project: &'a Project,
        mut request: BuildRequest<'a>,
        toolchain: &'a Toolchain,
        crates: &'a Crates,
        index: &Mutex<FileIndex>,
    ) -> Result<Self, Failure> {
        let source = request.source;
        let language = &source.language;
        let is_script = language.compile.is_empty();
        request.checked &= language.has_checks();
        request.trusts_syntax &= is_script;

        let content = read_source(source)?;
        let cleaned = clean_bytes(&content);
        let staged = stage(&request, &content, &String::from_utf8_lossy(&cleaned))?;
        let mut inputs = vec![source.path.clone()];
        inputs.extend(staged.siblings.iter().map(|sibling| sibling.path.clone()));
        inputs.extend(source.project_files());
        let mut searched = vec![paths::parent(&source.path).to_owned()];
        if !is_script {
            let named = Vec::from_iter(language::searched_paths(project.info(), language));
            inputs.extend(unlisted_inputs(project, source, &staged, &named, index));
            searched.extend(named.into_iter().filter(|path| path.is_dir()));
        }
        let mut recipe = Self {
            project,
            request,
            toolchain,
            crates,
            staged,
            standard: None,
            archive: None,
            inputs,
            searched,
            setup: String::new(),
            key: String::new(),
            has_legacy_encoding: str::from_utf8(&cleaned).is_err(),
            source_hash: blake3::hash(&content),
        };
        recipe.standard = recipe.open_standards().first().copied();
        recipe.setup = recipe.hash_setup();
        recipe.key = recipe.hash_key();
        Ok(recipe)
    }

    fn hash_setup(&self) -> String {
        let language = &self.request.source.language;
        let mut parts = vec![env!("CARGO_PKG_VERSION").to_owned(), self.toolchain.identity.clone()];
        parts.extend(language.compile.iter().cloned());
        parts.extend(self.site_flags().into_iter().map(str::to_owned));
        parts.push(self.project.config.rust.edition.clone().unwrap_or_default());
        for name in of_all(|it| it.build_variables) {
            parts.push(digest(&(name, env::var_os(name).map(OsString::into_encoded_bytes))).to_string());
        }
        parts.extend(self.crates.libraries.iter().map(|(_, hash)| hash.clone()));
        parts.extend(language.search.all().map(|folder| self.project.label(folder)));
        parts.push(self.shadowing_files(&self.request.source.path).to_string());
        for input in self.inputs.iter().filter(|input| **input != self.request.source.path) {
            parts.push(format!("{} {}", self.project.label(input), content_hash(input)));
        }
        blake3::hash(parts.join("\0").as_bytes()).to_string()
    }

    fn hash_key(&self) -> String {
        let mut parts = vec![
            self.setup.clone(),
            self.source_hash.to_string(),
            self.request.checked.to_string(),
            self.request.time_limit.as_millis().to_string(),
            self.probe_flags().to_owned(),
        ];
        parts.extend(self.link_flags());
        for (name, bytes) in &self.staged.files {
            parts.push(format!("{name} {}", blake3::hash(bytes)));
        }
        blake3::hash(parts.join("\0").as_bytes()).to_string()
    }

    /// The standards to choose from, newest first. There are none if the settings name one.
    pub fn open_standards(&self) -> &'static [Standard] {
        self.request.source.language.open_standards(&self.project.config.rust)
    }

    /// Returns `None` for the newest standard, which needs no mention.
    pub fn name_if_older(&self, standard: Option<Standard>) -> Option<&'static str> {
        let standard = standard?;
        (self.open_standards().first() != Some(&standard)).then_some(standard.name)
    }

    /// What `{edition}` stands for.
    pub fn edition(&self) -> &str {
        match (&self.project.config.rust.edition, self.standard) {
            (Some(edition), _) => edition,
            (None, Some(standard)) => standard.word,
            (None, None) => NEWEST_EDITION,
        }
    }

    /// Where the compiler runs.
    pub fn working_folder(&self) -> &Path {
        let source = self.request.source;
        if source.language.built_in && !source.language.definition.project_files.is_empty() {
            paths::parent(&source.path)
        } else {
            &self.project.root
        }
    }

    /// Changes when a file appears that the compiler would meet on its way to or from `file`.
    pub fn shadowing_files(&self, file: &Path) -> blake3::Hash {
        let mut found = Vec::new();
        for path in (self.request.source.language.definition.shadowing_files)(file, &self.searched) {
            if !path.exists() {
                continue;
            }
            found.push(self.project.label(&path));
            if paths::extension(&path) == "gch" {
                found.push(stamp(&path));
            }
        }
        blake3::hash(found.join("\0").as_bytes())
    }

    /// Whether `file` came with the system or with the compiler.
    pub fn is_installed(&self, file: &Path) -> bool {
        if paths::is_system(file) {
            return true;
        }
        let Some(compiler) = &self.toolchain.compiler else { return false };
        let compiler = paths::real(compiler);
        let home = paths::parent(paths::parent(&compiler));
        file.starts_with(home) && home.join("include").is_dir() && !self.project.root.starts_with(home)
    }

    pub fn source_is_unchanged(&self) -> bool {
        hash_file(&self.request.source.path).is_ok_and(|hash| hash == self.source_hash)
    }

    /// What the program may use, if it is to be confined.
    pub fn confinement(&self) -> Option<Confinement> {
        let policy = self.request.sandbox?;
        let project = self.project;
        let source = self.request.source;
        let mut tools = Vec::new();
        tools.extend(self.toolchain.compiler.clone());
        tools.extend(self.toolchain.runtime.clone());
        for word in source.language.compile.iter().chain(&source.language.run) {
            tools.extend(script_named(&project.root, word));
        }
        let mut confinement = policy.around(project, source, &tools);
        let named = language::named_paths(project.info(), &source.language);
        confinement.readable.extend(policy.libraries(project, &named));
        confinement.readable.extend(source.language.grader_headers());
        Some(confinement)
    }

    /// What the compiler may use when it builds into `folder`.
    pub fn compiler_confinement(&self, folder: &Path) -> Option<Confinement> {
        Some(confine::for_building(self.confinement()?, self.project, self.request.source, folder))
    }

    pub fn write_files(&self, folder: &Path) -> io::Result<()> {
        let mut files = Vec::from_iter(&self.staged.files);
        for sibling in self.staged.siblings.iter().filter(|sibling| sibling.usage != SiblingUse::LeftOut) {
            files.extend(&sibling.copy);
        }
        for (name, bytes) in files {
            let file = folder.join(name);
            fs::create_dir_all(paths::parent(&file))?;
            fs::write(file, bytes)?;
        }
        Ok(())
    }

    /// The file that `{source}` stands for.
    pub fn entry(&self, folder: &Path) -> PathBuf {
        match &self.staged.entry {
            Some(name) => folder.join(name),
            None => self.request.source.path.clone(),
        }
    }

    pub fn probe_flags(&self) -> &'static str {
        self.request.probe.and_then(self.request.source.language.definition.explain.flags).unwrap_or("")
    }

    pub fn link_flags(&self) -> Vec<String> {
        match &self.toolchain.compiler {
            Some(compiler) if self.request.source.language.has_checks() => {
                language::link_flags(compiler, &self.toolchain.identity, self.request.stack)
            }
            _ => Vec::new(),
        }
    }
}

/// The files that the build may read, and that the compiler will not list. `named` has the paths in its command.
fn unlisted_inputs(
    project: &Project,
    source: &Source,
    staged: &Staged,
    named: &[PathBuf],
    index: &Mutex<FileIndex>,
) -> Vec<PathBuf> {
    let language = &source.language;
    let lists_inputs = language.built_in && language.definition.inputs_are_known;
    // A compiler's list covers one source, and none of what the linker reads.
    let links_more = !staged.siblings.is_empty()
        || named.iter().any(|path| path.is_file())
        || language.compile.iter().any(|word| word.starts_with("-L"))
        || env::var_os("LIBRARY_PATH").is_some();
    if lists_inputs && !links_more {
        return Vec::new();
    }
    // Such a compiler reads another source only if it is given that file's name.
    let needs_names = lists_inputs || language.listing_flags().is_some();
    let is_program = |file: &Path| needs_names && project.config.languages.of(file, None).is_some();
    Vec::from_iter(language::used_files(&mut lock(index), project.info(), source, &is_program).files)
}
