//! Parses the items (`int`, `tree` and the rest), and refuses those that no input can satisfy.

use spelling::nearest;

use super::conditions::COMPARISONS;
use super::parser::{Parsed, Parser};
use super::tokens::{SpecToken, SpecTokenKind};
use crate::error::{Mistake, quoted};
use crate::expr::{Expr, Interval, Op};
use crate::grammar::{Bounds, Field, Item, ListKind, SpecStatement, Term, Total};

const STARTS: [&str; 5] = ["let", "repeat", "either", "row", "require"];
const FORMS: [(&str, &str); 14] = [
    ("int", "int(lo, hi), int(lo, hi, step=s) or int(lo, hi, total=t)"),
    ("real", "real(lo, hi, digits)"),
    ("ints", "ints(count, lo, hi)"),
    ("distinct", "distinct(count, lo, hi)"),
    ("sorted", "sorted(count, lo, hi)"),
    ("increasing", "increasing(count, lo, hi)"),
    ("permutation", "permutation(n) or permutation(n, from=0)"),
    ("string", "string(length, \"a-z\")"),
    ("text", "text(length, \"a-z \")"),
    ("binary_tree", "binary_tree(n, lo, hi)"),
    ("choice", "choice(\"ADD\", \"DEL\")"),
    ("grid", "grid(rows, columns, \".#\"), perhaps with once=\"SG\" at the end"),
    ("tree", "tree(n) or tree(n, from=0), perhaps with ordered at the end"),
    ("graph", "graph(n, m), then any of connected, directed, dag, multi, loops, ordered and from=0"),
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

    pub(super) fn field(&mut self, name: Option<SpecToken>) -> Parsed<Field> {
        let first = self.peek();
        let mut item = self.item()?;
        let slot = match (name, &mut item) {
            (None, _) => None,
            (Some(name), Item::Text { length, .. }) => {
                let slot = self.bind_derived(name, length.span);
                self.names[slot].length = Some(length.expr.clone());
                None
            }
            (Some(name), Item::Number { bounds, step, .. }) if first.text == "int" => {
                self.cap(name, bounds)?;
                let span = Interval { lo: bounds.lo.span.lo, hi: bounds.hi.span.hi };
                let slot = self.bind(name, span, bounds.lo.expr.slots());
                self.names[slot].step = *step;
                Some(slot)
            }
            (Some(name), _) => {
                let problem =
                    format!("only an int or a string can have a name, and this is {}(...)", first.text);
                return Err(Mistake::new(name.at, problem, format!("remove the name {}", quoted(name.text))));
            }
        };
        if let (Item::Number { total: Some(total), .. }, Some(open)) = (&item, &mut self.repeat) {
            open.totals.push(Total { slot, ..(**total).clone() });
        }
        if matches!(item, Item::Text { is_line: true, .. }) && (self.in_row || !self.at_line_end()) {
            let fix = "put it last on a line of its own, or use string(...) for one word";
            return Err(Mistake::new(first.at, "text(...) takes the rest of its line", fix));
        }
        Ok(self.new_field(first.at, slot, item))
    }

    fn cap(&self, name: SpecToken, Bounds { lo, hi }: &mut Bounds) -> Parsed<()> {
        for &(_, cap) in self.caps.iter().filter(|(capped, _)| capped == name.text) {
            let most = i128::from(cap);
            if most < lo.span.lo {
                let problem =
                    format!("{} cannot be at most {cap}, since its lower bound is {}", name.text, lo.text);
                return Err(Mistake::new(name.at, problem, "raise that bound"));
            }
            hi.expr = Expr::binary(Op::Min, hi.expr.clone(), Expr::Number(most));
            hi.span = Interval { lo: hi.span.lo.min(most), hi: hi.span.hi.min(most) };
            hi.text =
                hi.span.only().map_or_else(|| format!("min({}, {cap})", hi.text), |only| only.to_string());
        }
        Ok(())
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
            "increasing" => parser.list(ListKind::Increasing, form),
            "permutation" => {
                let count = parser.count()?;
                let from = if parser.eat(",") { parser.first_number(&count, form)? } else { 1 };
                let bounds = Bounds { lo: Term::number(from, count.at), hi: count.plus(from - 1) };
                Ok(Item::List { kind: ListKind::Permutation, bounds, count })
            }
            "binary_tree" => {
                let count = parser.count()?;
                parser.expect(",", form)?;
                Ok(Item::BinaryTree { count, bounds: parser.bounds(form, Self::term)? })
            }
            "string" | "text" => {
                let is_line = name.text == "text" && !parser.json;
                let (length, alphabet) = parser.text(form, is_line)?;
                Ok(Item::Text { length, alphabet, is_line })
            }
            "choice" => parser.choice(form),
            lines => {
                let problem =
                    format!("{lines}(...) makes whole lines, so it can have no name and follow no item");
                Err(Mistake::new(name.at, problem, "start a new line with it"))
            }
        })
    }

    /// A `grid`, `tree` or `graph`, if one comes next.
    pub(super) fn lines_item(&mut self) -> Parsed<Option<SpecStatement>> {
        let name = self.peek();
        if !matches!(name.text, "grid" | "tree" | "graph") || self.peek_at(1).text == ":" {
            return Ok(None);
        }
        if name.text == "grid" {
            return self.call(|parser, form| parser.grid(name.at, form)).map(Some);
        }
        let mut edges = self.call(|parser, form| parser.edges(name.text == "tree", form))?;
        let visible = self.visible.len();
        let around = self.repeat.take();
        edges.labels = self.fields()?;
        self.repeat = around;
        self.visible.truncate(visible);
        Ok(Some(SpecStatement::Edges(Box::new(edges))))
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

    fn no_item(&self, token: SpecToken) -> Mistake {
        let text = token.text;
        let items = FORMS.map(|(name, _)| name);
        let fix = match token.kind {
            _ if COMPARISONS.contains(&self.peek_at(1).text) => {
                "write 1 <= n <= 100 as n: int(1, 100), and a condition as require a < b".into()
            }
            SpecTokenKind::Word if self.peek_at(1).text == "=" => {
                format!("write {text}: int(...), or let {text} = int(...)")
            }
            SpecTokenKind::Word if self.look_up(text).is_some() => {
                format!("to print it, write int({text}, {text})")
            }
            SpecTokenKind::Word if STARTS.contains(&text) => "start a new line with it".into(),
            SpecTokenKind::Word => match nearest(text, items.into_iter().chain(STARTS)) {
                Some(meant) => format!("did you mean {meant}?"),
                None if self.peek_at(1).text != "(" => format!("to name a number, write {text}: int(1, 100)"),
                None => format!("the items are {}", items.join(", ")),
            },
            SpecTokenKind::Number => format!("for a fixed number, write int({text}, {text})"),
            SpecTokenKind::Quoted => "for a fixed word, write choice(\"WORD\")".into(),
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
        let mut total = None;
        while self.eat(",") {
            let next = self.peek();
            if next.text == "total" {
                total = Some(Box::new(self.total(&bounds, form)?));
                continue;
            }
            let looks_grouped =
                next.kind == SpecTokenKind::Number && next.text.len() == 3 && next.text.starts_with('0');
            let other =
                if looks_grouped { "a number has no commas" } else { "a list is ints(count, lo, hi)" };
            self.expect("step", &format!("{form}; {other}"))?;
            self.expect("=", form)?;
            let term = self.term()?;
            let Some(fixed @ 1..) = term.span.only() else {
                return Err(Mistake::new(
                    term.at,
                    "the step must be a fixed number, 1 or more",
                    "write step=2",
                ));
            };
            step = fixed as i64;
        }
        Ok(Item::Number { bounds, step, digits: 0, total })
    }

    fn total(&mut self, bounds: &Bounds, form: &str) -> Parsed<Total> {
        let keyword = self.take();
        self.expect("=", form)?;
        let limit = self.term()?;
        let refuse = |problem, fix| Err(Mistake::new(keyword.at, problem, fix));
        let Some(open) = &self.repeat else {
            return refuse("a total is a sum over passes", "use it on a line inside repeat t { ... }");
        };
        if limit.expr.slots().iter().any(|&slot| slot >= open.first_slot) {
            return refuse("this total changes from pass to pass", "use only names from before the repeat");
        }
        if bounds.lo.span.lo < 0 {
            return refuse("a number with a total cannot be negative", "raise its lower bound to 0");
        }
        let sum = self.bind_derived(SpecToken { text: "", ..keyword }, Interval::point(0));
        self.visible.pop();
        Ok(Total { limit, sum, slot: None, least: bounds.lo.span.lo as i64 })
    }

    fn real(&mut self, form: &str) -> Parsed<Item> {
        // The bounds are counted in units of the last digit, so the last argument is needed first.
        let mut depth = 1;
        let closing = self.tokens[self.position..].iter().position(|token| {
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            depth == 0 || matches!(token.kind, SpecTokenKind::LineEnd | SpecTokenKind::FileEnd)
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
        Ok(Item::Number { bounds, step: 1, digits, total: None })
    }

    fn list(&mut self, kind: ListKind, form: &str) -> Parsed<Item> {
        let count = self.count()?;
        self.expect(",", form)?;
        let bounds = self.bounds(form, Self::term)?;
        let available = bounds.hi.span.hi - bounds.lo.span.lo + 1;
        if matches!(kind, ListKind::Distinct | ListKind::Increasing) && count.span.lo > available {
            let wanted = &count.text;
            let lo = &bounds.lo.text;
            let hi = &bounds.hi.text;
            let problem =
                format!("cannot pick {wanted} distinct numbers from the {available} between {lo} and {hi}");
            return Err(Mistake::new(count.at, problem, "lower the count or widen the range"));
        }
        Ok(Item::List { kind, count, bounds })
    }
}
