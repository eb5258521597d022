//! Decides when a program runs warm, in a host that has started its runtime once, and when that run counts.
//!
//! A warm run counts only if it stayed far from every limit. Its caller uses it only if it passed.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use process::{
    End, Execution, HostProgram, Job, Launcher, Limits, Program, WarmJob, WarmMiss, WarmRun, Warmth,
};

use crate::build::{Built, hosts_are_on};
use crate::language::{Fitness, Host};
use crate::support::locks::lock;
use crate::support::units::{KIB, MIB};

/// A warm run may take this share of the time limit and the stack.
const SHARE_OF_LIMIT: u32 = 4;
/// The time of a run in a shared runtime counts this often, since a new process has no library compiled yet.
const JIT_FACTOR: u32 = 5;
/// Past these, a new process costs little beside the run, or the run shows the effects of a warm JIT.
const LARGEST_INPUT: u64 = MIB;
const LARGEST_SHARED_INPUT: u64 = 64 * KIB;
const LARGEST_OUTPUT: u64 = 4 * MIB;
const LONGEST_SHARED_RUN: Duration = Duration::from_millis(400);
/// How many seconds warm runs may waste before they have saved any.
const FIRST_CREDIT: f64 = 0.5;

/// The warm runs of one program. All workers share it.
pub struct WarmRuns {
    built: Arc<Built>,
    host: Host,
    /// It is made when first needed, and is `None` if the program is unfit.
    program: OnceLock<Option<Arc<HostProgram>>>,
    record: Mutex<Record>,
}

#[derive(Clone, Copy)]
struct Record {
    fitness: Fitness,
    warm_runs: u32,
    /// The least CPU time of a new process that did well, which is about what a warm run saves.
    /// Until there is one it is the longest time, so that no warm run is tried.
    fastest_cold: Duration,
    /// The seconds that warm runs have saved, less those that they have wasted. None is tried while this is negative.
    credit: f64,
}

impl WarmRuns {
    /// Returns `None` if the program always starts anew.
    pub(super) fn of(built: &Arc<Built>) -> Option<Arc<Self>> {
        let host = built.host().filter(|_| hosts_are_on())?;
        let record =
            Record { fitness: Fitness::Fit, warm_runs: 0, fastest_cold: Duration::MAX, credit: FIRST_CREDIT };
        Some(Arc::new(Self {
            built: built.clone(),
            host,
            program: OnceLock::new(),
            record: Mutex::new(record),
        }))
    }

    /// Returns `None` if a new process has to do the job, whose stdin is then still unread.
    /// The time that is returned includes the start of the runtime, as that of a new process does.
    pub(super) fn try_run(&self, launcher: &mut Launcher, job: &Job) -> Option<WarmRun> {
        let warmth = launcher.warmth;
        if launcher.hosts().is_none() || !self.is_worth_trying(warmth, job) {
            return None;
        }
        let program = self.program.get_or_init(|| self.prepare(launcher, job)).as_ref()?;
        let record = *lock(&self.record);
        if !allows(record.fitness, warmth) {
            return None;
        }
        let input = self.small_input(job.stdin.as_ref())?;
        let warm_job = self.warm_job(job.args, &input, &job.limits, warmth, &record);
        let hosts = launcher.hosts()?;
        let outcome = hosts.run(program, &warm_job);
        // The peak of a shared runtime never falls again.
        if outcome.as_ref().is_ok_and(|run| !is_small(&run.execution, &job.limits)) {
            hosts.end(program);
        }
        let mut run = self.weigh(outcome, warmth, &job.limits)?;
        run.execution.cpu += run.start_cpu;
        run.execution.wall += run.start_cpu;
        Some(run)
    }

    /// To be called after each run in a new process.
    pub(super) fn note_cold_run(&self, execution: &Execution, is_wrong: bool) {
        let mut record = lock(&self.record);
        // A helper of a Kattis package accepts with 42.
        if !is_wrong && execution.stopped.is_none() && matches!(execution.end, End::Exited(0 | 42)) {
            record.fastest_cold = record.fastest_cold.min(execution.cpu);
        }
        // So a debt is paid off in time, and warm runs waste a tenth at most.
        if record.credit < 0.0 {
            record.credit += execution.cpu.as_secs_f64() / 10.0;
        }
    }

    /// To be called when a new process did something else than a warm run.
    pub fn give_up(&self) {
        lock(&self.record).fitness = Fitness::Unfit;
    }

    pub(super) fn may_judge(&self) -> bool {
        self.host.may_judge
    }

    fn is_worth_trying(&self, warmth: Warmth, job: &Job) -> bool {
        let record = lock(&self.record);
        allows(record.fitness, warmth)
            && (warmth == Warmth::Searching || self.host.may_judge)
            && record.credit >= 0.0
            && record.fastest_cold < job.limits.cpu / SHARE_OF_LIMIT
            && job.files.is_empty()
            && (job.args.is_empty() || self.host.takes_arguments)
    }

    fn prepare(&self, launcher: &mut Launcher, job: &Job) -> Option<Arc<HostProgram>> {
        let mut limits = Limits {
            stack: job.limits.stack / u64::from(SHARE_OF_LIMIT),
            output: LARGEST_OUTPUT,
            ..job.limits
        };
        let (program, fitness) = self.built.host_program(&self.host, &mut limits, launcher)?;
        lock(&self.record).fitness = fitness;
        // A helper is told that it is one.
        let mut env = program.env;
        for (name, value) in &job.program.env {
            if !env.iter().any(|(known, _)| known == name) {
                env.push((name.clone(), value.clone()));
            }
        }
        Some(Arc::new(HostProgram { program: Program { env, ..program }, limits, folder: None }))
    }

    fn small_input(&self, stdin: Option<&File>) -> Option<Vec<u8>> {
        let mut input = Vec::new();
        let Some(mut file) = stdin else { return Some(input) };
        let largest = if self.host.forks { LARGEST_INPUT } else { LARGEST_SHARED_INPUT };
        file.metadata().ok().filter(|file| file.is_file() && file.len() <= largest)?;
        let read = file.read_to_end(&mut input);
        file.rewind().and(read).ok()?;
        Some(input)
    }

    fn warm_job<'a>(
        &self,
        args: &'a [OsString],
        input: &'a [u8],
        limits: &Limits,
        warmth: Warmth,
        record: &Record,
    ) -> WarmJob<'a> {
        // Each host has one hash seed and one layout of memory, so the first hosts of a search do not last long.
        let mut most_runs = match record.fitness {
            Fitness::SearchOnly if self.host.forks => (record.warm_runs / 2).clamp(16, 4096),
            _ => 4096,
        };
        // The sandbox counts the processes and threads of all runs of a host together.
        if let Some(confinement) = &self.built.confinement {
            let allowed =
                if self.host.forks { confinement.processes / 4 * 3 } else { confinement.processes * 8 };
            most_runs = most_runs.min(allowed);
        }
        WarmJob {
            args,
            input,
            is_search: warmth == Warmth::Searching,
            most_wall: limits.cpu / 2,
            most_host_cpu: LONGEST_SHARED_RUN,
            most_runs,
        }
    }

    /// Enters what the run saved or wasted, and returns it if it counts.
    fn weigh(&self, outcome: Result<WarmRun, WarmMiss>, warmth: Warmth, limits: &Limits) -> Option<WarmRun> {
        let mut record = lock(&self.record);
        let run = match outcome {
            Ok(run) => run,
            Err(miss) => {
                match miss {
                    WarmMiss::NotTried => {}
                    WarmMiss::Lost if record.warm_runs > 0 => {
                        record.credit -= (record.fastest_cold + limits.cpu / 2).as_secs_f64();
                    }
                    WarmMiss::Lost | WarmMiss::Unfit => record.fitness = Fitness::Unfit,
                }
                return None;
            }
        };
        record.warm_runs += 1;
        if run.varies && record.fitness == Fitness::Fit {
            record.fitness = Fitness::SearchOnly;
        }
        let cpu = run.execution.cpu;
        let weighted = if self.host.forks { cpu } else { cpu * JIT_FACTOR };
        let is_quick = record.fastest_cold.max(run.start_cpu) + weighted <= limits.cpu / SHARE_OF_LIMIT;
        if !is_small(&run.execution, limits) {
            record.credit -= (cpu + run.start_cpu).as_secs_f64();
            return None;
        }
        if !is_quick || run.stdout.len() as u64 > limits.output || !allows(record.fitness, warmth) {
            record.credit -= cpu.as_secs_f64();
            return None;
        }
        record.credit += record.fastest_cold.as_secs_f64() / 2.0;
        Some(run)
    }
}

fn allows(fitness: Fitness, warmth: Warmth) -> bool {
    match warmth {
        Warmth::Cold => false,
        Warmth::Judging => fitness == Fitness::Fit,
        Warmth::Searching => fitness != Fitness::Unfit,
    }
}

fn is_small(execution: &Execution, limits: &Limits) -> bool {
    execution.memory_kib * KIB <= limits.memory / 2
}
