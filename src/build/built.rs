//! A finished build, and the command that runs it under given limits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::reach::reachable_files;
use super::recipe::{NODE_PRELUDE, Recipe, fill, program_path, script_named};
use super::store::Stored;
use super::{Failure, java};
use crate::config::{Family, Language};
use crate::model::{Project, Source};
use crate::process::{Confinement, Limits, Program, largest_stack};
use crate::support::files::hash_file;
use crate::support::paths;
use crate::support::units::{GIB, KIB, MIB};

/// What the JVM and Node hold besides their heap, at the least and at the most.
const LEAN_RUNTIME_MIB: u64 = 24;
const FULL_RUNTIME_MIB: u64 = 72;

/// Modules that contest programs import, directly or not, and that also make natural names for a solution.
const PYTHON_MODULES: &str = "array bisect calendar cmath code collections copy datetime decimal enum fractions \
    functools graphlib heapq itertools json keyword math numbers operator queue random re select signal \
    statistics string struct threading token types typing";

/// Runs a Python script with its folder at the end of the search path instead of the start.
const OWN_FOLDER_LAST: &str = "import sys; del sys.path[0], sys.argv[0]; import os, runpy; \
    sys.path.append(os.path.dirname(sys.argv[0])); runpy.run_path(sys.argv[0], run_name='__main__')";

/// These change what a runtime loads or how it behaves.
const RUNTIME_VARIABLES: &[&str] = &["PYTHONPATH", "NODE_PATH", "NODE_OPTIONS", "JAVA_TOOL_OPTIONS"];

#[derive(Debug)]
pub struct Built {
    pub language: Arc<Language>,
    /// Whether checks were compiled in.
    pub checked: bool,
    /// Whether the source is in an encoding that its language was not told of, which garbles its strings.
    pub is_garbled: bool,
    folder: PathBuf,
    entry: PathBuf,
    source: Source,
    fingerprint: Option<blake3::Hash>,
    confinement: Option<Confinement>,
    class: String,
    /// The run command, with what it names in the workspace or on `PATH` made absolute.
    command: Vec<Result<PathBuf, String>>,
}

impl Built {
    pub(super) fn new(recipe: &Recipe, Stored { folder, fingerprint }: Stored) -> Result<Self, Failure> {
        let source = recipe.request.source;
        let language = source.language.clone();
        let entry = recipe.entry(&folder);
        let class = match language.run.iter().any(|word| word.contains("{class}")) {
            true => java::main_class(&folder, &paths::stem(&entry))
                .map_err(|error| Failure::Compile(error.to_string()))?,
            false => String::new(),
        };
        if language.run[0] == "{program}" && !program_path(&folder).is_file() {
            let advice = format!("its command under [languages.{}] must write {{program}}", language.id);
            return Err(Failure::Judge(format!("the compiler succeeded but made no program; {advice}")));
        }
        let resolve = |(index, word): (usize, &String)| {
            let path = if index == 0 {
                recipe.toolchain.runtime.clone()
            } else {
                script_named(&recipe.project.root, word)
            };
            path.ok_or_else(|| word.clone())
        };
        let command = language.run.iter().enumerate().map(resolve).collect();
        let mut confinement = recipe.confinement();
        confinement.iter_mut().for_each(|confinement| confinement.readable.push(folder.clone()));
        let (checked, source) = (recipe.request.checked, source.clone());
        // Python does not get this far unless it was told.
        let is_garbled = recipe.has_legacy_encoding && language.family != Family::Python;
        Ok(Self {
            language,
            checked,
            is_garbled,
            folder,
            entry,
            source,
            fingerprint,
            confinement,
            class,
            command,
        })
    }

    /// Changes with all that can change what the program does, even what it only loads when it runs.
    pub fn fingerprint(&self, project: &Project) -> Option<blake3::Hash> {
        let mut hasher = blake3::Hasher::new();
        let variables: Vec<_> = RUNTIME_VARIABLES.iter().map(std::env::var_os).collect();
        hasher.update(format!("{:?}", (self.fingerprint?, &self.language.run, variables)).as_bytes());
        let loads_sources = self.language.run.iter().any(|word| word.contains("{source}"));
        let loaded = if loads_sources { reachable_files(project, &self.source) } else { Default::default() };
        for file in loaded.iter().chain(self.command.iter().skip(1).flatten()) {
            hasher.update(project.label(file).as_bytes()).update(hash_file(file).ok()?.as_bytes());
        }
        Some(hasher.finalize())
    }

    /// Whether a solution in this one's folder, such as `heapq.py`, would be imported in a standard module's place.
    fn shadows_a_standard_module(&self) -> bool {
        let mut namesakes = PYTHON_MODULES
            .split_whitespace()
            .map(|name| self.source.path.with_file_name(format!("{name}.py")));
        namesakes.any(|file| file.is_file() && !self.source.modules.contains(&file))
    }

    /// Runtimes that manage their own heap and stack are told the limits.
    pub fn program(&self, limits: &Limits) -> Program {
        let memory = limits.memory / MIB;
        let heap = memory.saturating_sub(LEAN_RUNTIME_MIB).max(8);
        let young = (heap / 16).clamp(2, 64);
        // Garbage alone may fill the first heap, so that must fit the limit beside all of the runtime.
        let start_heap = memory.saturating_sub(FULL_RUNTIME_MIB).max(young + 4);
        // The JVM makes its own stacks, whatever the system allows a first thread.
        let is_jvm = self.language.family.is_jvm();
        let ceiling = if is_jvm { GIB } else { largest_stack().min(GIB) };
        // Node needs room below its own limit to report an overflow, and the JVM takes at most 1 GiB.
        let stack = (limits.stack.min(ceiling) / 16 * 15 / KIB).max(256);
        let [memory, heap, start_heap, young, stack] =
            [memory, heap, start_heap, young, stack].map(|n| n.to_string());
        let program = program_path(&self.folder);
        let values = [
            ("source", self.entry.as_os_str()),
            ("program", program.as_os_str()),
            ("dir", self.folder.as_os_str()),
            ("class", self.class.as_ref()),
            ("memory_mib", memory.as_ref()),
            ("heap_mib", heap.as_ref()),
            ("start_heap_mib", start_heap.as_ref()),
            ("young_mib", young.as_ref()),
            ("stack_kib", stack.as_ref()),
        ];
        let word = |word: &Result<PathBuf, String>| {
            word.as_ref().map_or_else(|word| fill(word, &values), Into::into)
        };
        let set = |name: &str, value: OsString| vec![(name.to_owned(), value)];
        let mut words: Vec<OsString> = self.command.iter().map(word).collect();
        if self.language.family == Family::JavaScript && paths::stem(words[0].as_ref()) == "node" {
            words.splice(1..1, ["--require".into(), self.folder.join(NODE_PRELUDE).into()]);
        }
        // The JVM ignores `TMPDIR`, and the sandbox closes `/tmp`.
        if is_jvm && self.language.built_in && self.confinement.is_some() {
            words.insert(1, "-Djava.io.tmpdir=.".into());
        }
        let shadowing = self.language.family == Family::Python && self.shadows_a_standard_module();
        if shadowing && self.language.built_in {
            let script = words.len() - 1;
            words.splice(script..script, ["-c".into(), OWN_FOLDER_LAST.into()]);
        }
        let mut env = match self.language.family {
            // A backtrace would push the panic's own line out of sight.
            Family::Rust => set("RUST_BACKTRACE", "0".into()),
            // Contest programs do not free their memory.
            Family::C | Family::Cpp if self.checked => {
                set("ASAN_OPTIONS", "detect_leaks=0:print_legend=0".into())
            }
            Family::Java | Family::Kotlin => java::locale(),
            Family::Go => set("GOMEMLIMIT", format!("{heap}MiB").into()),
            Family::Python if self.entry.starts_with(&self.folder) && !shadowing => {
                set("PYTHONPATH", paths::parent(&self.source.path).into())
            }
            _ => Vec::new(),
        };
        if self.language.family == Family::Python {
            // Inherited, one would hide a missing flush and the other would remove a checker's assertions.
            env.extend(["PYTHONUNBUFFERED", "PYTHONOPTIMIZE"].map(|name| (name.to_owned(), OsString::new())));
        }
        Program { words, env, confinement: self.confinement.clone() }
    }
}
