//! `problems/dice`.

use std::sync::LazyLock;

use super::programs::Problem;
use crate::random::Random;

static DICE: LazyLock<Problem> = LazyLock::new(|| Problem::build("dice"));

#[test]
fn approaches_agree_with_the_reference() {
    let mut random = Random(3);
    for (count, rounds) in [(2, 6), (4, 8), (6, 6), (8, 1)] {
        // Narrow ranges make equal sums common.
        for (low, high) in [(1, 2), (98, 100), (1, 100)].repeat(rounds) {
            let dice: String = (0..count).map(|_| die(&mut random, low, high)).collect();
            DICE.agreed_answer(&format!("{count}\n{dice}"));
        }
    }
}

#[test]
fn approaches_agree_where_repeated_dice_make_choices_tie() {
    let mut random = Random(4);
    for count in [4, 6].repeat(10) {
        let kinds = [die(&mut random, 1, 6), die(&mut random, 1, 6)];
        let dice: String = (0..count).map(|_| kinds[random.between(0, 1)].as_str()).collect();
        DICE.agreed_answer(&format!("{count}\n{dice}"));
    }
}

#[test]
fn a_tie_at_no_wins_goes_to_the_first_dice() {
    assert_eq!(DICE.agreed_answer(&format!("6\n{}", "7 7 7 7 7 7\n".repeat(6))), "1 2 3\n");
}

#[test]
fn bad_input_is_refused() {
    let die = "1 2 3 4 5 6\n";
    let dice = |count| format!("{count}\n{}", die.repeat(count));
    let with_face = |face| format!("2\n{die}1 2 {face} 4 5 6\n");
    DICE.assert_all_refuse(&dice(2), &[&dice(0), &dice(3), &dice(12), &with_face(0), &with_face(101)]);
}

fn die(random: &mut Random, low: usize, high: usize) -> String {
    let faces: Vec<_> = (0..6).map(|_| random.between(low, high).to_string()).collect();
    faces.join(" ") + "\n"
}
