//! Parses a spec's lines and blocks.

mod items;
mod parser;
mod terms;
mod tokens;

use crate::error::{Mistake, Position, SpecError};
use crate::expr::Span;
use crate::grammar::{Block, Layout, Repeat, Spec, Statement};
use crate::volume;
use parser::{Parsed, Parser};
use tokens::Kind;

impl Spec {
    /// A whole number as a spec would write it, such as `2e5`.
    pub fn number(text: &str) -> Option<i64> {
        let mut parser = Parser { source: text, tokens: tokens::split(text).ok()?, ..Parser::default() };
        let term = parser.term().ok()?;
        if parser.peek().kind == Kind::FileEnd { term.expr.value(&[]) } else { None }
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

impl Parser<'_> {
    fn file(&mut self) -> Parsed<Block> {
        let root = self.statements()?;
        if self.peek().kind != Kind::FileEnd {
            return Err(Mistake::new(self.peek().at, "this `}` closes no block", "remove it"));
        }
        if root.statements.iter().all(|statement| matches!(statement, Statement::Let(_))) {
            let fix = "describe each line of the input, as in n: int(1, 100)";
            return Err(Mistake::new(Position { line: 1, column: 1 }, "the spec describes no input", fix));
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

    fn either(&mut self, at: Position) -> Parsed<Statement> {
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
}
