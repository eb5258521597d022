//! Restores what a list promises: its bounds, and being sorted, distinct or a permutation.

use crate::grammar::ListKind;

pub fn fix(list: &mut [i64], kind: ListKind, lo: i64, hi: i64, renumber: impl Fn(i64) -> i64) -> Option<()> {
    // A permutation's order is all that matters, and clamping would blur it.
    if kind != ListKind::Permutation {
        list.iter_mut().for_each(|number| *number = renumber(*number).clamp(lo, hi));
    }
    if matches!(kind, ListKind::Sorted | ListKind::Increasing) {
        list.sort_unstable();
    }
    match kind {
        ListKind::Any | ListKind::Sorted => {}
        ListKind::Permutation => {
            ascending(list).into_iter().zip(lo..=hi).for_each(|(index, rank)| list[index] = rank)
        }
        ListKind::Distinct | ListKind::Increasing => {
            if list.len() as u64 - 1 > hi.abs_diff(lo) {
                return None;
            }
            // Push equal values apart upward, leaving space under the bound for those still to come.
            let mut floor = lo;
            for (index, above) in ascending(list).into_iter().zip((0..list.len() as i64).rev()) {
                list[index] = list[index].max(floor).min(hi - above);
                floor = list[index].saturating_add(1);
            }
        }
    }
    Some(())
}

fn ascending(list: &[i64]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..list.len()).collect();
    indices.sort_by_key(|&index| list[index]);
    indices
}
