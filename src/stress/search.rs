//! Tries generated inputs on all workers until one fails.
//!
//! Input number `i` depends on the seed and `i` alone, and results are entered strictly in that order. So the
//! job count changes how fast the search goes, but not what it finds.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Done;
use super::inputs::stage;
use super::panel::{Failure, Reference, StagedInput, StressTarget};
use super::too_big::{Bulk, TooBig};
use crate::run::{Pool, Worker};
use crate::spec::{Random, Request, Size};
use crate::support::locks::lock;

pub struct Search {
    pub seed: u64,
    pub most_inputs: Option<u64>,
    pub duration: Option<Duration>,
}

#[derive(Clone, Default)]
pub struct Tally {
    /// All that were made, with those below.
    pub inputs: u64,
    /// For the reference. They were run for crashes and limits alone.
    pub too_big: u64,
    /// Whether the reference's stack was what one of those was too big for.
    pub too_deep: bool,
    pub invalid: u64,
    pub first_objection: Option<String>,
    pub largest_bytes: usize,
    /// Hashes of a generator's inputs, until there are `VARIED`.
    generated: BTreeSet<u64>,
}

const VARIED: usize = 50;

impl Tally {
    /// What would let the reference answer more inputs.
    pub fn remedy(&self) -> &'static str {
        match self.too_deep {
            true => {
                "it recursed too deep, so check its base case, or raise stack_limit (in Python, call sys.setrecursionlimit)"
            }
            false => "make it faster, or allow it more time with a longer --duration",
        }
    }

    /// The number of different inputs, if a generator mostly repeated itself.
    pub fn few_different(&self) -> Option<usize> {
        let tried = (self.inputs - self.invalid) as usize;
        Some(self.generated.len())
            .filter(|&different| (1..VARIED).contains(&different) && different * 5 <= tried)
    }
}

/// A failure, and the size from 1 to 100 that its input was made with.
pub type Found = (Failure, u8);

enum Finding {
    Invalid(String),
    Tried { bulk: Bulk, bytes: usize, hash: Option<u64>, reference: BruteRun, failure: Option<Box<Found>> },
}

enum BruteRun {
    Absent,
    Spared,
    Overwhelmed { out_of_stack: bool },
    Took(Duration),
}

#[derive(Default)]
struct Ledger {
    handed_out: u64,
    /// Results that wait for an earlier one.
    waiting: BTreeMap<u64, Done<Finding>>,
    tally: Tally,
    too_big: TooBig,
    fastest_reference: Option<Duration>,
    end: Option<Done<Found>>,
    /// Found on an input that one worker alone would have spared the reference. Better than nothing.
    windfall: Option<Found>,
}

impl Search {
    /// `observe` is told of the tally whenever it changes.
    pub fn run(
        &self,
        panel: &StressTarget,
        pool: &Pool,
        observe: impl Fn(&Tally) + Sync,
    ) -> (Tally, Done<Option<Found>>) {
        let (ledger, started) = (Mutex::new(Ledger::default()), Instant::now());
        let next = || {
            let mut ledger = lock(&ledger);
            let is_late =
                ledger.handed_out > 0 && self.duration.is_some_and(|most| started.elapsed() >= most);
            let is_over = is_late || ledger.end.is_some() || Some(ledger.handed_out) == self.most_inputs;
            (!is_over && !pool.cancel.is_set()).then(|| {
                ledger.handed_out += 1;
                ledger.handed_out - 1
            })
        };
        pool.on_each_worker(|worker| {
            while let Some(index) = next() {
                let finding = self.try_input(worker, panel, &ledger, index);
                let mut ledger = lock(&ledger);
                ledger.enter(index, finding);
                observe(&ledger.tally);
            }
        });
        let Ledger { tally, end, windfall, .. } = std::mem::take(&mut *lock(&ledger));
        (tally, end.or(windfall.map(Ok)).transpose())
    }

    fn try_input(
        &self,
        worker: &mut Worker,
        panel: &StressTarget,
        ledger: &Mutex<Ledger>,
        index: u64,
    ) -> Done<Finding> {
        let mut random = Random::stream(self.seed, index);
        let scale = scale_of(index, &mut random);
        let input = panel
            .inputs
            .make(worker, Request { seed: random.bits(), size: Size::Scale(scale), pins: &[] })?;
        let path = stage(worker, &input)?;
        if let Some(objection) = panel.inputs.objection(worker, &input, &path)? {
            return Ok(Finding::Invalid(objection));
        }
        let bulk = Bulk::of(&input);
        let (is_spared, fastest) = {
            let ledger = lock(ledger);
            (ledger.too_big.covers(bulk), ledger.fastest_reference)
        };
        let witness = if is_spared { Reference::Nobody } else { panel.witness() };
        let mut exhibit = StagedInput { input: &input, path: &path, answer: None };
        let asked = panel.ask(worker, witness, self.brute_limit(panel, fastest), &mut exhibit)?;
        let reference = match (witness, &asked, &exhibit.answer) {
            _ if is_spared => BruteRun::Spared,
            (Reference::Brute, Some(run), Some(_)) => {
                BruteRun::Took(Duration::from_secs_f64(run.cpu_ms / 1000.0))
            }
            (Reference::Brute, run, _) => {
                BruteRun::Overwhelmed { out_of_stack: run.as_ref().is_some_and(|run| run.is_out_of_stack()) }
            }
            _ => BruteRun::Absent,
        };
        let failure =
            panel.try_all(worker, witness, asked, &mut exhibit)?.map(|failure| Box::new((failure, scale)));
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let hash = panel.inputs.generator.as_ref().map(|_| hasher.hash_one(&input));
        Ok(Finding::Tried { bulk, bytes: input.len(), hash, reference, failure })
    }

    /// A tenth of the search, unless the reference is slow even on the smallest inputs.
    fn brute_limit(&self, panel: &StressTarget, fastest: Option<Duration>) -> Duration {
        let most = panel.inputs.problem.settings.helper_time_limit;
        let share = (self.duration.unwrap_or_default() / 10).max(Duration::from_secs(1));
        fastest.map_or(share * 4, |fastest| share.max(fastest * 4)).min(most)
    }
}

/// Mostly tiny inputs, which are cheap and show most bugs. Ten of the first 200 climb to the largest size, so
/// that even a slow language gets there; after that, one in 40 is large.
fn scale_of(index: u64, random: &mut Random) -> u8 {
    let (lo, hi) = match (index % 20, index / 20) {
        (19, rung @ 0..10) => (28 + 8 * rung, 28 + 8 * rung),
        (19, round) if round % 2 == 0 => random.pick(&[(100, 100), (60, 99), (40, 60), (40, 60)]),
        (19, _) => (24, 40),
        _ => (1, (1 + index / 3).min(24)),
    };
    random.between(lo as i64, hi as i64) as u8
}

impl Ledger {
    fn enter(&mut self, index: u64, finding: Done<Finding>) {
        self.waiting.insert(index, finding);
        while self.end.is_none()
            && let Some(finding) = self.waiting.remove(&self.tally.inputs)
        {
            self.end = finding.map(|finding| self.count(finding)).transpose();
        }
    }

    fn count(&mut self, finding: Finding) -> Option<Found> {
        self.tally.inputs += 1;
        let (bulk, bytes, hash, reference, failure) = match finding {
            Finding::Tried { bulk, bytes, hash, reference, failure } => {
                (bulk, bytes, hash, reference, failure)
            }
            Finding::Invalid(objection) => {
                self.tally.invalid += 1;
                self.tally.first_objection.get_or_insert(objection);
                return None;
            }
        };
        self.tally.largest_bytes = self.tally.largest_bytes.max(bytes);
        if self.tally.generated.len() < VARIED {
            self.tally.generated.extend(hash);
        }
        let is_barred = self.too_big.covers(bulk);
        self.tally.too_big += u64::from(is_barred || matches!(reference, BruteRun::Overwhelmed { .. }));
        match reference {
            BruteRun::Took(time) if !is_barred => {
                self.too_big.coped_with(bulk);
                self.fastest_reference =
                    Some(self.fastest_reference.map_or(time, |fastest| fastest.min(time)));
            }
            BruteRun::Overwhelmed { out_of_stack } if !is_barred => {
                self.too_big.failed_on(bulk);
                self.tally.too_deep |= out_of_stack;
            }
            _ => {}
        }
        let found = *failure?;
        if is_barred && found.0.needs_witness() {
            self.windfall.get_or_insert(found);
            return None;
        }
        Some(found)
    }
}
