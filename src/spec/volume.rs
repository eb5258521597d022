//! How many bytes an input will take, estimated before any is made.

use crate::error::{Mistake, Position};
use crate::expr::Interval;
use crate::grammar::{Block, Field, Item, Repeat, Spec, SpecStatement, Term};

pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The bytes of a number between these bounds with its separator, at the most.
pub fn number_width(lo: i64, hi: i64) -> u64 {
    let width = |n: i64| u64::from(n.unsigned_abs().checked_ilog10().unwrap_or(0)) + 1 + u64::from(n < 0);
    width(lo).max(width(hi)) + 1
}

pub fn too_big(at: Position) -> Mistake {
    let problem = format!("this makes an input of more than {} MiB", MAX_INPUT_BYTES >> 20);
    Mistake::new(at, problem, "lower the count, or limit a size, as in --bounds t=1")
}

/// Refuses a spec whose every input is too big, given the `--set` values and whether sizes are at their largest.
pub fn check(spec: &Spec, pins: &[Option<i64>], largest: bool) -> Result<(), Mistake> {
    estimate(spec, pins, largest).map(drop)
}

fn estimate(spec: &Spec, pins: &[Option<i64>], largest: bool) -> Result<u64, Mistake> {
    let spans = spec.names.iter().map(|name| name.span).collect();
    Estimator { spec, pins, largest, spans, in_stretch: false }.block(&spec.root)
}

impl Spec {
    /// Returns `None` if the sizes cannot all be at their upper bounds, because of a `total` or the limit of an input.
    pub fn bytes_at_full_size(&self) -> Option<u64> {
        for statement in &self.root.statements {
            if matches!(statement, SpecStatement::Repeat(repeat) if !repeat.totals.is_empty()) {
                return None;
            }
        }
        estimate(self, &[], true).ok()
    }
}

struct Estimator<'a> {
    spec: &'a Spec,
    pins: &'a [Option<i64>],
    largest: bool,
    spans: Vec<Interval>,
    in_stretch: bool,
}

impl Estimator<'_> {
    fn span(&self, term: &Term) -> Interval {
        let narrowed = term.expr.span(&|slot| self.spans[slot]);
        narrowed.and_then(|span| span.overlap(term.span)).unwrap_or(term.span)
    }

    fn times(&self, count: &Term, bytes: u64) -> Result<u64, Mistake> {
        let total = (self.span(count).lo.max(0) as u64).saturating_mul(bytes.max(1));
        if total > MAX_INPUT_BYTES { Err(too_big(count.at)) } else { Ok(total) }
    }

    fn width(&self, lo: &Term, hi: &Term) -> u64 {
        let nearest_zero = |span: Interval| 0.clamp(span.lo, span.hi) as i64;
        number_width(nearest_zero(self.span(lo)), nearest_zero(self.span(hi)))
    }

    fn block(&mut self, block: &Block) -> Result<u64, Mistake> {
        let mut total = 0;
        for statement in &block.statements {
            let (at, bytes) = match statement {
                SpecStatement::Line(fields) => (fields[0].at, self.fields(fields)?),
                SpecStatement::Let(field) => (field.at, self.field(field).map(|_| 1)?),
                SpecStatement::Require(_) => continue,
                SpecStatement::Repeat(repeat) if self.span(&repeat.count).lo <= 0 => continue,
                SpecStatement::Repeat(repeat) => (repeat.count.at, self.repeat(repeat)?),
                SpecStatement::Either(at, branches) => {
                    let least = branches.iter().filter_map(|branch| self.block(branch).ok()).min();
                    (*at, least.ok_or_else(|| too_big(*at))?)
                }
                SpecStatement::Edges(edges) => {
                    let edge =
                        2 * self.width(&edges.vertices, &edges.vertices) + self.fields(&edges.labels)?;
                    (edges.count.at, self.times(&edges.count, edge)?)
                }
            };
            total += bytes;
            if total > MAX_INPUT_BYTES {
                return Err(too_big(at));
            }
        }
        Ok(total)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<u64, Mistake> {
        if !repeat.totals.is_empty() {
            // Only one pass need be at its largest.
            return self.block(&repeat.body);
        }
        let (Some(index), false) = (repeat.index, self.in_stretch) else {
            let pass = self.block(&repeat.body)?;
            return self.times(&repeat.count, pass);
        };
        // Passes may grow with their index, so the outermost such repeat is estimated in stretches.
        const STRETCHES: i128 = 16;
        let count = self.span(&repeat.count).lo;
        let mut total = 0u64;
        for stretch in 0..STRETCHES {
            let lo = count * stretch / STRETCHES + 1;
            let hi = count * (stretch + 1) / STRETCHES;
            if lo <= hi {
                self.spans[index] = Interval { lo, hi };
                self.in_stretch = true;
                let pass = self.block(&repeat.body);
                self.in_stretch = false;
                total = total.saturating_add(((hi - lo + 1) as u64).saturating_mul(pass?.max(1)));
            }
        }
        Ok(total.min(MAX_INPUT_BYTES + 1))
    }

    fn fields(&mut self, fields: &[Field]) -> Result<u64, Mistake> {
        fields.iter().map(|field| self.field(field)).sum()
    }

    fn field(&mut self, field: &Field) -> Result<u64, Mistake> {
        match &field.item {
            Item::Number { bounds, .. } => {
                if let Some(slot) = field.slot {
                    let lo = self.span(&bounds.lo);
                    let hi = self.span(&bounds.hi);
                    self.spans[slot] = match self.pins.get(slot) {
                        Some(&Some(value)) => Interval::point(value),
                        _ if self.largest && self.spec.names[slot].is_size => hi,
                        _ => Interval { lo: lo.lo.min(hi.hi), hi: hi.hi },
                    };
                }
                Ok(self.width(&bounds.lo, &bounds.hi))
            }
            Item::List { count, bounds, .. } | Item::BinaryTree { count, bounds } => {
                self.times(count, self.width(&bounds.lo, &bounds.hi))
            }
            Item::Text { length, alphabet, .. } => {
                Ok(self.times(length, alphabet.widest_letter() as u64)? + 1)
            }
            Item::Choice(words) => Ok(words.iter().map(|word| word.text.len() as u64 + 1).min().unwrap_or(1)),
        }
    }
}
