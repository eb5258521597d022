//! The one consumer of results: takes them in any order, and passes them on in the plan's.

use super::Event;
use crate::model::{CaseResult, SolutionResult};
use crate::support::verdict::Verdict;

/// How many of a solution's failures keep their diff and excerpts.
const DETAILED_FAILURES: usize = 10;

/// A task, and a position among its cases.
type Place = (usize, usize);

pub struct Tally<'a> {
    sheets: Vec<Sheet>,
    reported: usize,
    /// The earliest unexpected result under `--fail-fast`.
    stop_after: Option<Place>,
    fail_fast: bool,
    observer: &'a mut (dyn FnMut(Event) + Send),
}

struct Sheet {
    result: SolutionResult,
    outstanding: usize,
    /// The positions of the cases that keep their detail.
    detailed: Vec<usize>,
    /// Groups whose cases after a position are needless.
    settled: Vec<(String, usize)>,
}

impl<'a> Tally<'a> {
    pub fn new(fail_fast: bool, observer: &'a mut (dyn FnMut(Event) + Send)) -> Self {
        Self { sheets: Vec::new(), reported: 0, stop_after: None, fail_fast, observer }
    }

    /// Once every solution's sheet is open.
    pub fn begin(&mut self) {
        (self.observer)(Event::Judging { cases: self.sheets.iter().map(|sheet| sheet.outstanding).sum() });
        self.report_finished();
    }

    pub fn open(&mut self, result: SolutionResult, outstanding: usize) {
        self.sheets.push(Sheet { result, outstanding, detailed: Vec::new(), settled: Vec::new() });
    }

    pub fn wants(&self, place: Place) -> bool {
        let Sheet { result, settled, .. } = &self.sheets[place.0];
        self.stop_after.is_none_or(|last| place <= last)
            && !settled.iter().any(|(group, after)| place.1 > *after && result.leaves_out(group, place.1))
    }

    fn stop(&mut self, place: Place) {
        if self.fail_fast && self.stop_after.is_none_or(|last| place <= last) {
            self.stop_after = Some(place);
        }
    }

    pub fn enter(&mut self, place: Place, result: Option<CaseResult>) {
        let sheet = &mut self.sheets[place.0];
        sheet.outstanding -= 1;
        if let Some(result) = result {
            let unexpected = result.verdict.is_failure()
                && !sheet.result.expectation.permits(&result.name, result.verdict);
            sheet.keep(place.1, result);
            sheet.settled.extend(sheet.result.settles(place.1).map(|group| (group.to_owned(), place.1)));
            // A case that turns out to be needless is no reason to stop.
            if unexpected && sheet.result.stopping.is_never() {
                self.stop(place);
            }
            (self.observer)(Event::Judged { unexpected });
        } else if self.stop_after.is_none() {
            (self.observer)(Event::Judged { unexpected: false });
        }
        self.report_finished();
    }

    fn report_finished(&mut self) {
        while let Some(sheet) = self.sheets.get_mut(self.reported).filter(|sheet| sheet.outstanding == 0) {
            // What other workers judged past the first failure is dropped, so that the job count never shows.
            let needless = sheet.result.needless();
            for (position, case) in sheet.result.cases.iter_mut().enumerate() {
                if needless[position] || self.stop_after.is_some_and(|last| (self.reported, position) > last)
                {
                    *case = CaseResult {
                        name: std::mem::take(&mut case.name),
                        index: case.index,
                        ..CaseResult::default()
                    };
                }
            }
            sheet.result.settle();
            (self.observer)(Event::Settled(&sheet.result));
            if !sheet.result.as_expected && sheet.result.verdict != Verdict::Skip {
                self.stop((self.reported, usize::MAX));
            }
            self.reported += 1;
        }
    }

    /// After a cancellation some cases never come; they stay SKIP.
    pub fn close(mut self) -> Vec<SolutionResult> {
        self.sheets.iter_mut().for_each(|sheet| sheet.outstanding = 0);
        self.report_finished();
        self.sheets.into_iter().map(|sheet| sheet.result).collect()
    }
}

impl Sheet {
    fn keep(&mut self, position: usize, result: CaseResult) {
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
    }
}
