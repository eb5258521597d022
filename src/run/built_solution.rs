//! A solution that is ready to be judged: its program, its limits and its problem's helpers.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use process::{Limits, Program};

use super::opened_files::OpenedFiles;
use super::warm::WarmRuns;
use super::{Helper, HelperTrial};
use crate::build::{Built, SandboxPolicy};
use crate::model::Problem;
use crate::support::units::MIB;

const USUAL_OUTPUT_LIMIT: u64 = 64 * MIB;

/// Sanitizers and checks cost this many times the time, and shadow memory and guard zones the memory.
const CHECKED_TIME: u32 = 5;
const CHECKED_MEMORY: u64 = 3;
const CHECKED_EXTRA_MEMORY: u64 = 512 * MIB;

#[derive(Clone)]
pub struct BuiltSolution<'a> {
    pub problem: &'a Problem,
    pub program: Program,
    /// The output limits are set for each case.
    pub limits: Limits,
    /// Absent for a ready program.
    pub built: Option<Arc<Built>>,
    /// Absent for a program that always starts anew.
    pub warm: Option<Arc<WarmRuns>>,
    pub checkers: Vec<Helper>,
    pub interactor: Option<Helper>,
    pub trial: HelperTrial,
    /// Found before its first run. It holds `None` for a program that uses stdin and stdout.
    pub opened_files: Arc<OnceLock<Option<OpenedFiles>>>,
    /// Found before its first call. It holds `None` for a function that takes the arguments as the cases have them.
    pub argument_order: Arc<OnceLock<Option<Vec<usize>>>>,
}

impl<'a> BuiltSolution<'a> {
    pub fn built(problem: &'a Problem, built: Arc<Built>) -> Self {
        let mut limits = limits(problem, Some(&built.language.id), built.checked);
        Self {
            problem,
            program: built.program(&mut limits),
            limits,
            warm: WarmRuns::of(&built),
            built: Some(built),
            checkers: Vec::new(),
            interactor: None,
            trial: HelperTrial::default(),
            opened_files: Arc::default(),
            argument_order: Arc::default(),
        }
    }

    pub fn command(problem: &'a Problem, words: &[OsString], sandbox: Option<&SandboxPolicy>) -> Self {
        let program = Program {
            confinement: sandbox.map(|sandbox| sandbox.around_command(words)),
            ..Program::new(words.to_vec())
        };
        Self {
            problem,
            program,
            limits: limits(problem, None, false),
            built: None,
            warm: None,
            checkers: Vec::new(),
            interactor: None,
            trial: HelperTrial::default(),
            opened_files: Arc::default(),
            argument_order: Arc::default(),
        }
    }

    /// Returns one for each program that has a say in the verdict, or `None` if one is unknown, as for `--command`.
    pub fn fingerprints(&self) -> Option<Vec<blake3::Hash>> {
        let helpers = self.checkers.iter().chain(&self.interactor).map(|helper| &helper.built);
        let programs = [self.built.as_ref()?].into_iter().chain(helpers);
        programs.map(|built| built.fingerprint()).collect()
    }

    /// The file that is started for each program that has a say in the verdict. For a script, that is its runtime.
    pub fn executables(&self) -> Vec<&Path> {
        let helpers = self.checkers.iter().chain(&self.interactor).map(|helper| &helper.program);
        helpers.chain([&self.program]).map(|program| Path::new(&program.words[0])).collect()
    }

    /// Returns `None` unless it has been seen to use files in place of stdin or stdout.
    pub fn opened_files(&self) -> Option<&OpenedFiles> {
        self.opened_files.get()?.as_ref()
    }

    pub fn may_be_judged_warm(&self) -> bool {
        self.warm.as_ref().is_some_and(|warm| warm.may_judge())
    }

    /// The limits for a case whose expected file has this size.
    pub(super) fn limits_for(&self, expected_size: u64) -> Limits {
        let settings = &self.problem.settings;
        let output = settings.output_limit.unwrap_or(USUAL_OUTPUT_LIMIT.max(2 * expected_size));
        // One byte more, so that a file past the limit can be told from one that just fills it.
        let file_size =
            if settings.output_file.is_some() { output + 1 } else { output.max(USUAL_OUTPUT_LIMIT) };
        Limits { output, file_size, ..self.limits }
    }
}

pub fn limits(problem: &Problem, language: Option<&str>, checked: bool) -> Limits {
    let settings = &problem.settings;
    let mut cpu = settings.time_limit_for(language);
    let mut memory = settings.memory_limit_for(language);
    let mut stack = settings.stack_limit.unwrap_or(memory);
    if checked {
        // A site that has the sanitizers counts their time.
        if settings.checked {
            cpu *= CHECKED_TIME;
        }
        memory = memory * CHECKED_MEMORY + CHECKED_EXTRA_MEMORY;
        stack *= CHECKED_MEMORY;
    }
    Limits {
        cpu,
        wall: Limits::wall_limit(cpu),
        memory,
        stack,
        output: USUAL_OUTPUT_LIMIT,
        file_size: USUAL_OUTPUT_LIMIT,
    }
}
