//! Countdown as Programmers asks for it. The work is done by the solution of the stdin form.

#[allow(dead_code, reason = "its `main` reads stdin")]
#[path = "../countdown/main.rs"]
mod countdown;

pub fn solution(target: usize) -> [u32; 2] {
    countdown::best_finish(target).into()
}
