//! The state of a reading: its place in the text, and the guesses that led there.

use super::cursor::{InputCursor, ReadError};
use super::names::KnownValues;
use crate::grammar::Spec;

#[derive(Clone)]
pub struct ReaderState<'a> {
    pub cursor: InputCursor<'a>,
    pub names: KnownValues,
}

pub struct Guess {
    taken: usize,
    options: usize,
}

pub struct InputReader<'a> {
    pub spec: &'a Spec,
    pub state: ReaderState<'a>,
    pub guesses: Vec<Guess>,
    /// How many of `guesses` this reading has used.
    pub guessed: usize,
    pub furthest: Option<ReadError>,
    pub work_left: usize,
    /// Where each pass of the spec's last statement begins, if that is wanted.
    pub pass_starts: Option<Vec<usize>>,
}

impl<'a> InputReader<'a> {
    pub fn save(&mut self) -> ReaderState<'a> {
        self.work_left = self.work_left.saturating_sub(self.state.names.weight());
        self.state.clone()
    }

    /// Keeps a misfit if none got further, and returns the furthest.
    pub fn note(&mut self, misfit: ReadError) -> &ReadError {
        self.furthest.take_if(|furthest| furthest.offset < misfit.offset);
        self.furthest.get_or_insert(misfit)
    }

    pub fn guess(&mut self, options: usize) -> usize {
        if options < 2 {
            return 0;
        }
        if self.guessed == self.guesses.len() {
            self.guesses.push(Guess { taken: 0, options });
        }
        self.guessed += 1;
        self.guesses[self.guessed - 1].taken.min(options - 1)
    }

    pub fn change_last_guess(&mut self) -> bool {
        while self.guesses.pop_if(|guess| guess.taken + 1 == guess.options).is_some() {}
        let Some(last) = self.guesses.last_mut() else { return false };
        last.taken += 1;
        true
    }
}
