//! Turns an edited input into one that fits the spec again, so that a shrinker can edit freely.
//!
//! Values are moved inside their bounds, and whatever is longer than its count now says is shortened.

mod graphs;
mod lists;

use std::collections::HashMap;
use std::ops::Range;
use std::slice::Iter;

use crate::expr::{Expr, Slot};
use crate::grammar::{Block, Bounds, Edges, Field, Item, Repeat, Spec, Statement, Term, on_step};
use crate::input::{Graph, Input, Value};

/// Lowers one size, and takes the same stretch out of everything that it counts.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// An index into `Input::sizes`.
    pub size: usize,
    /// Counted from 0.
    pub start: i64,
    pub length: i64,
    /// Take the numbers that this size bounds for positions, and keep them pointing at the same elements.
    pub renumber: bool,
}

impl Spec {
    /// `None` if nothing near `input` fits.
    pub fn fix(&self, input: &Input, cut: Option<Cut>) -> Option<Input> {
        let mut sizes = Vec::new();
        input.visit(&mut |value| sizes.extend(matches!(value, Value::Size(_)).then_some(value)));
        let mut fixer = Fixer {
            cut,
            old: vec![0; self.names.len()],
            new: vec![0; self.names.len()],
            origins: vec![std::ptr::null(); self.names.len()],
            wishes: HashMap::new(),
            lacks_edges: false,
        };
        if let Some(cut) = cut {
            let size = *sizes.get(cut.size)?;
            fixer.wishes.insert(size, size.number()?.saturating_sub(cut.length));
        }
        // Cutting vertices also loses edges, whose count stands earlier in the input: that takes a second walk.
        for _ in 0..2 {
            let mut fixed = Vec::new();
            fixer.block(&self.root, &input.0, &mut fixed)?;
            if !std::mem::take(&mut fixer.lacks_edges) {
                return Some(Input(fixed));
            }
        }
        None
    }
}

struct Fixer {
    cut: Option<Cut>,
    /// Each name's value before and after fixing.
    old: Vec<i64>,
    new: Vec<i64>,
    /// Where in the old input each name got its value. A name in a repeat has many such places.
    origins: Vec<*const Value>,
    wishes: HashMap<*const Value, i64>,
    lacks_edges: bool,
}

impl Fixer {
    fn block(&mut self, block: &Block, old: &[Value], new: &mut Vec<Value>) -> Option<()> {
        let mut old = old.iter();
        for statement in &block.statements {
            if let Statement::Line(fields) = statement {
                self.fields(fields, &mut old, new)?;
                continue;
            }
            new.push(match (statement, old.next()?) {
                (Statement::Let(field), value) => self.field(field, value)?,
                (Statement::Repeat(repeat), Value::Passes(passes)) => self.repeat(repeat, passes)?,
                (Statement::Edges(edges), Value::Graph(graph)) => self.edges(edges, graph)?,
                (Statement::Either(_, branches), Value::Branch(taken, values)) => {
                    let mut fixed = Vec::new();
                    self.block(&branches[*taken as usize], values, &mut fixed)?;
                    Value::Branch(*taken, fixed.into())
                }
                _ => return None,
            });
        }
        Some(())
    }

    fn fields(&mut self, fields: &[Field], old: &mut Iter<Value>, new: &mut Vec<Value>) -> Option<()> {
        fields.iter().try_for_each(|field| self.field(field, old.next()?).map(|value| new.push(value)))
    }

    /// The stretch to take out of `length` things so that `count` remain.
    fn surplus(&self, length: usize, count: &Term) -> Option<Range<usize>> {
        let kept = usize::try_from(count.expr.value(&self.new)?).ok()?;
        let extra = length.checked_sub(kept)?;
        // A list of 2 * n loses two elements for each one that is cut from n.
        let scaled =
            |cut: Cut| (cut.start as usize).saturating_mul((extra / cut.length.max(1) as usize).max(1));
        let start = self.cut.map_or(kept, scaled).min(kept);
        Some(start..start + extra)
    }

    fn repeat(&mut self, repeat: &Repeat, passes: &[Value]) -> Option<Value> {
        let width = repeat.body.width();
        let surplus = self.surplus(passes.len() / width, &repeat.count)?;
        let kept = passes.chunks(width).enumerate().filter(|(index, _)| !surplus.contains(index));
        let mut fixed = Vec::new();
        for (new_index, (old_index, pass)) in kept.enumerate() {
            if let Some(slot) = repeat.index {
                (self.old[slot], self.new[slot]) = (old_index as i64 + 1, new_index as i64 + 1);
            }
            self.block(&repeat.body, pass, &mut fixed)?;
        }
        Some(Value::Passes(fixed.into()))
    }

    fn edges(&mut self, edges: &Edges, graph: &Graph) -> Option<Value> {
        let before = usize::try_from(edges.vertices.expr.value(&self.old)?).ok()?;
        let lost = self.surplus(before, &edges.vertices)?;
        let vertices = before - lost.len();
        if edges.connected && vertices == 0 {
            return None;
        }
        let mut kept = graphs::without_vertices(&graph.ends, before, lost, edges.connected);
        match (self.surplus(kept.len(), &edges.count), &edges.count.expr) {
            (Some(surplus), _) => {
                graphs::drop_edges(&mut kept, surplus, edges.connected.then_some(vertices))?
            }
            (None, Expr::Name(slot)) => {
                self.wishes.insert(self.origins[*slot], kept.len() as i64);
                self.lacks_edges = true;
            }
            (None, _) => return None,
        }
        let mut fixed = Graph::default();
        for edge in kept {
            fixed.ends.push(edge.ends);
            let mut labels = graph.labels[edge.index * edges.labels.len()..].iter();
            self.fields(&edges.labels, &mut labels, &mut fixed.labels)?;
        }
        Some(Value::Graph(Box::new(fixed)))
    }

    fn field(&mut self, field: &Field, old: &Value) -> Option<Value> {
        match (&field.item, old) {
            (Item::Number { bounds, step, .. }, _) => self.number(field.slot, bounds, *step, old),
            (Item::Choice(words), _) => Some(Value::Number(old.number()?.clamp(0, words.len() as i64 - 1))),
            (Item::Text { length, alphabet }, Value::List(letters)) => {
                let letters = self.shortened(letters, length)?.into_iter();
                Some(Value::List(letters.map(|letter| letter.clamp(0, alphabet.last_index())).collect()))
            }
            (Item::List { kind, count, bounds }, Value::List(numbers)) => {
                let mut numbers = self.shortened(numbers, count)?;
                if !numbers.is_empty() {
                    let (lo, hi) = self.range(bounds)?;
                    lists::fix(&mut numbers, *kind, lo, hi, self.renumbering(bounds, lo, hi))?;
                }
                Some(Value::List(numbers.into()))
            }
            _ => None,
        }
    }

    fn shortened(&self, list: &[i64], count: &Term) -> Option<Vec<i64>> {
        let surplus = self.surplus(list.len(), count)?;
        Some([&list[..surplus.start], &list[surplus.end..]].concat())
    }

    fn number(&mut self, slot: Option<Slot>, bounds: &Bounds, step: i64, old: &Value) -> Option<Value> {
        let (lo, hi) = self.range(bounds)?;
        let wanted = match old {
            Value::Size(size) => self.wishes.get(&std::ptr::from_ref(old)).copied().unwrap_or(*size),
            _ => self.renumbering(bounds, lo, hi)(old.number()?),
        };
        let value = on_step(wanted.min(hi), lo, step);
        if let Some(slot) = slot {
            (self.old[slot], self.new[slot], self.origins[slot]) = (old.number()?, value, old);
        }
        Some(if matches!(old, Value::Size(_)) { Value::Size(value) } else { Value::Number(value) })
    }

    fn range(&self, bounds: &Bounds) -> Option<(i64, i64)> {
        let (lo, hi) = (bounds.lo.expr.value(&self.new)?, bounds.hi.expr.value(&self.new)?);
        (lo <= hi).then_some((lo, hi))
    }

    /// A number whose upper bound fell by the length of the cut is taken for a position.
    fn renumbering(&self, bounds: &Bounds, lo: i64, hi: i64) -> impl Fn(i64) -> i64 + use<> {
        let fell_by = bounds.hi.expr.value(&self.old).map(|before| before.saturating_sub(hi));
        let cut = self.cut.filter(|cut| cut.renumber && fell_by == Some(cut.length));
        move |position| match cut.map(|cut| (cut.start + i64::from(lo > 0), cut.length)) {
            Some((first_lost, length)) if position > first_lost => (position - length).max(first_lost),
            _ => position,
        }
    }
}
