//! The parser's place among the tokens, and the names in scope there.

use super::tokens::{SpecToken, SpecTokenKind};
use crate::error::{Mistake, Position, quoted};
use crate::expr::{Interval, NameId};
use crate::grammar::{Field, Item, Name, Total};

const MAX_NESTING: usize = 32;
const KEYWORDS: [&str; 5] = ["let", "repeat", "as", "either", "or"];

pub type Parsed<T> = Result<T, Mistake>;

#[derive(Default)]
pub struct Parser<'a> {
    pub source: &'a str,
    pub tokens: Vec<SpecToken<'a>>,
    pub position: usize,
    pub json: bool,
    pub names: Vec<Name>,
    /// For each name, those in its lower bound: they lengthen whatever it counts.
    pub floors: Vec<Vec<NameId>>,
    pub visible: Vec<NameId>,
    pub counts_around: Vec<NameId>,
    pub field_count: usize,
    pub depth: usize,
    /// The first slot of the block in hand.
    pub block_start: NameId,
    pub repeat: Option<OpenRepeat>,
    pub in_row: bool,
    /// Tighter upper bounds than the spec's own.
    pub caps: &'a [(String, i64)],
    pub bounds: Vec<(usize, String)>,
    pub doubts: Vec<Mistake>,
}

/// The innermost repeat that is being parsed.
pub struct OpenRepeat {
    pub first_slot: NameId,
    pub totals: Vec<Total>,
}

impl<'a> Parser<'a> {
    pub fn peek_at(&self, ahead: usize) -> SpecToken<'a> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> SpecToken<'a> {
        self.peek_at(0)
    }

    pub fn take(&mut self) -> SpecToken<'a> {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    pub fn unexpected(&self, wanted: &str, fix: &str) -> Mistake {
        Mistake::new(self.peek().at, format!("expected {wanted}, found {}", self.peek().describe()), fix)
    }

    pub fn expect(&mut self, text: &str, fix: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"), fix)) }
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.peek().text, "\n" | "}" | "")
    }

    pub fn skip_line_ends(&mut self) {
        while self.eat("\n") {}
    }

    pub fn nested<T>(&mut self, at: Position, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            let problem = format!("nesting goes past {MAX_NESTING} levels");
            return Err(Mistake::new(at, problem, "flatten it, or write a generator instead"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    pub fn new_field(&mut self, at: Position, slot: Option<NameId>, item: Item) -> Field {
        if let Item::Number { bounds, .. } | Item::List { bounds, .. } | Item::BinaryTree { bounds, .. } =
            &item
        {
            for (side, word, term) in [(0, "lower", &bounds.lo), (1, "upper", &bounds.hi)] {
                let place = match slot {
                    Some(slot) => format!("of {} (line {})", self.names[slot].text, at.line),
                    None => format!("(line {}, column {})", at.line, term.at.column),
                };
                self.bounds
                    .push((2 * self.field_count + side, format!("the {word} bound {} {place}", term.text)));
            }
        }
        self.field_count += 1;
        Field { id: self.field_count - 1, at, slot, item }
    }

    pub fn new_name(&mut self) -> Parsed<SpecToken<'a>> {
        let token = self.peek();
        if token.kind != SpecTokenKind::Word || KEYWORDS.contains(&token.text) {
            return Err(self.unexpected("a name", "use a word such as n"));
        }
        if let Some(slot) = self.look_up(token.text) {
            let line = self.names[slot].at.line;
            let problem = format!("the name {} is already used on line {line}", quoted(token.text));
            return Err(Mistake::new(token.at, problem, "choose another name"));
        }
        Ok(self.take())
    }

    pub fn look_up(&self, text: &str) -> Option<NameId> {
        self.visible.iter().copied().find(|&slot| self.names[slot].text == text)
    }

    pub fn bind_derived(&mut self, name: SpecToken, span: Interval) -> NameId {
        let slot = self.bind(name, span, Vec::new());
        self.names[slot].is_derived = true;
        slot
    }

    pub fn bind(&mut self, name: SpecToken, span: Interval, floor: Vec<NameId>) -> NameId {
        let text = name.text.to_owned();
        let counts_around = self.counts_around.clone();
        self.names.push(Name {
            text,
            at: name.at,
            span,
            step: 1,
            is_derived: false,
            length: None,
            condition: None,
            is_size: false,
            counts_around,
        });
        self.floors.push(floor);
        self.visible.push(self.names.len() - 1);
        self.names.len() - 1
    }
}
