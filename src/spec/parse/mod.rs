//! Parses a spec's lines and blocks.

mod conditions;
mod doubts;
mod given;
mod graphs;
mod items;
mod parser;
mod terms;
mod tokens;
mod words;

use crate::error::{Mistake, Position, SpecError};
use crate::expr::Interval;
use crate::grammar::{Block, InputLayout, Item, Repeat, Spec, SpecStatement};
use crate::volume;
pub use given::GivenBound;
use parser::{OpenRepeat, Parsed, Parser};
use tokens::SpecTokenKind;

impl Spec {
    /// A whole number as a spec would write it, such as `2e5`.
    pub fn number(text: &str) -> Option<i64> {
        let mut parser = Parser { source: text, tokens: tokens::split(text).ok()?, ..Parser::default() };
        let term = parser.term().ok()?;
        if parser.peek().kind == SpecTokenKind::FileEnd { term.expr.value(&[]) } else { None }
    }

    /// `file` names the spec in messages.
    pub fn parse(file: &str, source: &str, layout: InputLayout) -> Result<Self, SpecError> {
        Self::parse_within(file, source, layout, &[])
    }

    /// With tighter upper bounds for some of its names.
    pub fn parse_within(
        file: &str,
        source: &str,
        layout: InputLayout,
        caps: &[(String, i64)],
    ) -> Result<Self, SpecError> {
        // A lone CR ends a line too, or a comment would swallow the rest of the file.
        let source = &*source.replace("\r\n", "\n").replace('\r', "\n");
        Self::parse_source(file, source, layout, caps).map_err(|mistake| mistake.in_file(file, source))
    }

    fn parse_source(file: &str, source: &str, layout: InputLayout, caps: &[(String, i64)]) -> Parsed<Self> {
        let tokens = tokens::split(source)?;
        let doubts = Vec::from_iter(doubts::grouped_digits(&tokens));
        let json = layout == InputLayout::Json;
        let mut parser = Parser { source, tokens, json, caps, doubts, ..Parser::default() };
        let root = parser.file()?;
        let Parser { names, field_count, bounds, doubts, .. } = parser;
        let spec = Self {
            file: file.into(),
            source: source.into(),
            layout,
            root,
            names,
            field_count,
            bounds,
            doubts,
        };
        volume::check(&spec, &[], false)?;
        Ok(spec)
    }

    /// A line for each thing that is legal, but probably not what was meant.
    pub fn doubts(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for Mistake { at, problem, fix } in &self.doubts {
            lines.push(format!("{}:{}:{}: {problem}; {fix}", self.file, at.line, at.column));
        }
        lines
    }
}

impl Parser<'_> {
    fn file(&mut self) -> Parsed<Block> {
        let root = self.statements()?;
        if self.peek().kind != SpecTokenKind::FileEnd {
            return Err(Mistake::new(self.peek().at, "this `}` has no `{` before it", "remove it"));
        }
        if !root.statements.iter().any(SpecStatement::is_printed) {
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

    fn statement(&mut self) -> Parsed<SpecStatement> {
        let at = self.peek().at;
        // Only some words are reserved: `row: int(1, 9)` binds a name.
        let first = self.peek().text;
        let second = self.peek_at(1).text;
        if matches!(first, "distinct" | "sorted" | "increasing") && matches!(second, "repeat" | "row") {
            self.take();
            self.repeat_of_kind(first, at)
        } else if first == "repeat" || (first == "row" && second != ":") {
            Ok(SpecStatement::Repeat(Box::new(self.repeat()?)))
        } else if second != ":" && self.eat("require") {
            self.require()
        } else if self.eat("let") {
            let name = self.new_name()?;
            self.expect("=", "write it as let n = int(1, 100)")?;
            Ok(SpecStatement::Let(Box::new(self.field(Some(name))?)))
        } else if self.eat("either") {
            self.either(at)
        } else if let Some(lines) = self.lines_item()? {
            Ok(lines)
        } else {
            Ok(SpecStatement::Line(self.fields()?))
        }
    }

    /// `kind` is the word before the repeat: `distinct`, `sorted` or `increasing`.
    fn repeat_of_kind(&mut self, kind: &str, at: Position) -> Parsed<SpecStatement> {
        let repeat =
            Repeat { is_distinct: kind != "sorted", is_sorted: kind != "distinct", ..self.repeat()? };
        let starts_with_int = matches!(&repeat.body.statements[0], SpecStatement::Line(fields)
            if matches!(fields[0].item, Item::Number { digits: 0, .. }));
        if repeat.is_sorted && !starts_with_int {
            let problem = format!("`{kind}` orders a block by its first item, which must be an int");
            return Err(Mistake::new(
                at,
                problem,
                format!("start the block with int(lo, hi), or remove `{kind}`"),
            ));
        }
        if repeat.is_sorted && repeat.index.is_some() {
            let problem = "sorting moves the passes, so their position cannot have a name";
            return Err(Mistake::new(at, problem, "remove `as` and the name after it"));
        }
        Ok(SpecStatement::Repeat(Box::new(repeat)))
    }

    fn repeat(&mut self) -> Parsed<Repeat> {
        let keyword = self.take().text;
        let in_row = self.in_row || keyword == "row";
        let was_in_row = self.in_row;
        let outer = self.repeat.replace(OpenRepeat { first_slot: self.names.len(), totals: Vec::new() });
        let count = self.count()?;
        let visible = self.visible.len();
        let counts = self.counts_around.len();
        self.counts_around.extend(count.expr.slots());
        let mut index = None;
        if self.eat("as") {
            let name = self.new_name()?;
            index = Some(self.bind_derived(name, Interval { lo: 1, hi: count.span.hi.max(1) }));
        }
        self.in_row = in_row;
        let body = self.braces(&format!("write it as {keyword} n {{ ... }}"))?;
        self.in_row = was_in_row;
        let totals = std::mem::replace(&mut self.repeat, outer).map_or(Vec::new(), |open| open.totals);
        self.visible.truncate(visible);
        self.counts_around.truncate(counts);
        Ok(Repeat { index, totals, ..Repeat::new(count, body, in_row) })
    }

    fn either(&mut self, at: Position) -> Parsed<SpecStatement> {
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
            Ok(SpecStatement::Either(at, branches))
        }
    }

    fn braces(&mut self, form: &str) -> Parsed<Block> {
        self.skip_line_ends();
        let at = self.peek().at;
        let visible = self.visible.len();
        self.expect("{", form)?;
        let outer_start = std::mem::replace(&mut self.block_start, self.names.len());
        let block = self.nested(at, Self::statements)?;
        self.block_start = outer_start;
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
