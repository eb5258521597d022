//! Finds what the lengths of strings and arrays follow from, and which letters strings have.
//!
//! At first each such length is a `let` of its own, a number that the input does not print. Every change here is an
//! `attempt`, which is undone unless all cases stay valid.

use super::draft::{DraftItem, DraftLine, DraftSpec, in_quotes};
use super::letters;
use super::phrases::STRING;
use super::refiner::{FieldPosition, Refiner};

/// Removes the `let` on a line, and puts `length` wherever it was used.
fn replace_let(draft: &mut DraftSpec, line: usize, length: &str) {
    let name = draft.lines.remove(line).fields()[0].name.clone();
    for line in &mut draft.lines {
        let uses: Vec<_> = match line {
            DraftLine::Open { count, .. } => vec![count],
            _ => line.fields_mut().iter_mut().map(|field| &mut field.length).collect(),
        };
        for used in uses {
            if *used == name {
                *used = length.to_owned();
            }
        }
    }
}

impl Refiner<'_> {
    /// Numbers that always have n digits are strings.
    pub fn find_digit_strings(&mut self) {
        for at in self.places() {
            if !self.may_be_digit_string(at) {
                continue;
            }
            for earlier in self.earlier(at) {
                let length = self.field(earlier).name.clone();
                let is_kept = self.attempt_field(at, &|field| {
                    field.item = DraftItem::Word("string");
                    field.length = length.clone();
                });
                if is_kept {
                    break;
                }
            }
        }
    }

    /// Whether this is a printed number of several digits, which the statement does not bound.
    fn may_be_digit_string(&self, at: FieldPosition) -> bool {
        let field = self.field(at);
        let (shortest, longest) = field.seen.lengths.ends();
        let cases_suggest_it = longest >= 3 && (shortest < longest || field.seen.count >= 3);
        let statement_suggests_it = longest >= 2 && self.statement.says_of_input(STRING);
        field.item == DraftItem::Int
            && (cases_suggest_it || statement_suggests_it)
            && !self.is_hidden(at)
            && !self.statement.bounds(&self.keys(at))
    }

    /// Replaces each `let` that the cases show to follow from an earlier number, such as `n` or `n - 1`.
    pub fn link_lengths(&mut self) {
        let mut line = 0;
        while line < self.draft.lines.len() {
            if self.is_hidden((line, 0)) {
                if self.replace_length(line) {
                    // The next line has moved up to this position.
                    continue;
                }
                self.share_length_among_rows(line);
            }
            line += 1;
        }
    }

    /// Returns whether some other length fits all cases, so that the `let` on `line` has gone.
    fn replace_length(&mut self, line: usize) -> bool {
        for length in self.possible_lengths((line, 0)) {
            if self.attempt(&|draft| replace_let(draft, line, &length)) {
                return true;
            }
        }
        false
    }

    /// The expressions that the `let` at `at` may be equal to, the most likely first.
    fn possible_lengths(&self, at: FieldPosition) -> Vec<String> {
        let keys = self.keys(at);
        let (shortest, longest) = self.field(at).seen.values.ends();
        let varies = shortest < longest;
        let has_own_bound = self.statement.bounds(&keys);
        let mut lengths = Vec::new();
        for other in self.earlier(at) {
            let (_, largest) = self.field(other).seen.values.ends();
            // Trying a far larger count could mean reading millions of empty lines.
            if largest > longest + 1 {
                continue;
            }
            let name = &self.field(other).name;
            let is_printed = !self.is_hidden(other);
            let is_stated_equal = self.keys(other).iter().any(|key| keys.contains(key));
            // A length that is the same in all cases would fit too much by chance.
            let is_worth_trying = longest > 1 && !has_own_bound && (is_printed || varies);
            if is_printed && varies {
                lengths.insert(0, name.clone());
                lengths.extend([format!("2 * {name}"), format!("{name} - 1"), format!("{name} + 1")]);
            } else if is_stated_equal || is_worth_trying {
                lengths.insert(0, name.clone());
            }
        }
        // In a square sample the width is still not the height, so the number of rows is tried last.
        if let Some(DraftLine::Open { count, .. }) = self.draft.lines[..at.0].last() {
            let is_stated = self.statement.lengths.iter().any(|length| length.value() == Some(longest));
            if is_stated && !varies && lengths.contains(count) {
                lengths.push(longest.to_string());
            }
            lengths.sort_by_key(|length| length == count);
        }
        let bounds_some_length = self
            .statement
            .sentences
            .iter()
            .any(|sentence| sentence.is_about_length() && sentence.upper.is_some());
        if !has_own_bound {
            let stated = self.statement.lengths.iter().chain(&self.statement.counts);
            let name_of = |key: &str| Some(self.field(self.with_key(key, at)?).name.clone());
            let stated = stated
                .filter(|length| length.key().is_none() && (!bounds_some_length || length.value().is_none()));
            lengths.extend(stated.filter_map(|length| length.text(&name_of)));
        }
        if shortest == 1 && longest == 1 && !has_own_bound && !bounds_some_length {
            lengths.push("1".into());
        }
        lengths
    }

    /// The rows of a grid share one length, so their `let` moves out of the block that repeats them.
    fn share_length_among_rows(&mut self, line: usize) {
        let keys = self.keys((line, 0));
        let (shortest, longest) = self.field((line, 0)).seen.values.ends();
        // LeetCode names the width, as in `n == grid[i].length`.
        let is_named_width =
            self.layout == spec::InputLayout::Json && keys.len() > 1 && self.statement.bounds(&keys);
        let starts_block = matches!(self.draft.lines[..line].last(), Some(DraftLine::Open { .. }));
        let speaks_of_grid = self.statement.says(&["grid", "matrix", "board", "격자"]);
        if starts_block && speaks_of_grid && (shortest < longest || is_named_width) {
            self.attempt(&|draft| draft.lines.swap(line - 1, line));
        }
    }

    /// Gives each string its list of words, or else its alphabet.
    pub fn choose_letters(&mut self) {
        for at in self.places() {
            if matches!(self.field(at).item, DraftItem::Word(_)) && !self.choose_words(at) {
                self.add_stated_letters(at);
                self.find_single_letters(at);
            }
        }
        // A string that has become a list of words no longer needs the `let` of its length.
        for at in self.places().into_iter().rev() {
            if self.is_hidden(at) && !self.is_size(at) {
                self.attempt(&|draft| drop(draft.lines.remove(at.0)));
            }
        }
    }

    /// Allows the letters that the statement names, beside those that the cases show.
    fn add_stated_letters(&mut self, at: FieldPosition) {
        let seen = &self.field(at).letters;
        let stated =
            letters::stated(&self.statement.letters, |phrases| self.statement.says_of_input(phrases), seen);
        let is_number = self.keys(at).iter().any(|key| self.statement.huge_numbers.contains(key));
        // A string of digits may start with 0, which a number may not, so it stays a guess.
        let is_stated = seen.is_subset(&stated) && !is_number;
        let letters = if is_number {
            seen.iter().copied().chain('0'..='9').collect()
        } else if is_stated {
            stated
        } else {
            &letters::guessed(seen) | &stated
        };
        self.attempt_field(at, &|field| {
            field.letters = letters.clone();
            field.is_stated = [is_stated; 2];
        });
    }

    /// Words such as `ADD` and `DEL`, which the statement quotes or the cases keep repeating.
    fn choose_words(&mut self, at: FieldPosition) -> bool {
        let field = self.field(at);
        let Some(words) = field.seen.few_words().filter(|words| words.iter().any(|word| word.len() > 1))
        else {
            return false;
        };
        let listed = self.statement.listed_words(words);
        let is_stated = listed.is_some() || words.iter().all(|word| self.statement.quoted.contains(word));
        let is_keyword = words.iter().all(|word| word.chars().all(char::is_alphabetic))
            && field.seen.count >= 3 * words.len();
        if field.item == DraftItem::Word("text") || !(is_stated || is_keyword) {
            return false;
        }
        let words = listed.unwrap_or_else(|| words.iter().map(String::as_str).collect());
        let choice =
            DraftItem::Choice(words.iter().map(|word| in_quotes(word)).collect::<Vec<_>>().join(", "));
        self.attempt_field(at, &|field| {
            field.item = choice.clone();
            field.length.clear();
            field.is_stated = [is_stated; 2];
        })
    }

    /// Finds the letters that stand once in each grid, such as the start and the goal of a maze.
    fn find_single_letters(&mut self, at: FieldPosition) {
        let letters = self.field(at).seen.letters.clone();
        let looks_like_maze = letters.contains(&'.') && letters.len() <= 6;
        if !looks_like_maze {
            return;
        }
        let mut once = String::new();
        for letter in letters.iter().filter(|letter| letter.is_alphabetic()) {
            let options = format!(", once=\"{once}{letter}\"");
            if self.attempt_field(at, &|field| field.options.clone_from(&options)) {
                once.push(*letter);
            }
        }
    }
}
