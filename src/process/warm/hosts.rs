//! The hosts that one launcher keeps.

use std::sync::Arc;

use super::facts::{HostProgram, WarmJob, WarmMiss, WarmRun};
#[cfg(target_os = "linux")]
use super::host::{Host, Place};
#[cfg(not(target_os = "linux"))]
use super::no_host::{Host, Place};
use crate::Cancel;

/// Enough for a generator, a validator, a reference, a checker and some solutions.
const MOST_HOSTS: usize = 8;
/// A host that was not wanted for this many runs is ended.
const LONGEST_REST: u32 = 32;

pub struct Hosts {
    kept: Vec<KeptHost>,
    spare: Vec<Place>,
    cancel: Cancel,
}

struct KeptHost {
    program: Arc<HostProgram>,
    host: Host,
    runs: u32,
    rest: u32,
}

impl Hosts {
    pub fn new(cancel: &Cancel) -> Self {
        Self { kept: Vec::new(), spare: Vec::new(), cancel: cancel.clone() }
    }

    /// Starts a host for `program` if there is none.
    pub fn run(&mut self, program: &Arc<HostProgram>, job: &WarmJob) -> Result<WarmRun, WarmMiss> {
        let found = self.take(program);
        self.end_unwanted();
        let mut kept = match found {
            Some(kept) => kept,
            None if self.kept.len() >= MOST_HOSTS => return Err(WarmMiss::NotTried),
            None => {
                let host = Host::start(program, self.spare.pop(), &self.cancel)?;
                KeptHost { program: program.clone(), host, runs: 0, rest: 0 }
            }
        };
        let run = kept.host.run(job)?;
        if kept.runs + 1 < job.most_runs {
            self.kept.push(KeptHost { runs: kept.runs + 1, rest: 0, ..kept });
        } else {
            self.spare.push(kept.host.end());
        }
        Ok(run)
    }

    /// Ends the host of `program`, if there is one.
    pub fn end(&mut self, program: &Arc<HostProgram>) {
        self.take(program);
    }

    fn end_unwanted(&mut self) {
        for kept in &mut self.kept {
            kept.rest += 1;
        }
        for kept in self.kept.extract_if(.., |kept| kept.rest > LONGEST_REST) {
            self.spare.push(kept.host.end());
        }
    }

    fn take(&mut self, program: &Arc<HostProgram>) -> Option<KeptHost> {
        let position = self.kept.iter().position(|kept| Arc::ptr_eq(&kept.program, program))?;
        Some(self.kept.swap_remove(position))
    }
}
