//! A finished build, and the command that runs it under given limits.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use process::{Confinement, Launcher, Limits, Program, largest_stack};

use super::compile::MESSAGES;
use super::host::{build_host, hosts_folder};
use super::recipe::Recipe;
use super::request::Failure;
use super::store::{StoredBuild, variable_bytes};
use super::words::{fill, program_path, script_named};
use crate::language::trace::{INPUT_VARIABLE, Probe};
use crate::language::{CommandLine, Fitness, Host, Language, MemoryPlan, Run, Source, main_class, of_all};
use crate::support::digest::digest;
use crate::support::error::Error;

#[derive(Debug)]
pub struct Built {
    pub language: Arc<Language>,
    /// Whether checks were compiled in.
    pub checked: bool,
    /// Whether it is a script that may yet turn out to be CE.
    pub trusts_syntax: bool,
    /// Whether the source is in an encoding that its language was not told of, which garbles its strings.
    pub is_garbled: bool,
    pub probe: Option<Probe>,
    /// The name of the standard that it was built with, if the newest one refused it.
    pub older_standard: Option<String>,
    /// Zero for a build that was reused.
    pub compile_time: Duration,
    pub folder: PathBuf,
    /// The source, or the file that takes its place.
    pub entry: PathBuf,
    pub source: Source,
    fingerprint: Option<blake3::Hash>,
    pub confinement: Option<Confinement>,
    class: String,
    /// The folder that holds the hosts for warm runs.
    hosts: PathBuf,
    /// The run command, with what it names in the workspace or on `PATH` made absolute.
    command: Vec<Word>,
}

#[derive(Debug)]
enum Word {
    File(PathBuf),
    /// May hold placeholders.
    Text(String),
}

impl Built {
    pub(super) fn new(
        recipe: &Recipe,
        StoredBuild { folder, fingerprint, older_standard }: StoredBuild,
        compile_time: Duration,
    ) -> Result<Self, Failure> {
        let source = recipe.request.source;
        let language = source.language.clone();
        let entry = recipe.entry(&folder);
        let class = if language.runs_with("{class}") {
            main_class(&folder, &entry).map_err(|error| Failure::Compile(error.to_string()))?
        } else {
            String::new()
        };
        if language.run[0] == "{program}" && !program_path(&folder).is_file() {
            let advice = format!("its command under [languages.{}] must write {{program}}", language.id);
            return Err(Error::new("the compiler succeeded but made no program").advice(advice).into());
        }
        let mut command = Vec::new();
        for (index, word) in language.run.iter().enumerate() {
            let file = if index == 0 {
                recipe.toolchain.runtime.clone()
            } else {
                script_named(&recipe.project.root, word)
            };
            command.push(file.map_or_else(|| Word::Text(word.clone()), Word::File));
        }
        let mut confinement = recipe.confinement();
        if let Some(confinement) = &mut confinement {
            confinement.readable.push(folder.clone());
        }
        Ok(Self {
            checked: recipe.request.checked,
            trusts_syntax: recipe.request.trusts_syntax,
            probe: recipe.request.probe,
            older_standard,
            compile_time,
            is_garbled: recipe.has_legacy_encoding && !language.definition.declares_encoding,
            source: source.clone(),
            language,
            folder,
            entry,
            fingerprint,
            confinement,
            class,
            hosts: hosts_folder(recipe.project),
            command,
        })
    }

    /// Changes with the build, and with how it is run. What it loads only when it runs is among the `Factors`.
    pub fn fingerprint(&self) -> Option<blake3::Hash> {
        let variables: Vec<_> = of_all(|it| it.run_variables).map(variable_bytes).collect();
        Some(digest(&(self.fingerprint?.as_bytes(), &self.language.run, variables)))
    }

    /// Runtimes that manage their own heap and stack are told the limits. Where the system allows such a runtime
    /// less stack than `limits` asks for, that is lowered, so that an overflow names the stack that it really had.
    pub fn program(&self, limits: &mut Limits) -> Program {
        let (_, command) = self.run_command(limits);
        self.confined(command)
    }

    /// Returns `None` if it cannot run warm. A host knows only the built-in commands.
    pub fn host(&self) -> Option<Host> {
        let is_plain = self.language.built_in && !self.checked && self.probe.is_none();
        self.language.definition.host.filter(|_| is_plain)
    }

    /// Like `program`, for the host in which it runs warm. Builds the host if need be.
    pub fn host_program(
        &self,
        host: &Host,
        limits: &mut Limits,
        launcher: &mut Launcher,
    ) -> Option<(Program, Fitness)> {
        let (run, mut command) = self.run_command(limits);
        let runtime = command.words[0].as_ref();
        let folder = build_host(host.file, host.compile, &self.language, runtime, &self.hosts, launcher)?;
        let fitness = (host.adjust_run)(&run, &folder, &mut command);
        let mut program = self.confined(command);
        if let Some(confinement) = &mut program.confinement {
            confinement.readable.push(folder);
        }
        Some((program, fitness))
    }

    /// The debugger for this program, which is to read `input`, and what to type there.
    pub fn debugger(&self, limits: &mut Limits, input: &Path) -> Result<(Program, &'static str), Error> {
        let (run, mut command) = self.run_command(limits);
        let usage = (self.language.definition.explain.debugger)(&run, &mut command, input)?;
        command.env.push((INPUT_VARIABLE.into(), input.into()));
        Ok((self.confined(command), usage))
    }

    pub fn executable(&self) -> PathBuf {
        program_path(&self.folder)
    }

    /// Only a probe's build keeps them.
    pub fn compiler_messages(&self) -> String {
        crate::language::text_of(&self.folder.join(MESSAGES))
    }

    fn run_command(&self, limits: &mut Limits) -> (Run<'_>, CommandLine) {
        let definition = self.language.definition;
        if self.language.runs_with("{stack_kib}") && !definition.makes_own_stack {
            limits.stack = limits.stack.min(largest_stack());
        }
        let memory = MemoryPlan::new(limits.memory, limits.stack);
        let program = program_path(&self.folder);
        let mut values = vec![
            ("source", self.entry.as_os_str()),
            ("program", program.as_os_str()),
            ("dir", self.folder.as_os_str()),
            ("class", self.class.as_ref()),
        ];
        values.extend(memory.placeholders.iter().map(|(name, size)| (*name, size.as_ref())));
        let words = self.command.iter().map(|word| match word {
            Word::File(path) => path.into(),
            Word::Text(text) => fill(text, &values),
        });
        let mut command = CommandLine::new(words.collect(), definition.env);
        let run = Run {
            folder: &self.folder,
            source: &self.source.path,
            entry: &self.entry,
            search: &self.language.search,
            class: &self.class,
            built_in: self.language.built_in,
            checked: self.checked,
            confined: self.confinement.is_some(),
            heap_mib: memory.heap_mib,
        };
        (definition.adjust_run)(&run, &mut command);
        if let Some(probe) = self.probe {
            (definition.explain.adjust_run)(probe, &run, &mut command);
        }
        (run, command)
    }

    fn confined(&self, command: CommandLine) -> Program {
        Program { words: command.words, env: command.env, confinement: self.confinement.clone() }
    }
}
