//! Edits that move values toward zero. Repairing turns that into the simplest value within the bounds.

use std::ops::Range;

use spec::{Input, Spec};

use super::shrinker::{ShrinkStep, Shrinker};

/// Inputs with more cells than this are only flattened: each cell would cost several runs.
const ONE_BY_ONE: usize = 200;
const PAIRWISE: usize = 8;

impl Shrinker<'_> {
    /// The cheap edits, each of which changes many cells.
    pub(super) fn flatten_values(&mut self) -> ShrinkStep {
        let count = self.best.cells().len();
        let shortest = if count <= ONE_BY_ONE { 1 } else { count / 32 };
        let mut length = count;
        while length >= shortest {
            let mut from = 0;
            while from < count {
                let spec = self.spec;
                let best = self.best.clone();
                let starts = (from..count).step_by(length);
                let mut flattened = starts.map(|start| with_zeros(spec, &best, start..start + length));
                let Some(position) = self.offer_each(&mut flattened)? else { break };
                from += (position + 1) * length;
            }
            length /= 2;
        }
        // Ranks keep the order of the cells. The first edit also keeps every sign, and the second starts from 1.
        let mut ranked = [self.best.cells(), vec![0]].concat();
        ranked.sort_unstable();
        ranked.dedup();
        self.offer_cells(|_, cell| rank(&ranked, cell) - rank(&ranked, 0))?;
        self.offer_cells(|_, cell| rank(&ranked, cell) + 1)?;
        while self.offer_cells(|_, cell| cell / 10)? || self.offer_cells(|_, cell| cell / 2)? {}
        Ok(())
    }

    pub(super) fn lower_values(&mut self) -> ShrinkStep {
        let count = self.best.cells().len();
        self.lower_together(|_, cell| cell != 0)?;
        if count > ONE_BY_ONE {
            return Ok(());
        }
        for chosen in 0..count {
            let Some(&value) = self.best.cells().get(chosen) else { break };
            self.lower_together(|_, cell| cell == value)?;
            // A wrong greedy rule fails at scattered values, which bisecting misses.
            if count <= PAIRWISE {
                for small in 3..value.min(12) {
                    self.offer_cells(|index, cell| if index == chosen { small } else { cell })?;
                }
            }
            self.lower_together(|index, _| index == chosen)?;
            self.offer_cells(|index, cell| if index == chosen { cell.saturating_abs() } else { cell })?;
        }
        if count > PAIRWISE {
            return Ok(());
        }
        for second in 0..count {
            for first in 0..second {
                self.lower_together(|index, _| index == first || index == second)?;
            }
        }
        Ok(())
    }

    /// Moves the chosen cells toward zero by one amount, as far as the failure allows.
    fn lower_together(&mut self, is_chosen: impl Fn(usize, i64) -> bool) -> ShrinkStep {
        let cells = self.best.cells();
        let chosen = cells.iter().enumerate().filter(|&(index, &cell)| is_chosen(index, cell));
        let Some(distance) =
            chosen.map(|(_, cell)| cell.saturating_abs()).min().filter(|&distance| distance > 0)
        else {
            return Ok(());
        };
        let spec = self.spec;
        let start = self.best.clone();
        // `left` is the distance from zero that the smallest chosen cell keeps.
        // Bisecting costs 30 runs for 1e9, so see first whether the value can move at all.
        let far =
            [distance / 10, distance / 2, distance - 1, distance - 2].into_iter().filter(|&left| left > 2);
        let firsts: Vec<_> = (0..distance.min(3)).chain(far).collect();
        let Some(position) = self
            .offer_each(&mut firsts.iter().map(|&left| lowered(spec, &start, &is_chosen, distance - left)))?
        else {
            return Ok(());
        };
        let mut passing = 2;
        let mut failing = firsts[position];
        while failing - passing > 1 {
            // Far apart, the geometric mean finds the number of digits first.
            let far_apart = failing / 16 > passing;
            let middle =
                if far_apart { passing.isqrt() * failing.isqrt() } else { passing.midpoint(failing) };
            if self.offer_fixed(lowered(spec, &start, &is_chosen, distance - middle))? {
                failing = middle
            } else {
                passing = middle
            }
        }
        Ok(())
    }
}

/// Sets a stretch of cells to zero, and makes the input fit the spec again.
fn with_zeros(spec: &Spec, input: &Input, stretch: Range<usize>) -> Option<Input> {
    spec.fix(&input.with_cells(|index, cell| if stretch.contains(&index) { 0 } else { cell }), None)
}

/// Moves the chosen cells toward zero by `amount`, and makes the input fit the spec again.
fn lowered(spec: &Spec, input: &Input, is_chosen: impl Fn(usize, i64) -> bool, amount: i64) -> Option<Input> {
    let moved = input
        .with_cells(|index, cell| if is_chosen(index, cell) { cell - cell.signum() * amount } else { cell });
    spec.fix(&moved, None)
}

fn rank(sorted: &[i64], cell: i64) -> i64 {
    sorted.partition_point(|&other| other < cell) as i64
}
