//! Parses a spec's lines and blocks, and keeps track of the names in scope.

mod items;
mod terms;
mod tokens;

use super::error::{Mistake, Place, SpecError, quoted};
use super::expr::{Slot, Span};
use super::grammar::{Block, Field, Item, Name, Repeat, Statement, Term};
use super::{Layout, Spec, volume};
use tokens::{Kind, Token};

const MAX_NESTING: usize = 32;
const KEYWORDS: [&str; 5] = ["let", "repeat", "as", "either", "or"];

type Parsed<T> = Result<T, Mistake>;

impl Spec {
    /// A whole number as a spec would write it, such as `2e5`.
    pub fn number(text: &str) -> Option<i64> {
        let mut parser = Parser { source: text, tokens: tokens::split(text).ok()?, ..Parser::default() };
        parser.term().ok().filter(|_| parser.peek().kind == Kind::FileEnd)?.expr.value(&[])
    }

    /// `file` names the spec in messages.
    pub fn parse(file: &str, source: &str, layout: Layout) -> Result<Self, SpecError> {
        // A lone CR ends a line too, or a comment would swallow the rest of the file.
        let source = &*source.replace("\r\n", "\n").replace('\r', "\n");
        let parse = || {
            let tokens = tokens::split(source)?;
            let mut parser = Parser { source, tokens, json: layout == Layout::Json, ..Parser::default() };
            let root = parser.file()?;
            let Parser { names, field_count, .. } = parser;
            let spec = Self { file: file.into(), source: source.into(), layout, root, names, field_count };
            volume::check(&spec, &[], false).map(|()| spec)
        };
        parse().map_err(|mistake| mistake.in_file(file, source))
    }
}

#[derive(Default)]
struct Parser<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    json: bool,
    names: Vec<Name>,
    /// For each name, those in its lower bound: they lengthen whatever it counts.
    floors: Vec<Vec<Slot>>,
    visible: Vec<Slot>,
    counts_around: Vec<Slot>,
    field_count: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    fn unexpected(&self, wanted: &str, fix: &str) -> Mistake {
        Mistake::new(self.peek().at, format!("expected {wanted}, found {}", self.peek().describe()), fix)
    }

    fn expect(&mut self, text: &str, fix: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"), fix)) }
    }

    fn at_line_end(&self) -> bool {
        matches!(self.peek().text, "\n" | "}" | "")
    }

    fn skip_line_ends(&mut self) {
        while self.eat("\n") {}
    }

    fn nested<T>(&mut self, at: Place, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_NESTING {
            let problem = format!("nesting goes past {MAX_NESTING} levels");
            return Err(Mistake::new(at, problem, "flatten it, or write a generator instead"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    fn file(&mut self) -> Parsed<Block> {
        let root = self.statements()?;
        if self.peek().kind != Kind::FileEnd {
            return Err(Mistake::new(self.peek().at, "this `}` closes no block", "remove it"));
        }
        if root.statements.iter().all(|statement| matches!(statement, Statement::Let(_))) {
            let fix = "describe each line of the input, as in n: int(1, 100)";
            return Err(Mistake::new(Place { line: 1, column: 1 }, "the spec describes no input", fix));
        }
        Ok(root)
    }

    fn statements(&mut self) -> Parsed<Block> {
        let mut block = Block::default();
        self.skip_line_ends();
        while !self.at_line_end() {
            block.statements.push(self.statement()?);
            if !self.at_line_end() {
                return Err(self.unexpected("the end of the line", "move this to a line of its own"));
            }
            self.skip_line_ends();
        }
        Ok(block)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let at = self.peek().at;
        if self.eat("let") {
            let name = self.new_name()?;
            self.expect("=", "write it as let n = int(1, 100)")?;
            Ok(Statement::Let(Box::new(self.field(Some(name))?)))
        } else if self.eat("repeat") {
            self.repeat()
        } else if self.eat("either") {
            self.either(at)
        } else if let Some(lines) = self.lines_item()? {
            Ok(lines)
        } else {
            Ok(Statement::Line(self.fields()?))
        }
    }

    fn repeat(&mut self) -> Parsed<Statement> {
        let count = self.count()?;
        let (visible, counts) = (self.visible.len(), self.counts_around.len());
        self.counts_around.extend(count.expr.slots());
        let mut index = None;
        if self.eat("as") {
            let name = self.new_name()?;
            let slot = self.bind(name, Span { lo: 1, hi: count.span.hi.max(1) }, Vec::new());
            self.names[slot].is_index = true;
            index = Some(slot);
        }
        let body = self.braces("write it as repeat n { ... }")?;
        self.visible.truncate(visible);
        self.counts_around.truncate(counts);
        Ok(Statement::Repeat(Box::new(Repeat { count, index, body })))
    }

    fn either(&mut self, at: Place) -> Parsed<Statement> {
        const FORM: &str = "write it as either { ... } or { ... }";
        let mut branches = vec![self.braces(FORM)?];
        loop {
            let after_brace = self.position;
            self.skip_line_ends();
            if !self.eat("or") {
                self.position = after_brace;
                break;
            }
            branches.push(self.braces(FORM)?);
        }
        if branches.len() == 1 {
            Err(self.unexpected("`or`", FORM))
        } else {
            Ok(Statement::Either(at, branches))
        }
    }

    fn braces(&mut self, form: &str) -> Parsed<Block> {
        self.skip_line_ends();
        let (at, visible) = (self.peek().at, self.visible.len());
        self.expect("{", form)?;
        let block = self.nested(at, Self::statements)?;
        self.visible.truncate(visible);
        if !self.eat("}") {
            return Err(Mistake::new(at, "this `{` is never closed", "add `}` after the block's last line"));
        }
        if block.statements.is_empty() {
            return Err(Mistake::new(at, "this block is empty", "describe its lines, or remove it"));
        }
        Ok(block)
    }

    fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.at_line_end() {
            let mut name = None;
            if self.peek_at(1).text == ":" {
                name = Some(self.new_name()?);
                self.take();
            }
            fields.push(self.field(name)?);
        }
        Ok(fields)
    }

    fn field(&mut self, name: Option<Token>) -> Parsed<Field> {
        let first = self.peek();
        let item = self.item()?;
        let slot = match (name, &item) {
            (None, _) => None,
            (Some(name), Item::Number { bounds, step, .. }) if first.text == "int" => {
                let span = Span { lo: bounds.lo.span.lo, hi: bounds.hi.span.hi };
                let slot = self.bind(name, span, bounds.lo.expr.slots());
                self.names[slot].step = *step;
                Some(slot)
            }
            (Some(name), _) => {
                let problem = format!("only an int(...) can have a name, and this is {}(...)", first.text);
                return Err(Mistake::new(name.at, problem, format!("remove the name {}", quoted(name.text))));
            }
        };
        Ok(self.new_field(first.at, slot, item))
    }

    fn new_field(&mut self, at: Place, slot: Option<Slot>, item: Item) -> Field {
        self.field_count += 1;
        Field { id: self.field_count - 1, at, slot, item }
    }

    fn new_name(&mut self) -> Parsed<Token<'a>> {
        let token = self.peek();
        if token.kind != Kind::Word || KEYWORDS.contains(&token.text) {
            return Err(self.unexpected("a name", "use a word such as n"));
        }
        if let Some(slot) = self.look_up(token.text) {
            let line = self.names[slot].at.line;
            let problem = format!("{} is already bound on line {line}", quoted(token.text));
            return Err(Mistake::new(token.at, problem, "choose another name"));
        }
        Ok(self.take())
    }

    fn look_up(&self, text: &str) -> Option<Slot> {
        self.visible.iter().copied().find(|&slot| self.names[slot].text == text)
    }

    fn bind(&mut self, name: Token, span: Span, floor: Vec<Slot>) -> Slot {
        let (text, counts_around) = (name.text.to_owned(), self.counts_around.clone());
        self.names.push(Name {
            text,
            at: name.at,
            span,
            step: 1,
            is_index: false,
            is_size: false,
            counts_around,
        });
        self.floors.push(floor);
        self.visible.push(self.names.len() - 1);
        self.names.len() - 1
    }

    /// A term that says how many there are of something.
    fn count(&mut self) -> Parsed<Term> {
        let count = self.term()?;
        if count.span.hi < 0 {
            return Err(Mistake::new(
                count.at,
                format!("the count {} is negative", count.text),
                "use 0 or more",
            ));
        }
        let mut slots = count.expr.slots();
        while let Some(slot) = slots.pop() {
            if !std::mem::replace(&mut self.names[slot].is_size, true) {
                slots.extend(&self.floors[slot]);
            }
        }
        Ok(count)
    }
}
