//! Dice as Programmers asks for it. The work is done by the solution of the stdin form.

#[allow(dead_code, reason = "its `main` reads stdin")]
#[path = "../dice/main.rs"]
mod dice;

pub fn solution(dice: &[[usize; 6]]) -> Vec<usize> {
    dice::best_choice(dice).into_iter().map(|index| index + 1).collect()
}
