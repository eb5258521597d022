//! What goes into a warm run and what comes out of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::facts::{Execution, Limits, Program};

/// Which programs may run warm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Warmth {
    #[default]
    Cold,
    /// A pass will be a verdict, so only programs that do the same each time.
    Judging,
    /// A pass only means that the next input is tried.
    Searching,
}

pub struct HostProgram {
    pub program: Program,
    /// A host that passes these is ended, and so is a run that passes the output limit.
    pub limits: Limits,
    /// The working folder, if not a scratch folder.
    pub folder: Option<PathBuf>,
}

pub struct WarmJob<'a> {
    pub args: &'a [OsString],
    pub input: &'a [u8],
    /// A pass will be no verdict, so the host may share more between runs.
    pub is_search: bool,
    /// The run is given up after this much time, or when the host itself has computed for `most_host_cpu`.
    pub most_wall: Duration,
    pub most_host_cpu: Duration,
    /// A host that has made this many runs is replaced.
    pub most_runs: u32,
}

pub struct WarmRun {
    /// Its CPU time is that of the run alone. Its memory includes the host's.
    pub execution: Execution,
    /// The CPU time that the host took to get ready.
    pub start_cpu: Duration,
    pub stdout: Vec<u8>,
    /// The program draws random numbers, reads the clock, or the like.
    pub varies: bool,
}

/// Why a warm run says nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarmMiss {
    /// Nothing was run.
    NotTried,
    /// The run was given up, or took its host with it.
    Lost,
    /// No host can serve this program.
    Unfit,
}
