//! Lines up two short lists, of lines or of words, whose equality need not be transitive.

use std::ops::Range;
use std::time::Instant;

use similar::algorithms::{Capture, Compact, Replace, myers};

/// How far from its own position an item's equal is looked for.
const MAX_SHIFT: usize = 20;

/// An index into each list that has an item in this row.
#[derive(Clone, Copy)]
pub struct Row {
    pub expected: Option<usize>,
    pub found: Option<usize>,
    pub is_same: bool,
}

pub fn align(
    expected: &[&[u8]],
    found: &[&[u8]],
    same: impl Fn(usize, usize) -> bool,
    deadline: Instant,
) -> Vec<Row> {
    // `similar` needs `Eq`, which a tolerance is not, so it gets numbers that stand for the items.
    let expected_ids: Vec<_> = (0..expected.len())
        .map(|i| expected.iter().position(|&item| item == expected[i]).unwrap_or(i))
        .collect();
    let id_of_found = |j: usize| {
        let mut nearby = [j].into_iter().chain(j.saturating_sub(MAX_SHIFT)..j + MAX_SHIFT);
        nearby.find(|&i| i < expected.len() && same(i, j)).map_or(expected.len() + j, |i| expected_ids[i])
    };
    let found_ids: Vec<_> = (0..found.len()).map(id_of_found).collect();
    // Myers is called directly, so that the other algorithms of `similar` are not compiled.
    let (old, new) = (&expected_ids[..], &found_ids[..]);
    let mut hook = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff_deadline(&mut hook, old, 0..old.len(), new, 0..new.len(), Some(deadline));
    let shifted: Vec<_> = (hook.into_inner().into_inner().ops().iter())
        .flat_map(|operation| side_by_side(operation.old_range(), operation.new_range(), &same))
        .collect();
    // Among repetitive answers (YES, NO) a shift always finds some match, yet item against item reads better.
    let in_place = side_by_side(0..expected.len(), 0..found.len(), &same);
    let changes = |rows: &[Row]| rows.iter().filter(|row| !row.is_same).count();
    if changes(&in_place) <= changes(&shifted) { in_place } else { shifted }
}

fn side_by_side(
    mut expected: Range<usize>,
    mut found: Range<usize>,
    same: &impl Fn(usize, usize) -> bool,
) -> Vec<Row> {
    (0..expected.len().max(found.len()))
        .map(|_| {
            let (expected, found) = (expected.next(), found.next());
            Row { expected, found, is_same: expected.zip(found).is_some_and(|(i, j)| same(i, j)) }
        })
        .collect()
}
