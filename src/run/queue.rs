//! The order in which cases are handed to workers.

use std::collections::VecDeque;

/// One case of one solution, by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub solution: usize,
    pub case: usize,
}

/// How workers share the solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    /// All take the next case, so that early results come early.
    Cases,
    /// Each keeps to one solution while there are enough, so that a solution needs only one host for warm runs.
    Solutions,
}

pub struct Queue {
    lanes: Vec<VecDeque<Slot>>,
    /// How many lanes a worker has begun.
    begun: usize,
}

/// The lane from which a worker took its last case.
#[derive(Default)]
pub struct Lane(Option<usize>);

impl Queue {
    /// `slots` are in the order of their solutions, unless workers share cases.
    pub fn new(slots: Vec<Slot>, sharing: Sharing) -> Self {
        let lanes = slots.chunk_by(|a, b| sharing == Sharing::Cases || a.solution == b.solution);
        Self { lanes: lanes.map(|lane| lane.iter().copied().collect()).collect(), begun: 0 }
    }

    pub fn next(&mut self, lane: &mut Lane) -> Option<Slot> {
        if lane.0.is_none_or(|at| self.lanes[at].is_empty()) {
            lane.0 = self.free_lane();
        }
        self.lanes[lane.0?].pop_front()
    }

    /// Once all are begun, a worker helps in the earliest that has cases left.
    fn free_lane(&mut self) -> Option<usize> {
        if self.begun == self.lanes.len() {
            return self.lanes.iter().position(|lane| !lane.is_empty());
        }
        self.begun += 1;
        Some(self.begun - 1)
    }
}
