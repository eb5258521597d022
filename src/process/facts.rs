//! What goes into a run and what comes out of it.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fmt, io};

use super::Captured;

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The first word is an absolute path.
    pub words: Vec<OsString>,
    /// Set on top of the judge's own environment. An empty value removes the variable.
    pub env: Vec<(String, OsString)>,
    pub confinement: Option<Confinement>,
}

/// All that a confined program may use besides its scratch folder. It gets no network, cannot signal other
/// processes, and keeps next to nothing of the judge's environment. A folder stands for all that is in it.
#[derive(Clone, Debug)]
pub struct Confinement {
    pub readable: Vec<PathBuf>,
    pub listable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    /// How many it may start in all.
    pub processes: u32,
}

impl Program {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, ..Self::default() }
    }

    /// Without limits or confinement.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        for (name, value) in &self.env {
            if value.is_empty() {
                command.env_remove(name);
            } else {
                command.env(name, value);
            }
        }
        command
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// Of all threads and processes together.
    pub cpu: Duration,
    /// Elapsed time, less the time spent waiting for a core.
    pub wall: Duration,
    /// Resident bytes of all processes together.
    pub memory: u64,
    pub stack: u64,
    /// Bytes on stdout.
    pub output: u64,
    /// Bytes in any one file that the program writes.
    pub file_size: u64,
}

impl Limits {
    /// The wall-clock limit that goes with a CPU limit.
    pub fn wall_limit(cpu: Duration) -> Duration {
        cpu + cpu.max(Duration::from_secs(1))
    }

    /// A program may run a little past its limit, so that users see by how much they missed.
    pub fn cpu_cutoff(&self) -> Duration {
        self.cpu + (self.cpu / 2).clamp(Duration::from_millis(200), Duration::from_secs(2))
    }

    /// Whether a run that has lasted `wall`, and spent `waited` of that without a core, is to be ended.
    pub(crate) fn is_overdue(&self, wall: Duration, waited: Duration) -> bool {
        wall.saturating_sub(waited) > self.wall || wall > self.wall_cutoff()
    }

    /// However busy the machine is, no run lasts longer.
    pub(crate) fn wall_cutoff(&self) -> Duration {
        self.wall * 30
    }
}

pub struct Job<'a> {
    pub program: &'a Program,
    pub args: &'a [OsString],
    pub limits: Limits,
    /// Empty if absent.
    pub stdin: Option<File>,
    /// The working folder, if not the scratch folder.
    pub folder: Option<&'a Path>,
    /// Files to lay into the scratch folder: each one's name there, and where to copy it from.
    pub files: &'a [(&'a str, &'a Path)],
    /// Another program waits for each word, so output is passed on at once.
    pub live: bool,
    /// The real stdin and stdout of a program whose dialogue goes over descriptors 3 and 4 instead.
    pub aside: Option<[File; 2]>,
    /// The caller starts it again after `Disturbed`, which lets a large stdin go without a copy.
    pub is_repeatable: bool,
    /// It is a host for warm runs. The judge bounds each of those, so the supervisor looks at it less often.
    pub is_host: bool,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, limits: Limits) -> Self {
        Self {
            program,
            args: &[],
            limits,
            stdin: None,
            folder: None,
            files: &[],
            live: false,
            aside: None,
            is_repeatable: false,
            is_host: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    /// `name` is the system's, such as SIGSEGV.
    Crashed {
        name: &'static str,
        kind: CrashKind,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashKind {
    BadMemoryAccess,
    Abort,
    Arithmetic,
    IllegalInstruction,
    FileTooLarge,
    Killed,
    Other,
}

/// Why the judge ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Cancelled,
}

#[derive(Debug)]
pub struct Execution {
    pub end: End,
    pub stopped: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// The machine or the judge held the program up, so its wall time says little about it.
    pub starved: bool,
    /// It ran in a host, and not as a new process.
    pub is_warm: bool,
    pub stderr: Captured,
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.stopped.is_none() && self.end == End::Exited(0)
    }
}

/// The error of a run that says nothing about its program, and is to be made again.
#[derive(Debug)]
pub enum Disturbed {
    /// The program may have waited for the judge, as after Ctrl-Z.
    Suspended,
    /// Somebody opened its stdin for writing. The next run gets a copy.
    InputContested,
}

impl Disturbed {
    pub fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

impl fmt::Display for Disturbed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Suspended => "the judge was suspended during the run; run again",
            Self::InputContested => "the input was opened for writing during the run; run again",
        })
    }
}

impl std::error::Error for Disturbed {}

/// What a back end reports of a run, one piece at a time.
pub(crate) enum RunEvent {
    /// This many bytes were put into the buffer.
    Stdout(usize),
    Stderr(usize),
    StdoutClosed,
    /// The program is computing or waiting for a core.
    Busy,
    /// Nothing happened for a moment.
    Quiet,
    /// Comes last, with an empty `stderr`.
    Ended(Execution),
}
