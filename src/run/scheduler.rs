//! Decides which case runs next. Takes results in any order, and passes them on in the plan's.

use super::queue::{Lane, Queue, Sharing, Slot};
use crate::model::{CaseResult, Event, SolutionResult};
use crate::verdict::Verdict;

/// How many of a solution's failures keep their diff and excerpts.
const DETAILED_FAILURES: usize = 10;

/// Why a solution gets no verdicts on its cases: CE or JE, and the message.
pub type Refusal = (Verdict, String);

pub struct Scheduler<'a> {
    solutions: Vec<UnderWay>,
    queue: Queue,
    graded: usize,
    /// The earliest unexpected result under `--fail-fast`.
    stop_after: Option<Slot>,
    fail_fast: bool,
    observer: &'a mut (dyn FnMut(Event) + Send),
}

struct UnderWay {
    result: SolutionResult,
    outstanding: usize,
    /// The positions of the cases that keep their detail.
    detailed: Vec<usize>,
    /// Groups whose cases after a position are needless.
    ended: Vec<(String, usize)>,
}

impl<'a> Scheduler<'a> {
    pub fn new(
        blanks: Vec<SolutionResult>,
        fail_fast: bool,
        sharing: Sharing,
        observer: &'a mut (dyn FnMut(Event) + Send),
    ) -> Self {
        let mut solutions = Vec::new();
        let mut queue = Vec::new();
        for (solution, result) in blanks.into_iter().enumerate() {
            let outstanding = if result.build_verdict.is_none() { result.cases.len() } else { 0 };
            queue.extend((0..outstanding).map(|case| Slot { solution, case }));
            solutions.push(UnderWay { result, outstanding, detailed: Vec::new(), ended: Vec::new() });
        }
        // Where a failure can make the next case needless, workers are better spent on different solutions.
        let may_stop = solutions.iter().any(|solution| !solution.result.stopping.is_never());
        if may_stop && !fail_fast && sharing == Sharing::Cases {
            queue.sort_by_key(|slot| slot.case);
        }
        observer(Event::Judging { cases: queue.len() });
        let mut scheduler = Self {
            solutions,
            queue: Queue::new(queue, sharing),
            graded: 0,
            stop_after: None,
            fail_fast,
            observer,
        };
        scheduler.grade_finished();
        scheduler
    }

    pub fn next_slot(&mut self, lane: &mut Lane) -> Option<Slot> {
        while let Some(slot) = self.queue.next(lane) {
            let UnderWay { result, ended, .. } = &self.solutions[slot.solution];
            let is_needless = result.build_verdict.is_some()
                || ended
                    .iter()
                    .any(|(group, after)| slot.case > *after && result.leaves_out(group, slot.case));
            if !is_needless && !self.is_past_the_stop(slot) {
                return Some(slot);
            }
            self.solutions[slot.solution].outstanding -= 1;
            if self.stop_after.is_none() {
                (self.observer)(Event::Judged { unexpected: false });
            }
            self.grade_finished();
        }
        None
    }

    pub fn enter(&mut self, slot: Slot, result: CaseResult) {
        let solution = &mut self.solutions[slot.solution];
        let unexpected = solution.result.is_unexpected(&result);
        solution.keep(slot.case, result);
        // A case that turns out to be needless is no reason to stop.
        if unexpected && solution.result.stopping.is_never() {
            self.stop(slot);
        }
        (self.observer)(Event::Judged { unexpected });
        self.grade_finished();
    }

    /// For a solution that turns out not to compile. What its cases have got so far is dropped.
    pub fn refuse(&mut self, slot: Slot, (verdict, message): Refusal) {
        let solution = &mut self.solutions[slot.solution];
        solution.result.build_verdict = Some(verdict);
        solution.result.message = Some(message);
        solution.outstanding -= 1;
        (self.observer)(Event::Judged { unexpected: true });
        self.grade_finished();
    }

    /// After a cancellation some cases never come; they stay SKIP.
    pub fn finish(mut self) -> Vec<SolutionResult> {
        self.solutions.iter_mut().for_each(|solution| solution.outstanding = 0);
        self.grade_finished();
        self.solutions.into_iter().map(|solution| solution.result).collect()
    }

    fn is_past_the_stop(&self, slot: Slot) -> bool {
        self.stop_after.is_some_and(|last| slot > last)
    }

    fn stop(&mut self, slot: Slot) {
        if self.fail_fast && !self.is_past_the_stop(slot) {
            self.stop_after = Some(slot);
        }
    }

    fn grade_finished(&mut self) {
        while self.solutions.get(self.graded).is_some_and(|solution| solution.outstanding == 0) {
            let solution = self.graded;
            // What other workers judged past the first failure is dropped, so that the job count never shows.
            let is_refused = self.solutions[solution].result.build_verdict.is_some();
            for (case, is_needless) in self.solutions[solution].result.needless().into_iter().enumerate() {
                if is_needless || is_refused || self.is_past_the_stop(Slot { solution, case }) {
                    let case = &mut self.solutions[solution].result.cases[case];
                    *case = CaseResult {
                        name: std::mem::take(&mut case.name),
                        index: case.index,
                        ..CaseResult::default()
                    };
                }
            }
            let result = &mut self.solutions[solution].result;
            result.grade();
            (self.observer)(Event::Graded(result));
            if !result.as_expected && result.verdict != Verdict::Skip {
                self.stop(Slot { solution, case: usize::MAX });
            }
            self.graded += 1;
        }
    }
}

impl UnderWay {
    fn keep(&mut self, position: usize, result: CaseResult) {
        self.outstanding -= 1;
        if result.detail.is_some() {
            self.detailed.push(position);
        }
        let cases = &mut self.result.cases;
        cases[position] = CaseResult { index: cases[position].index, ..result };
        // Unexpected failures come first, since those are the ones that get shown.
        let expectation = &self.result.expectation;
        if self.detailed.len() > DETAILED_FAILURES {
            self.detailed.sort_by_key(|&at| (expectation.permits(&cases[at].name, cases[at].verdict), at));
            self.detailed.drain(DETAILED_FAILURES..).for_each(|at| cases[at].detail = None);
        }
        self.ended.extend(self.result.ends_group(position).map(|group| (group.to_owned(), position)));
    }
}
