//! Finds what the lengths of strings and arrays follow from, and which letters strings have.

use super::draft::{Draft, Item, Line, in_quotes};
use super::letters;
use super::phrases::STRING;
use super::refiner::{At, Refiner};

/// Removes the `let` on a line, and puts `length` wherever it was used.
fn replace_let(draft: &mut Draft, line: usize, length: &str) {
    let name = draft.lines.remove(line).fields()[0].name.clone();
    for line in &mut draft.lines {
        let uses: Vec<_> = match line {
            Line::Open { count, .. } => vec![count],
            _ => line.fields_mut().iter_mut().map(|field| &mut field.length).collect(),
        };
        uses.into_iter().filter(|used| **used == name).for_each(|used| *used = length.to_owned());
    }
}

impl Refiner<'_> {
    /// Numbers that always have n digits are strings.
    pub fn find_digit_strings(&mut self) {
        for at in self.places() {
            let field = self.field(at);
            let (shortest, longest) = field.seen.lengths.ends();
            let is_shown = longest >= 3 && (shortest < longest || field.seen.count >= 3);
            let is_long = is_shown || longest >= 2 && self.statement.says_of_input(STRING);
            if field.item == Item::Int
                && is_long
                && !self.is_hidden(at)
                && !self.statement.bounds(&self.keys(at))
            {
                let names: Vec<_> =
                    self.earlier(at).into_iter().map(|size| self.field(size).name.clone()).collect();
                names.iter().any(|name| {
                    self.attempt_field(at, &|field| {
                        (field.item, field.length) = (Item::Word("string"), name.clone())
                    })
                });
            }
        }
    }

    pub fn link_lengths(&mut self) {
        let mut line = 0;
        while line < self.draft.lines.len() {
            if !(self.is_hidden((line, 0)) && self.link_length((line, 0))) {
                line += 1;
            }
        }
    }

    /// Whether the `let` has gone.
    fn link_length(&mut self, at: At) -> bool {
        let (keys, (shortest, longest)) = (self.keys(at), self.field(at).seen.values.ends());
        let is_bounded = self.statement.bounds(&keys);
        let mut lengths = Vec::new();
        // Trying a far larger count could mean reading millions of empty lines.
        let is_near = |other: &At| self.field(*other).seen.values.ends().1 <= longest + 1;
        for other in self.earlier(at).into_iter().filter(is_near) {
            let (name, is_printed) = (&self.field(other).name, !self.is_hidden(other));
            let is_same = self.keys(other).iter().any(|key| keys.contains(key));
            // One case of one length would fit too much by chance.
            if is_same
                || (longest > 1 && !is_bounded && (is_printed || shortest < longest))
                || (is_printed && shortest < longest)
            {
                lengths.insert(0, name.clone());
                if is_printed && shortest < longest {
                    lengths.extend([format!("2 * {name}"), format!("{name} - 1"), format!("{name} + 1")]);
                }
            }
        }
        // In a square sample, the width is still not the height.
        if let Some(Line::Open { count, .. }) = self.draft.lines[..at.0].last() {
            lengths.sort_by_key(|length| length == count);
        }
        let may_be_longer =
            self.statement.sentences.iter().any(|it| it.is_about_length() && it.upper.is_some());
        if (shortest, longest) == (1, 1) && !is_bounded && !may_be_longer {
            lengths.push("1".into());
        }
        if lengths.iter().any(|length| self.attempt(&|draft| replace_let(draft, at.0, length))) {
            return true;
        }
        // The rows of a grid share one length.
        let is_row = shortest < longest || is_bounded && keys.len() > 1 && self.layout == spec::Layout::Json;
        if at.0 > 0
            && is_row
            && self.statement.says(&["grid", "matrix", "board", "격자"])
            && matches!(self.draft.lines[at.0 - 1], Line::Open { .. })
        {
            self.attempt(&|draft| draft.lines.swap(at.0 - 1, at.0));
        }
        false
    }

    pub fn choose_letters(&mut self) {
        for at in self.places() {
            if matches!(self.field(at).item, Item::Word(_)) && !self.choose_words(at) {
                let seen = &self.field(at).letters;
                let says = |phrases: &[&str]| self.statement.says_of_input(phrases);
                let stated = letters::stated(&self.statement.letters, says, seen);
                let (is_stated, letters) = (seen.is_subset(&stated), seen | &stated);
                self.attempt_field(at, &|field| {
                    (field.letters, field.is_stated) = (letters.clone(), [is_stated; 2])
                });
                self.find_single_letters(at);
            }
        }
        for at in self.places().into_iter().rev() {
            if self.is_hidden(at) && !self.is_size(at) {
                self.attempt(&|draft| drop(draft.lines.remove(at.0)));
            }
        }
    }

    /// Words such as `ADD` and `DEL`, which the statement quotes or the cases keep repeating.
    fn choose_words(&mut self, at: At) -> bool {
        let field = self.field(at);
        let Some(words) = field.seen.few_words().filter(|words| words.iter().any(|word| word.len() > 1))
        else {
            return false;
        };
        let is_stated = words.iter().all(|word| self.statement.quoted.contains(word));
        let is_keyword = words.iter().all(|word| word.chars().all(char::is_alphabetic))
            && field.seen.count >= 3 * words.len();
        if field.item == Item::Word("text") || !(is_stated || is_keyword) {
            return false;
        }
        let choice = Item::Choice(words.iter().map(|word| in_quotes(word)).collect::<Vec<_>>().join(", "));
        self.attempt_field(at, &|field| {
            (field.item, field.length, field.is_stated) = (choice.clone(), String::new(), [is_stated; 2]);
        })
    }

    /// The start and the goal of a maze.
    fn find_single_letters(&mut self, at: At) {
        let (mut once, letters) = (String::new(), self.field(at).seen.letters.clone());
        for letter in letters
            .iter()
            .filter(|letter| letter.is_alphabetic() && letters.contains(&'.') && letters.len() <= 6)
        {
            let options = format!(", once=\"{once}{letter}\"");
            if self.attempt_field(at, &|field| field.options.clone_from(&options)) {
                once.push(*letter);
            }
        }
    }
}
