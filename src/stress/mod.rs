//! Finds a failing input, reduces it, and measures how time grows. Every run goes through `judge/`.

pub mod growth;
pub mod inputs;
pub mod panel;
pub mod race;
pub mod reduce;
pub mod samples;
pub mod save;
pub mod search;
mod shrink;
pub mod too_big;
pub mod validate;

use std::sync::Mutex;

use anyhow::{Result, anyhow};

use crate::model::{CaseResult, Excerpt};
use crate::run::{Pool, Worker};
use crate::support::locks::lock;
use crate::support::verdict::Verdict;

/// `Err` says why the judge could not go on, which includes an interruption.
pub type Done<T> = Result<T>;

/// Runs `work` with no other run beside it.
pub fn alone<T: Send>(pool: &Pool, work: impl FnOnce(&mut Worker) -> Done<T> + Send) -> Done<T> {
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
fn account(result: &CaseResult) -> String {
    if result.verdict == Verdict::Skip {
        return INTERRUPTED.into();
    }
    let excerpts = result.detail.iter().flat_map(|detail| &detail.excerpts);
    let text = |excerpt: &Excerpt| format!("\n{}:\n  {}", excerpt.title, excerpt.lines.join("\n  "));
    result.message.clone().unwrap_or_default() + &excerpts.map(text).collect::<String>()
}
