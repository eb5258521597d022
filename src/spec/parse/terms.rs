//! Parses integer expressions, and refuses those that can overflow.

use spelling::nearest;

use super::parser::{Parsed, Parser};
use super::tokens::{SpecToken, SpecTokenKind, scaled_number};
use crate::error::{Mistake, quoted};
use crate::expr::{Expr, Op};
use crate::grammar::Term;

/// Expressions are walked recursively, and a long sum is as deep as it is long.
const MAX_TOKENS: usize = 256;

impl Parser<'_> {
    /// A term that says how many there are of something.
    pub(super) fn count(&mut self) -> Parsed<Term> {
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

    pub(super) fn term(&mut self) -> Parsed<Term> {
        let start = self.position;
        let expr = self.sum(start)?;
        self.finish_term(expr, start)
    }

    /// A bound of a `real`, in units of its last digit.
    pub(super) fn scaled_term(&mut self, digits: u32) -> Parsed<Term> {
        let start = self.position;
        let negative = self.eat("-");
        let expr = if self.peek().kind == SpecTokenKind::Number && self.peek_at(1).text == "," {
            let units = scaled_number(&self.take(), digits)?;
            Expr::Number(if negative { -units } else { units })
        } else {
            self.position = start;
            Expr::binary(Op::Multiply, self.sum(start)?, Expr::Number(10i128.pow(digits)))
        };
        let fix = "use fewer digits or a smaller bound: 18 digits in all always fit";
        self.finish_term(expr, start).map_err(|mistake| Mistake { fix: fix.into(), ..mistake })
    }

    pub(super) fn finish_term(&self, expr: Expr, start: usize) -> Parsed<Term> {
        let first = self.tokens[start];
        let last = self.tokens[self.position - 1];
        let text = self.source[first.offset..last.offset + last.text.len()].to_owned();
        let fits = |value: i128| i64::try_from(value).is_ok();
        match expr.span(&|slot| self.names[slot].span) {
            Some(span) if fits(span.lo) && fits(span.hi) => Ok(Term { expr, text, at: first.at, span }),
            _ if expr.slots().is_empty() => {
                let fix = "stay within 9e18; string(n, \"0-9\") makes longer numbers";
                Err(Mistake::new(first.at, format!("{} overflows 64 bits", quoted(&text)), fix))
            }
            _ => {
                let fix = "lower the bounds of its names, or cap it with min(..., 1e18)";
                Err(Mistake::new(first.at, format!("{} can overflow 64 bits", quoted(&text)), fix))
            }
        }
    }

    pub(super) fn sum(&mut self, start: usize) -> Parsed<Expr> {
        let mut sum = self.product(start)?;
        while let Some(op) = self.operator(&[("+", Op::Add), ("-", Op::Subtract)]) {
            sum = Expr::binary(op, sum, self.product(start)?);
        }
        Ok(sum)
    }

    fn product(&mut self, start: usize) -> Parsed<Expr> {
        let mut product = self.operand(start)?;
        while let Some(op) = self.operator(&[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)]) {
            let at = self.peek().at;
            let right = self.operand(start)?;
            let only_value = right.span(&|slot| self.names[slot].span).and_then(|span| span.only());
            if op != Op::Multiply && only_value == Some(0) {
                return Err(Mistake::new(at, "this divides by zero", "change the divisor"));
            }
            product = Expr::binary(op, product, right);
        }
        Ok(product)
    }

    fn operator(&mut self, options: &[(&str, Op)]) -> Option<Op> {
        options.iter().find(|(mark, _)| self.eat(mark)).map(|(_, op)| *op)
    }

    fn operand(&mut self, start: usize) -> Parsed<Expr> {
        let base = self.base(start)?;
        let at = self.peek().at;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(at, |parser| parser.operand(start))?;
        if exponent.span(&|slot| self.names[slot].span).is_some_and(|span| span.hi < 0) {
            return Err(Mistake::new(at, "this power is not a whole number", "use an exponent of 0 or more"));
        }
        Ok(Expr::binary(Op::Power, base, exponent))
    }

    fn base(&mut self, start: usize) -> Parsed<Expr> {
        let token = self.peek();
        if self.position - start > MAX_TOKENS {
            let problem = format!("this expression has more than {MAX_TOKENS} parts");
            return Err(Mistake::new(self.tokens[start].at, problem, "shorten it"));
        }
        if self.eat("-") {
            let negated = self.nested(token.at, |parser| parser.operand(start))?;
            return Ok(Expr::binary(Op::Subtract, Expr::Number(0), negated));
        }
        if self.eat("(") {
            let inner = self.nested(token.at, |parser| parser.sum(start))?;
            return self.expect(")", "close the bracket").map(|()| inner);
        }
        match token.kind {
            SpecTokenKind::Number => scaled_number(&self.take(), 0).map(Expr::Number),
            SpecTokenKind::Word if token.text == "len" && self.peek_at(1).text == "(" => self.length(),
            SpecTokenKind::Word if self.peek_at(1).text == "(" && self.is_call(token.text) => {
                self.nested(token.at, |parser| parser.min_or_max(start))
            }
            SpecTokenKind::Word => {
                self.take();
                let slot = self.look_up(token.text).ok_or_else(|| self.unknown_name(token))?;
                if self.names[slot].length.is_some() {
                    let problem = format!("{} is a string, not a number", quoted(token.text));
                    return Err(Mistake::new(token.at, problem, format!("write len({})", token.text)));
                }
                Ok(Expr::Name(slot))
            }
            _ => Err(self
                .unexpected("a number or a name", "write a whole number such as 100, or a name such as n")),
        }
    }

    fn length(&mut self) -> Parsed<Expr> {
        const FORM: &str = "name a string first, as in s: string(n, \"a-z\"), and then write len(s)";
        self.position += 2;
        let length = self.look_up(self.peek().text).and_then(|slot| self.names[slot].length.clone());
        let length = length.ok_or_else(|| self.unexpected("the name of a string", FORM))?;
        if length.parts() > 16 {
            let fix = "name it first, as in let n = int(1, 100)";
            return Err(Mistake::new(self.peek().at, "this string's length is too long an expression", fix));
        }
        self.take();
        self.expect(")", FORM).map(|()| length)
    }

    fn is_call(&self, word: &str) -> bool {
        matches!(word, "min" | "max") || self.look_up(word).is_none()
    }

    fn min_or_max(&mut self, start: usize) -> Parsed<Expr> {
        let function = self.take();
        let op = match function.text {
            "min" => Op::Min,
            "max" => Op::Max,
            other => {
                let problem = format!("{} cannot be called inside an expression", quoted(other));
                let fix = "only min, max and len can; name a random number first, as in let k = int(1, 5)";
                return Err(Mistake::new(function.at, problem, fix));
            }
        };
        let form = format!("write it as {}(a, b)", function.text);
        self.take();
        let mut result = self.sum(start)?;
        self.expect(",", &form)?;
        loop {
            result = Expr::binary(op, result, self.sum(start)?);
            if !self.eat(",") {
                return self.expect(")", &form).map(|()| result);
            }
        }
    }

    fn unknown_name(&self, token: SpecToken) -> Mistake {
        let name = token.text;
        let visible = self.visible.iter().map(|&slot| self.names[slot].text.as_str());
        let fix = if let Some(gone) = self.names.iter().find(|gone| gone.text == name) {
            format!(
                "the {name} of line {} exists only in its own block; define it before that block",
                gone.at.line
            )
        } else if let Some(meant) = nearest(name, visible) {
            format!("did you mean {meant}?")
        } else {
            format!(
                "define it earlier with {name}: int(1, 100), or with let {name} = int(1, 100) if the input does not show it"
            )
        };
        Mistake::new(token.at, format!("unknown name {}", quoted(name)), fix)
    }
}
