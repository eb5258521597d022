//! Running with no other run alongside, and telling of a run that went wrong.

use std::sync::Mutex;

use anyhow::{Result, anyhow};

use crate::model::{CaseResult, Excerpt};
use crate::run::{Pool, Worker};
use crate::support::locks::lock;
use crate::support::verdict::Verdict;

/// Runs `work` with no other run beside it.
pub fn run_alone<T: Send>(pool: &Pool, work: impl FnOnce(&mut Worker) -> Result<T> + Send) -> Result<T> {
    let (work, result) = (Mutex::new(Some(work)), Mutex::new(None));
    pool.on_each_worker(|worker| {
        let taken = lock(&work).take();
        if let Some(work) = taken {
            *lock(&result) = Some(work(worker));
        }
    });
    lock(&result).take().unwrap_or_else(|| Err(anyhow!(INTERRUPTED)))
}

const INTERRUPTED: &str = "interrupted";

/// A result's message with all its excerpts, as the text of an error.
pub fn describe(result: &CaseResult) -> String {
    if result.verdict == Verdict::Skip {
        return INTERRUPTED.into();
    }
    let excerpts = result.detail.iter().flat_map(|detail| &detail.excerpts);
    let text = |excerpt: &Excerpt| format!("\n{}:\n  {}", excerpt.title, excerpt.lines.join("\n  "));
    result.message.clone().unwrap_or_default() + &excerpts.map(text).collect::<String>()
}
