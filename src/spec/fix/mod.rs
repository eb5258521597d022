//! Turns an edited input into one that fits the spec again, so that a shrinker can edit freely.
//!
//! Values are moved inside their bounds, and whatever is longer than its count now says is shortened.

mod graphs;
mod lists;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::slice::Iter;

use crate::binary_tree::without_nodes;
use crate::expr::Expr;
use crate::grammar::{Block, Bounds, Edges, Field, Item, Repeat, Spec, SpecStatement, Term, Total, on_step};
use crate::input::{Graph, Input, Value, first_unsorted, grid_cells};
use crate::write::pass_text;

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
    /// Returns `None` if nothing near `input` fits.
    pub fn fix(&self, input: &Input, cut: Option<Cut>) -> Option<Input> {
        let mut sizes = Vec::new();
        input.visit(&mut |value| sizes.extend(matches!(value, Value::Size(_)).then_some(value)));
        let mut fixer = Fixer::new(self, cut);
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

    /// Those of `bounds` that some value of a valid input is at.
    pub fn bounds_reached(&self, input: &Input) -> Vec<&str> {
        let mut fixer = Fixer::new(self, None);
        fixer.block(&self.root, &input.0, &mut Vec::new());
        self.bounds
            .iter()
            .filter(|(place, _)| fixer.reached[*place])
            .map(|(_, words)| words.as_str())
            .collect()
    }
}

struct Fixer<'a> {
    spec: &'a Spec,
    cut: Option<Cut>,
    /// Each name's value before and after fixing.
    old: Vec<i64>,
    new: Vec<i64>,
    /// Where in the old input each name got its value. A name in a repeat has many such places.
    origins: Vec<*const Value>,
    wishes: HashMap<*const Value, i64>,
    lacks_edges: bool,
    /// For each field, whether a value was at its lower bound, and at its upper.
    reached: Vec<bool>,
}

impl<'a> Fixer<'a> {
    fn new(spec: &'a Spec, cut: Option<Cut>) -> Self {
        Self {
            spec,
            cut,
            old: vec![0; spec.names.len()],
            new: vec![0; spec.names.len()],
            origins: vec![std::ptr::null(); spec.names.len()],
            wishes: HashMap::new(),
            lacks_edges: false,
            reached: vec![false; 2 * spec.field_count],
        }
    }

    fn block(&mut self, block: &Block, old: &[Value], new: &mut Vec<Value>) -> Option<()> {
        let mut old = old.iter();
        for statement in &block.statements {
            if let SpecStatement::Line(fields) = statement {
                self.fields(fields, &mut old, new)?;
                continue;
            }
            new.push(match (statement, old.next()?) {
                (SpecStatement::Let(field), value) => self.field(field, value)?,
                (SpecStatement::Repeat(repeat), Value::Passes(passes)) => self.repeat(repeat, passes)?,
                (SpecStatement::Edges(edges), Value::Graph(graph)) => self.edges(edges, graph)?,
                (SpecStatement::Require(condition), value) if condition.expr.value(&self.new)? == 1 => {
                    value.clone()
                }
                (SpecStatement::Either(_, branches), Value::Branch(taken, values)) => {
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
        for field in fields {
            new.push(self.field(field, old.next()?)?);
        }
        Some(())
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
        let mut seen = HashSet::new();
        repeat.totals.iter().for_each(|total| self.new[total.sum] = 0);
        for (new_index, (old_index, pass)) in kept.enumerate() {
            if let Some(slot) = repeat.index {
                self.old[slot] = old_index as i64 + 1;
                self.new[slot] = new_index as i64 + 1;
            }
            self.block(&repeat.body, pass, &mut fixed)?;
            if repeat.is_distinct
                && !seen.insert(pass_text(self.spec.layout, repeat, &fixed[new_index * width..]))
            {
                return None;
            }
        }
        if repeat.is_sorted && first_unsorted(&fixed, width).is_some() {
            return None;
        }
        for &(_, letter) in &repeat.once {
            grid_cells(&mut fixed).filter(|cell| **cell == letter).skip(1).for_each(|cell| *cell = 0);
        }
        for &(_, letter) in &repeat.once {
            if !grid_cells(&mut fixed).any(|cell| *cell == letter) {
                *grid_cells(&mut fixed).find(|cell| **cell < repeat.once[0].1)? = letter;
            }
        }
        Some(Value::Passes(fixed.into()))
    }

    fn edges(&mut self, edges: &Edges, graph: &Graph) -> Option<Value> {
        let before = usize::try_from(edges.vertices.expr.value(&self.old)?).ok()?;
        let lost = self.surplus(before, &edges.vertices)?;
        let vertices = before - lost.len();
        if edges.kind.connected && vertices == 0 {
            return None;
        }
        let mut kept = graphs::without_vertices(&graph.ends, before, lost, edges.kind.connected);
        match (self.surplus(kept.len(), &edges.count), &edges.count.expr) {
            (Some(surplus), _) => {
                graphs::drop_edges(&mut kept, surplus, edges.kind.connected.then_some(vertices))?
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
            (Item::Number { bounds, step, total, .. }, _) => {
                self.number(field, bounds, *step, total.as_deref(), old)
            }
            (Item::BinaryTree { count, bounds }, Value::Graph(tree)) => {
                let mut tree = without_nodes(tree, self.surplus(tree.ends.len(), count)?);
                for value in &mut tree.labels {
                    *value = self.number(field, bounds, 1, None, value)?;
                }
                Some(Value::Graph(Box::new(tree)))
            }
            (Item::Choice(words), _) => Some(Value::Number(old.number()?.clamp(0, words.len() as i64 - 1))),
            (Item::Text { length, alphabet, is_line }, Value::List(letters)) => {
                let mut letters = self.shortened(letters, length)?;
                let last = alphabet.last_index() + alphabet.reserved;
                letters.iter_mut().for_each(|letter| *letter = (*letter).clamp(0, last));
                if *is_line {
                    alphabet.fill_ends(&mut letters);
                }
                Some(Value::List(letters.into()))
            }
            (Item::List { kind, count, bounds }, Value::List(numbers)) => {
                let mut numbers = self.shortened(numbers, count)?;
                if !numbers.is_empty() {
                    let (lo, hi) = self.range(bounds)?;
                    lists::fix(&mut numbers, *kind, lo, hi, self.renumbering(bounds, lo, hi))?;
                    self.reached[2 * field.id] |= numbers.contains(&lo);
                    self.reached[2 * field.id + 1] |= numbers.contains(&hi);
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

    fn number(
        &mut self,
        field: &Field,
        bounds: &Bounds,
        step: i64,
        total: Option<&Total>,
        old: &Value,
    ) -> Option<Value> {
        let (lo, hi) = self.range(bounds)?;
        let wanted = match old {
            Value::Size(size) => self.wishes.get(&std::ptr::from_ref(old)).copied().unwrap_or(*size),
            _ => self.renumbering(bounds, lo, hi)(old.number()?),
        };
        let mut most = hi;
        if let Some(total) = total {
            most = most.min(total.limit.expr.value(&self.new)?.saturating_sub(self.new[total.sum]));
            if most < lo {
                return None;
            }
        }
        let mut value = on_step(wanted.min(most), lo, step);
        if let Some(slot) = field.slot
            && let Some(condition) = &self.spec.names[slot].condition
        {
            value = on_step(condition.satisfy(&self.new, slot, value, (lo, most))?, lo, step);
        }
        if let Some(total) = total {
            self.new[total.sum] += value;
        }
        self.reached[2 * field.id] |= value == lo;
        self.reached[2 * field.id + 1] |= value == on_step(hi, lo, step);
        if let Some(slot) = field.slot {
            self.old[slot] = old.number()?;
            self.new[slot] = value;
            self.origins[slot] = old;
        }
        Some(if matches!(old, Value::Size(_)) { Value::Size(value) } else { Value::Number(value) })
    }

    fn range(&self, bounds: &Bounds) -> Option<(i64, i64)> {
        let lo = bounds.lo.expr.value(&self.new)?;
        let hi = bounds.hi.expr.value(&self.new)?;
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
