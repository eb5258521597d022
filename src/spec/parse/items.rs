//! Parses the items (`int`, `tree` and the rest), and refuses those that no input can satisfy.

use spelling::nearest;

use super::parser::{Parsed, Parser};
use super::tokens::{Kind, Token, scaled_number};
use crate::alphabet::{Alphabet, unescape};
use crate::error::{Mistake, Position, quoted};
use crate::expr::{Expr, Op, Span};
use crate::grammar::{
    Block, Bounds, Edges, Field, Item, ListKind, Repeat, Statement, Term, Word, most_edges,
};

const FORMS: [(&str, &str); 11] = [
    ("int", "int(lo, hi) or int(lo, hi, step=s)"),
    ("real", "real(lo, hi, digits)"),
    ("ints", "ints(count, lo, hi)"),
    ("distinct", "distinct(count, lo, hi)"),
    ("sorted", "sorted(count, lo, hi)"),
    ("permutation", "permutation(n)"),
    ("string", "string(length, \"a-z\")"),
    ("choice", "choice(\"ADD\", \"DEL\")"),
    ("grid", "grid(rows, columns, \".#\")"),
    ("tree", "tree(n)"),
    ("graph", "graph(n, m) or graph(n, m, connected)"),
];

impl Parser<'_> {
    pub(super) fn fields(&mut self) -> Parsed<Vec<Field>> {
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

    pub(super) fn field(&mut self, name: Option<Token>) -> Parsed<Field> {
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

    /// An item that fits on a line beside others.
    pub(super) fn item(&mut self) -> Parsed<Item> {
        let name = self.peek();
        self.call(|parser, form| match name.text {
            "int" => parser.int(form),
            "real" => parser.real(form),
            "ints" => parser.list(ListKind::Any, form),
            "distinct" => parser.list(ListKind::Distinct, form),
            "sorted" => parser.list(ListKind::Sorted, form),
            "permutation" => {
                let count = parser.count()?;
                let one =
                    Term { expr: Expr::Number(1), text: "1".into(), at: count.at, span: Span::point(1) };
                Ok(Item::List {
                    kind: ListKind::Permutation,
                    bounds: Bounds { lo: one, hi: count.clone() },
                    count,
                })
            }
            "string" => parser.text(form),
            "choice" => parser.choice(form),
            lines => {
                let problem =
                    format!("{lines}(...) makes whole lines, so it can have no name and follow no item");
                Err(Mistake::new(name.at, problem, "start a new line with it"))
            }
        })
    }

    /// A `grid`, `tree` or `graph`, if one comes next.
    pub(super) fn lines_item(&mut self) -> Parsed<Option<Statement>> {
        let name = self.peek();
        if !matches!(name.text, "grid" | "tree" | "graph") || self.peek_at(1).text == ":" {
            return Ok(None);
        }
        if name.text == "grid" {
            return self.call(|parser, form| parser.grid(name.at, form)).map(Some);
        }
        let mut edges = self.call(|parser, form| parser.edges(name.text == "tree", form))?;
        let visible = self.visible.len();
        edges.labels = self.fields()?;
        self.visible.truncate(visible);
        Ok(Some(Statement::Edges(Box::new(edges))))
    }

    fn call<T>(&mut self, arguments: impl FnOnce(&mut Self, &str) -> Parsed<T>) -> Parsed<T> {
        let name = self.peek();
        let (_, form) =
            FORMS.iter().find(|(known, _)| *known == name.text).ok_or_else(|| self.no_item(name))?;
        let form = format!("write it as {form}");
        self.take();
        self.expect("(", &form)?;
        let parsed = arguments(self, &form)?;
        self.expect(")", &form).map(|()| parsed)
    }

    fn no_item(&self, token: Token) -> Mistake {
        let (text, items) = (token.text, FORMS.map(|(name, _)| name));
        let fix = match token.kind {
            Kind::Word if self.peek_at(1).text == "=" => {
                format!("write {text}: int(...), or let {text} = int(...)")
            }
            Kind::Word if self.look_up(text).is_some() => format!("to print it, write int({text}, {text})"),
            Kind::Word if matches!(text, "let" | "repeat" | "either") => "start a new line with it".into(),
            Kind::Word => match nearest(text, items.into_iter().chain(["let", "repeat", "either"])) {
                Some(meant) => format!("did you mean {meant}?"),
                None if self.peek_at(1).text != "(" => format!("to bind a name, write {text}: int(1, 100)"),
                None => format!("the items are {}", items.join(", ")),
            },
            Kind::Number => format!("for a fixed number, write int({text}, {text})"),
            Kind::Quoted => "for a fixed word, write choice(\"WORD\")".into(),
            _ if text == "," => "separate the items of a line with spaces alone".into(),
            _ if text == "/" => "start a comment with #".into(),
            _ => "write an item such as int(1, 100)".into(),
        };
        self.unexpected("an item", &fix)
    }

    fn bounds(&mut self, form: &str, mut term: impl FnMut(&mut Self) -> Parsed<Term>) -> Parsed<Bounds> {
        let lo = term(self)?;
        self.expect(",", form)?;
        let hi = term(self)?;
        if lo.span.lo > hi.span.hi {
            let problem = format!("the range from {} to {} is empty", lo.text, hi.text);
            return Err(Mistake::new(lo.at, problem, "put the lower bound first"));
        }
        Ok(Bounds { lo, hi })
    }

    fn int(&mut self, form: &str) -> Parsed<Item> {
        let bounds = self.bounds(form, Self::term)?;
        let mut step = 1;
        if self.eat(",") {
            let next = self.peek();
            let looks_grouped =
                next.kind == Kind::Number && next.text.len() == 3 && next.text.starts_with('0');
            let other =
                if looks_grouped { "a number has no commas" } else { "a list is ints(count, lo, hi)" };
            self.expect("step", &format!("{form}; {other}"))?;
            self.expect("=", form)?;
            let term = self.term()?;
            let refuse =
                || Mistake::new(term.at, "the step must be a fixed number, 1 or more", "write step=2");
            step = term.span.only().filter(|&step| step >= 1).ok_or_else(refuse)? as i64;
        }
        Ok(Item::Number { bounds, step, digits: 0 })
    }

    fn real(&mut self, form: &str) -> Parsed<Item> {
        // The bounds are counted in units of the last digit, so the last argument is needed first.
        let mut depth = 1;
        let closing = self.tokens[self.position..].iter().position(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 0 || matches!(token.kind, Kind::LineEnd | Kind::FileEnd)
        });
        let last = self.tokens[self.position + closing.unwrap_or(0) - 1];
        let digits = last.text.parse().ok().filter(|&digits| digits <= 18);
        let bounds = self.bounds(form, |parser| parser.scaled_term(digits.unwrap_or(0)));
        let Some(digits) = digits else {
            return Err(Mistake::new(last.at, "expected the number of digits, from 0 to 18", form));
        };
        let bounds = bounds?;
        self.expect(",", form)?;
        self.expect(last.text, form)?;
        Ok(Item::Number { bounds, step: 1, digits })
    }

    fn list(&mut self, kind: ListKind, form: &str) -> Parsed<Item> {
        let count = self.count()?;
        self.expect(",", form)?;
        let bounds = self.bounds(form, Self::term)?;
        let available = bounds.hi.span.hi - bounds.lo.span.lo + 1;
        if kind == ListKind::Distinct && count.span.lo > available {
            let (wanted, lo, hi) = (&count.text, &bounds.lo.text, &bounds.hi.text);
            let problem =
                format!("cannot pick {wanted} distinct numbers from the {available} between {lo} and {hi}");
            return Err(Mistake::new(count.at, problem, "lower the count or widen the range"));
        }
        Ok(Item::List { kind, count, bounds })
    }

    fn text(&mut self, form: &str) -> Parsed<Item> {
        let length = self.count()?;
        self.expect(",", form)?;
        let token = self.peek();
        if token.kind != Kind::Quoted {
            return Err(self.unexpected("the letters in quotes", form));
        }
        let fix = "list letters and ranges, as in \"a-z0-9\"; put a plain - first or last";
        let alphabet = Alphabet::parse(inside(self.take()))
            .map_err(|why| Mistake::new(token.at, why.to_string(), fix))?;
        if !self.json && alphabet.index_of(' ').is_some() {
            return Err(Mistake::new(
                token.at,
                "a word cannot hold a space",
                "make each word an item of its own",
            ));
        }
        Ok(Item::Text { length, alphabet })
    }

    fn choice(&mut self, form: &str) -> Parsed<Item> {
        let mut words = vec![self.word(form)?];
        while self.eat(",") {
            words.push(self.word(form)?);
        }
        Ok(Item::Choice(words))
    }

    fn word(&mut self, form: &str) -> Parsed<Word> {
        let sign = if self.peek_at(1).kind == Kind::Number && self.eat("-") { -1 } else { 1 };
        let token = self.peek();
        let text: String = match token.kind {
            Kind::Quoted => unescape(inside(token)).into_iter().map(|(letter, _)| letter).collect(),
            Kind::Number => (sign * scaled_number(&token, 0)?).to_string(),
            _ if matches!(token.text, "true" | "false" | "null") => token.text.into(),
            _ => return Err(self.unexpected("a word in quotes", form)),
        };
        if !self.json && (text.is_empty() || text.contains(|c: char| c == ' ' || c.is_control())) {
            let problem = format!("{} is not one word", quoted(&text));
            return Err(Mistake::new(token.at, problem, "make each word an item of its own"));
        }
        Ok(Word { text, is_bare: self.take().kind != Kind::Quoted })
    }

    fn grid(&mut self, at: Position, form: &str) -> Parsed<Statement> {
        let count = self.count()?;
        self.expect(",", form)?;
        let row = self.text(form)?;
        let body = Block { statements: vec![Statement::Line(vec![self.new_field(at, None, row)])] };
        Ok(Statement::Repeat(Box::new(Repeat { count, index: None, body })))
    }

    fn edges(&mut self, is_tree: bool, form: &str) -> Parsed<Edges> {
        let vertices = self.count()?;
        let (count, connected) = if is_tree {
            let expr = Expr::binary(Op::Subtract, vertices.expr.clone(), Expr::Number(1));
            let span = Span { lo: vertices.span.lo.max(0) - 1, hi: vertices.span.hi - 1 };
            (Term { expr, text: format!("{} - 1", vertices.text), at: vertices.at, span }, true)
        } else {
            self.expect(",", form)?;
            let count = self.count()?;
            let connected = self.eat(",");
            if connected {
                self.expect("connected", form)?;
            }
            (count, connected)
        };
        let (n, m) = (&vertices.text, &count.text);
        if connected && vertices.span.hi < 1 {
            return Err(Mistake::new(vertices.at, "there must be at least one vertex", "use 1 or more"));
        }
        if count.span.lo > most_edges(vertices.span.hi) {
            let problem = format!("{m} edges do not fit on {n} vertices without loops or double edges");
            return Err(Mistake::new(count.at, problem, "keep m within n * (n - 1) / 2"));
        }
        if connected && count.span.hi < vertices.span.lo - 1 {
            let problem = format!("{m} edges cannot connect {n} vertices");
            return Err(Mistake::new(count.at, problem, "make m at least n - 1"));
        }
        Ok(Edges { vertices, count, connected, is_tree, labels: Vec::new() })
    }
}

fn inside<'a>(quoted: Token<'a>) -> &'a str {
    &quoted.text[1..quoted.text.len() - 1]
}
