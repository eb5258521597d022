//! Parses the arguments of the items that are made of letters: `string`, `text`, `choice` and `grid`.

use super::doubts::false_range;
use super::parser::{Parsed, Parser};
use super::tokens::{SpecToken, SpecTokenKind, scaled_number};
use crate::alphabet::{Alphabet, unescape};
use crate::error::{Mistake, Position, quoted};
use crate::grammar::{Block, ChoiceWord, Item, Repeat, SpecStatement, Term};

impl Parser<'_> {
    pub(super) fn text(&mut self, form: &str, is_line: bool) -> Parsed<(Term, Alphabet)> {
        let length = self.count()?;
        self.expect(",", form)?;
        let token = self.peek();
        if token.kind != SpecTokenKind::Quoted {
            return Err(self.unexpected("the letters in quotes", form));
        }
        let fix = "list letters and ranges, as in \"a-z0-9\"; put a plain - first or last";
        let alphabet = Alphabet::parse(inside(self.take()))
            .map_err(|why| Mistake::new(token.at, why.to_string(), fix))?;
        if is_line && alphabet.first_visible().is_none() {
            return Err(Mistake::new(token.at, "a line cannot be all spaces", "add other letters"));
        }
        if !self.json && !is_line && alphabet.index_of(' ').is_some() {
            let fix = "make each word an item of its own, or use text(...) for a line with spaces";
            return Err(Mistake::new(token.at, "a word cannot hold a space", fix));
        }
        self.doubts.extend(false_range(token));
        Ok((length, alphabet))
    }

    pub(super) fn choice(&mut self, form: &str) -> Parsed<Item> {
        let mut words = vec![self.word(form)?];
        while self.eat(",") {
            words.push(self.word(form)?);
        }
        Ok(Item::Choice(words))
    }

    fn word(&mut self, form: &str) -> Parsed<ChoiceWord> {
        let sign = if self.peek_at(1).kind == SpecTokenKind::Number && self.eat("-") { -1 } else { 1 };
        let token = self.peek();
        let text: String = match token.kind {
            SpecTokenKind::Quoted => unescape(inside(token)).into_iter().map(|(letter, _)| letter).collect(),
            SpecTokenKind::Number => (sign * scaled_number(&token, 0)?).to_string(),
            _ if matches!(token.text, "true" | "false" | "null") => token.text.into(),
            _ => return Err(self.unexpected("a word in quotes", form)),
        };
        if !self.json && (text.is_empty() || text.contains(|c: char| c == ' ' || c.is_control())) {
            let problem = format!("{} is not one word", quoted(&text));
            return Err(Mistake::new(token.at, problem, "make each word an item of its own"));
        }
        Ok(ChoiceWord { text, is_bare: self.take().kind != SpecTokenKind::Quoted })
    }

    pub(super) fn grid(&mut self, at: Position, form: &str) -> Parsed<SpecStatement> {
        let count = self.count()?;
        self.expect(",", form)?;
        let (length, mut alphabet) = self.text(form, false)?;
        let mut once = Vec::new();
        if self.eat(",") {
            self.expect("once", form)?;
            self.expect("=", form)?;
            let at = self.peek().at;
            let letters = self.word(form)?.text;
            letters.chars().for_each(|letter| alphabet.reserve(letter));
            once.extend(letters.chars().filter_map(|letter| Some((letter, alphabet.index_of(letter)?))));
            let repeats = letters.char_indices().any(|(offset, letter)| letters[..offset].contains(letter));
            if repeats || alphabet.last_index() < 0 {
                let fix = "name each once, and leave other letters for the rest of the grid";
                return Err(Mistake::new(at, "these letters cannot each appear exactly once", fix));
            }
        }
        let row = self.new_field(at, None, Item::Text { length, alphabet, is_line: false });
        let body = Block { statements: vec![SpecStatement::Line(vec![row])] };
        Ok(SpecStatement::Repeat(Box::new(Repeat { once, ..Repeat::new(count, body, self.in_row) })))
    }
}

fn inside<'a>(quoted: SpecToken<'a>) -> &'a str {
    &quoted.text[1..quoted.text.len() - 1]
}
