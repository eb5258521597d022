//! Turns a source file into a program. Knows nothing of cases.

mod archive;
mod attempt;
mod built;
mod command;
mod compile;
mod confine;
mod crates;
mod diagnose;
mod editor;
mod file_state;
mod hints;
mod host;
mod inputs;
mod machine_faults;
mod makefile;
mod manifest;
mod missing_names;
mod owners;
mod precompiled;
mod recipe;
mod remembered;
mod request;
mod sanitizers;
mod siblings;
mod site_flags;
mod staging;
mod standards;
mod store;
mod tool;
mod toolchain;
mod warm_compiler;
mod words;

use std::collections::HashMap;
use std::hash::Hash;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

pub use built::Built;
pub use confine::SandboxPolicy;
pub use editor::write_editor_manifest;
pub use host::hosts_are_on;
pub use owners::{note_owner, take_orphans};
pub use precompiled::{precompile_missed, serve_if_precompiling};
pub use request::{BuildRequest, Failure};
pub use warm_compiler::keep_compilers_warm;

use crate::language::FileIndex;
use crate::model::Project;
use crate::support::locks::lock;
use attempt::Attempts;
use crates::Crates;
use process::Launcher;
use recipe::Recipe;
use store::Store;
use toolchain::Toolchain;

/// A value that the first thread to need it makes, while the others wait.
type Once<T> = OnceLock<Result<Arc<T>, Failure>>;
type OncePerKey<K, T> = Mutex<HashMap<K, Arc<Once<T>>>>;

#[derive(PartialEq, Eq, Hash)]
struct ToolchainKey {
    language: String,
    folder: PathBuf,
    confined: bool,
}

/// Builds from any number of threads. What it has built stays on disk for as long as it lives.
pub struct Builder {
    project: Project,
    store: Once<Store>,
    toolchains: OncePerKey<ToolchainKey, Toolchain>,
    /// By the identity of the toolchain, since a compiler can link only the crates that it built itself.
    crates: OncePerKey<String, Crates>,
    index: Mutex<FileIndex>,
}

impl Builder {
    pub fn new(project: &Project) -> Self {
        Self {
            project: project.clone(),
            store: Once::new(),
            toolchains: Mutex::default(),
            crates: Mutex::default(),
            index: Mutex::default(),
        }
    }

    /// Reuses an earlier build if nothing that went into it has changed.
    pub fn build(&self, launcher: &mut Launcher, request: BuildRequest) -> Result<Built, Failure> {
        let toolchain = self.toolchain(launcher, &request)?;
        let store = self.store()?;
        let crates = self.crates(launcher, &request, &toolchain)?;
        let recipe = Recipe::new(&self.project, request, &toolchain, &crates, &self.index)?;
        if let Some(stored) = store.find(&recipe) {
            warm_compiler::rehearse(launcher, store, &recipe);
            return Built::new(&recipe, stored, Duration::ZERO);
        }
        let compiled = standards::compile_with_newest(&mut Attempts::new(launcher, &store), &recipe)?;
        let compile_time = compiled.inputs.cpu;
        let stored =
            store.keep(compiled, &recipe).map_err(|error| store::unwritable(&self.project, &error))?;
        Built::new(&recipe, stored, compile_time)
    }

    fn store(&self) -> Result<Arc<Store>, Failure> {
        let store = self.store.get_or_init(|| match Store::open(&self.project) {
            Ok(store) => Ok(Arc::new(store)),
            Err(error) => Err(store::unwritable(&self.project, &error)),
        });
        store.clone()
    }

    fn toolchain(&self, launcher: &mut Launcher, request: &BuildRequest) -> Result<Arc<Toolchain>, Failure> {
        let root = &self.project.root;
        let language = &request.source.language;
        let confined = request.sandbox.is_some();
        let folder = toolchain::deciding_folder(root, &request.source.path, confined);
        let key = ToolchainKey { language: language.id.clone(), folder: folder.clone(), confined };
        make_once(&self.toolchains, key, || Toolchain::find(launcher, root, &folder, language, confined))
    }

    fn crates(
        &self,
        launcher: &mut Launcher,
        request: &BuildRequest,
        toolchain: &Toolchain,
    ) -> Result<Arc<Crates>, Failure> {
        if !request.source.language.definition.uses_crates {
            return Ok(Arc::default());
        }
        make_once(&self.crates, toolchain.identity.clone(), || {
            Crates::build(launcher, &self.project, toolchain)
        })
    }
}

fn make_once<K: Eq + Hash, T>(
    made: &OncePerKey<K, T>,
    key: K,
    make: impl FnOnce() -> Result<T, Failure>,
) -> Result<Arc<T>, Failure> {
    let once = lock(made).entry(key).or_default().clone();
    once.get_or_init(|| make().map(Arc::new)).clone()
}
