//! The threads that build and judge, each with a worker of its own.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use compare::Buffers;
use process::{Cancel, Launcher, Seen, Warmth, can_observe};

use super::queue::{Lane, Sharing, Slot};
use super::scheduler::{Refusal, Scheduler};
use super::second_run::Exclusive;
use crate::model::{CaseResult, EventSink, SolutionResult};
use crate::support::error::{Error, Result};
use crate::support::locks::{into_inner, lock};

pub struct Pool {
    threads: rayon::ThreadPool,
    /// It comes after `threads`, since dropping those tells them to end.
    _handles: JoinedOnDrop,
    workers: Arc<[Mutex<Worker>]>,
    pub cancel: Cancel,
}

/// Rayon does not wait for its threads, and Wine can crash if a thread ends at the same moment as its process.
#[derive(Default)]
struct JoinedOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinedOnDrop {
    fn drop(&mut self) {
        for handle in self.0.drain(..) {
            let _ = handle.join();
        }
    }
}

/// All that one thread needs to run programs. Its processes are started when first needed.
pub struct Worker {
    /// For the solution, and for the interactor that runs beside it.
    pub(super) launchers: [Option<Launcher>; 2],
    /// Each result is to say which files its runs used.
    pub(super) observes_files: bool,
    /// The runs that start now are observed.
    pub(super) is_observing: bool,
    warmth: Warmth,
    pub(super) last_seen: Arc<Seen>,
    pub(super) buffers: Buffers,
    pub(super) cancel: Cancel,
    pub(super) exclusive: Arc<Exclusive>,
}

impl Pool {
    /// `jobs` defaults to the cores that this process may use.
    pub fn new(jobs: Option<usize>, cancel: &Cancel) -> Result<Self> {
        let jobs = jobs.unwrap_or_else(|| thread::available_parallelism().map_or(1, usize::from));
        let mut handles = JoinedOnDrop::default();
        let builder = rayon::ThreadPoolBuilder::new().num_threads(jobs).spawn_handler(|work| {
            handles.0.push(thread::Builder::new().stack_size(8 << 20).spawn(|| work.run())?);
            Ok(())
        });
        let threads = builder.build().map_err(|error| {
            Error::new(format!("cannot start {jobs} threads ({error})")).advice("lower --jobs")
        })?;
        let exclusive = Arc::new(Exclusive::default());
        let mut workers = Vec::new();
        for _ in 0..jobs {
            workers.push(Mutex::new(Worker {
                launchers: [None, None],
                observes_files: false,
                is_observing: false,
                warmth: Warmth::Cold,
                last_seen: Arc::default(),
                buffers: Buffers::default(),
                cancel: cancel.clone(),
                exclusive: exclusive.clone(),
            }));
        }
        Ok(Self { threads, _handles: handles, workers: workers.into(), cancel: cancel.clone() })
    }

    /// Fills in and grades `blanks`, whose cases have not run yet. `judge` may run a case or recall it.
    pub fn judge_all(
        &self,
        blanks: Vec<SolutionResult>,
        fail_fast: bool,
        sharing: Sharing,
        observer: &mut EventSink,
        judge: impl Fn(&mut Worker, Slot) -> Result<CaseResult, Refusal> + Sync,
    ) -> Vec<SolutionResult> {
        let scheduler = Mutex::new(Scheduler::new(blanks, fail_fast, sharing, observer));
        self.on_each_worker(|worker| {
            let mut lane = Lane::default();
            while !self.cancel.is_set() {
                let Some(slot) = lock(&scheduler).next_slot(&mut lane) else { break };
                match judge(worker, slot) {
                    Ok(result) => lock(&scheduler).enter(slot, result),
                    Err(refusal) => lock(&scheduler).refuse(slot, refusal),
                }
            }
        });
        into_inner(scheduler).finish()
    }

    /// Starts two supervisors in the background, so that neither the first build nor the first cases wait for one.
    pub fn warm_up(&self) {
        let workers = self.workers.clone();
        self.threads.spawn_broadcast(move |thread| {
            if thread.index() < 2 {
                // Should this fail, the first run tries again and says why.
                let _ = lock(&workers[thread.index()]).launcher();
            }
        });
    }

    /// From now on, each result says which files its runs used, if this system can tell.
    pub fn observe_files(&self) {
        for worker in self.workers.iter() {
            lock(worker).observes_files = can_observe();
        }
    }

    pub fn jobs(&self) -> usize {
        self.workers.len()
    }

    /// Calls `work` with no other run beside it.
    pub fn run_alone<T: Send>(&self, work: impl FnOnce(&mut Worker) -> T + Send) -> T {
        self.threads.install(|| work(&mut lock(&self.workers[0])))
    }

    /// Calls `work` once on every thread, and waits for all.
    pub fn on_each_worker(&self, work: impl Fn(&mut Worker) + Sync) {
        self.threads.broadcast(|thread| {
            work(&mut lock(&self.workers[thread.index()]));
        });
    }

    /// Hands out `0..count` in rising order, so that early results come early. Stops when cancelled.
    pub fn for_each(&self, count: usize, work: impl Fn(&mut Worker, usize) + Sync) {
        let next = AtomicUsize::new(0);
        self.on_each_worker(|worker| {
            while !self.cancel.is_set() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count {
                    break;
                }
                work(worker, index);
            }
        });
    }

    /// Like `for_each`, and returns the results in order. After a cancellation the last ones are missing.
    pub fn map<T: Send>(&self, count: usize, work: impl Fn(&mut Worker, usize) -> T + Sync) -> Vec<T> {
        let results = Mutex::new(Vec::new());
        self.for_each(count, |worker, index| {
            let result = work(worker, index);
            lock(&results).push((index, result));
        });
        let mut results = into_inner(results);
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Each launcher waits for its own clean-up, so they do it side by side.
        self.on_each_worker(|worker| worker.launchers = [None, None]);
    }
}

impl Worker {
    /// Calls `work`, whose programs may run as warm as this. Outside such a call, each run is a new process.
    pub fn with_warmth<T>(&mut self, warmth: Warmth, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.warmth, warmth);
        let outcome = work(self);
        self.warmth = before;
        outcome
    }

    pub fn launcher(&mut self) -> io::Result<&mut Launcher> {
        started(&mut self.launchers[0], &self.cancel, self.is_observing, self.warmth)
    }

    pub(super) fn launcher_and_buffers(&mut self) -> io::Result<(&mut Launcher, &mut Buffers)> {
        Ok((
            started(&mut self.launchers[0], &self.cancel, self.is_observing, self.warmth)?,
            &mut self.buffers,
        ))
    }

    pub(super) fn both_launchers(&mut self) -> io::Result<[&mut Launcher; 2]> {
        let [first, second] = &mut self.launchers;
        Ok([
            started(first, &self.cancel, self.is_observing, self.warmth)?,
            started(second, &self.cancel, self.is_observing, self.warmth)?,
        ])
    }
}

fn started<'a>(
    slot: &'a mut Option<Launcher>,
    cancel: &Cancel,
    is_observed: bool,
    warmth: Warmth,
) -> io::Result<&'a mut Launcher> {
    let launcher = match slot {
        Some(launcher) => launcher,
        None => slot.insert(Launcher::new(cancel)?),
    };
    launcher.warmth = warmth;
    if is_observed {
        launcher.observe();
    }
    Ok(launcher)
}
