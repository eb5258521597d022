//! `problems/card-game`.

use std::sync::LazyLock;

use super::programs::Problem;
use crate::random::Random;

static CARD_GAME: LazyLock<Problem> = LazyLock::new(|| Problem::build("card-game"));

#[test]
fn approaches_agree_with_the_reference() {
    let mut random = Random(2);
    for tests in [1, 4, 25] {
        let hands: String = (0..tests).map(|_| random.line_of(9, (1..=18).collect())).collect();
        assert_eq!(CARD_GAME.agreed_answer(&format!("{tests}\n{hands}")).lines().count(), tests);
    }
}

#[test]
fn the_lowest_and_highest_hands_decide_every_order() {
    let input = "2\n1 2 3 4 5 6 7 8 9\n10 11 12 13 14 15 16 17 18\n";
    assert_eq!(CARD_GAME.agreed_answer(input), "#1 0 362880\n#2 362880 0\n");
}

#[test]
fn bad_input_is_refused() {
    let hand = "1 2 3 4 5 6 7 8 9\n";
    CARD_GAME.assert_all_refuse(
        &format!("1\n{hand}"),
        &[
            "0\n",
            &format!("101\n{}", hand.repeat(101)),
            &format!("2\n{hand}"),
            &format!("2\n{hand}1 2 3 4 5 6 7 8 1\n"),
            "1\n0 2 3 4 5 6 7 8 9\n",
            "1\n1 2 3 4 5 6 7 8 19\n",
        ],
    );
}
