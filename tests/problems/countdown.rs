//! `problems/countdown`.

use std::sync::LazyLock;

use super::programs::Problem;
use crate::random::Random;

static COUNTDOWN: LazyLock<Problem> = LazyLock::new(|| Problem::build("countdown"));

#[test]
fn approaches_agree_with_the_reference() {
    let mut random = Random(1);
    for (count, highest) in [(60, 300), (20, 5_000), (2, 100_000)] {
        for _ in 0..count {
            COUNTDOWN.agreed_answer(&format!("{}\n", random.between(1, highest)));
        }
    }
}

#[test]
fn equal_counts_of_darts_are_settled_by_singles_and_bulls() {
    assert_eq!(COUNTDOWN.agreed_answer("6\n"), "1 1\n");
    assert_eq!(COUNTDOWN.agreed_answer("100\n"), "2 2\n");
}

#[test]
fn bad_input_is_refused() {
    COUNTDOWN.assert_all_refuse("21\n", &["0", "-1", "100001"]);
}
