//! A run that was too slow beside others gets a second one, with the machine to itself.

use std::io;
use std::sync::{PoisonError, RwLock};

use process::Limits;

use super::case_run::RunOutcome;
use super::fault::is_doubtful;
use crate::support::verdict::Verdict;

/// Held for reading by every run, and for writing by one that must be alone.
#[derive(Default)]
pub struct Exclusive(RwLock<()>);

impl Exclusive {
    pub fn run_fairly(
        &self,
        limits: &Limits,
        mut run: impl FnMut() -> io::Result<RunOutcome>,
    ) -> io::Result<RunOutcome> {
        let beside_others = self.0.read().unwrap_or_else(PoisonError::into_inner);
        let first = run()?;
        drop(beside_others);
        if first.result.verdict != Verdict::Tle || !is_doubtful(&first.execution, limits) {
            return Ok(first);
        }
        let _alone = self.0.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }
}
