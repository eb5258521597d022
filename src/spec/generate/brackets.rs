//! Strings of brackets. Chosen letter by letter they are almost never balanced, which leaves one answer untested.

use crate::alphabet::Alphabet;
use crate::random::Random;

/// Returns letters that are balanced or one swap away from it, or `None` unless the alphabet has a pair of brackets.
pub fn nearly_balanced(random: &mut Random, alphabet: &Alphabet, length: usize) -> Option<Vec<i64>> {
    let kinds = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')].into_iter();
    let pairs: Vec<_> =
        kinds.filter_map(|(open, close)| alphabet.index_of(open).zip(alphabet.index_of(close))).collect();
    if pairs.is_empty() || length < 2 {
        return None;
    }
    let mut letters = Vec::new();
    let mut owed = Vec::new();
    for left in (1..=length).rev() {
        let must_close = owed.len() + 1 >= left;
        if let Some(close) = owed.pop_if(|_| must_close || random.one_in(2)) {
            letters.push(close);
        } else {
            let (open, close) = random.pick(&pairs);
            letters.push(open);
            owed.push(close);
        }
    }
    if random.one_in(2) {
        letters.swap(random.below(length), random.below(length));
    }
    Some(letters)
}
