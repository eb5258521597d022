//! One walk through the spec that chooses every value.

mod fields;

use super::taste::{Region, Taste};
use super::{Aim, Size, graphs};
use crate::error::{Mistake, Place};
use crate::expr::{Expr, Slot};
use crate::grammar::{Block, Bounds, Edges, Field, Repeat, Statement, Term, most_edges};
use crate::input::{Graph, Value};
use crate::volume::number_width;
use crate::{Input, Random, Spec};

pub enum Setback {
    TooBig(Place),
    /// Earlier choices leave no valid one here. Another value for one name may be known to help.
    DeadEnd(Mistake, Option<(Slot, i64)>),
}

type Made<T> = Result<T, Box<Setback>>;

pub struct Attempt<'a> {
    spec: &'a Spec,
    aim: &'a Aim,
    random: &'a mut Random,
    values: Vec<i64>,
    tastes: Vec<Taste>,
    /// A few values from earlier fields, so that a query can hit an element of a list.
    echoes: [i64; 4],
    /// The start of the longest list or string so far.
    quotable: Vec<i64>,
    /// Strings keep to so many letters of their alphabets.
    letters: i64,
    /// How often the block in hand is made.
    passes: i64,
    in_repeat: bool,
    bytes: u64,
    /// Like `bytes`, but with the passes that were thrown away.
    pub work: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(spec: &'a Spec, aim: &'a Aim, random: &'a mut Random) -> Self {
        let mut tastes = vec![Taste::uniform(); spec.field_count];
        let mut letters = i64::MAX;
        if aim.size != Size::Largest {
            letters = random.pick(&[2, 2, 3, 4, i64::MAX, i64::MAX, i64::MAX, i64::MAX]);
            // Overflows and ties often need all the fields to be large, or small, together.
            let shared = random.one_in(2).then(|| Region::pick(random, aim.reach));
            let is_patterned = !random.one_in(3);
            tastes.fill_with(|| {
                let region = shared.unwrap_or_else(|| Region::pick(random, aim.reach));
                if is_patterned { Taste::pick(random, region) } else { Taste::plain(region) }
            });
        }
        let values = vec![0; spec.names.len()];
        Self {
            spec,
            aim,
            random,
            values,
            tastes,
            echoes: [0; 4],
            quotable: Vec::new(),
            letters,
            passes: 1,
            in_repeat: false,
            bytes: 0,
            work: 0,
        }
    }

    pub fn input(&mut self) -> Made<Input> {
        let mut made = Vec::new();
        self.block(&self.spec.root, &mut made).map(|()| Input(made))
    }

    fn block(&mut self, block: &Block, made: &mut Vec<Value>) -> Made<()> {
        for statement in &block.statements {
            match statement {
                Statement::Line(fields) => self.fields(fields, made)?,
                Statement::Let(field) => made.push(self.field(field)?),
                Statement::Repeat(repeat) => made.push(self.repeat(repeat)?),
                Statement::Edges(edges) => made.push(self.edges(edges)?),
                Statement::Either(_, branches) => {
                    let (taken, mut inner) = (self.random.below(branches.len()), Vec::new());
                    self.block(&branches[taken], &mut inner)?;
                    made.push(Value::Branch(taken as u32, inner.into()));
                }
            }
        }
        Ok(())
    }

    fn fields(&mut self, fields: &[Field], made: &mut Vec<Value>) -> Made<()> {
        fields.iter().try_for_each(|field| self.field(field).map(|value| made.push(value)))
    }

    fn repeat(&mut self, repeat: &Repeat) -> Made<Value> {
        // A byte a pass refuses a hopeless count at once; the passes then pay for themselves.
        let count = self.count(&repeat.count, 1)?;
        self.bytes -= count as u64;
        let passes = self.passes(count, |attempt, index, made| {
            if let Some(slot) = repeat.index {
                attempt.values[slot] = index;
            }
            attempt.block(&repeat.body, made)
        });
        Ok(Value::Passes(passes?.into()))
    }

    /// A pass that meets a dead end is made again on its own: among thousands, some are bound to.
    fn passes(
        &mut self,
        count: i64,
        mut pass: impl FnMut(&mut Self, i64, &mut Vec<Value>) -> Made<()>,
    ) -> Made<Vec<Value>> {
        const TRIES: u32 = 64;
        let outer = (self.passes, self.in_repeat);
        (self.passes, self.in_repeat) = (self.passes.saturating_mul(count.max(1)), true);
        let mut made = Vec::new();
        let mut all = || {
            for index in 1..=count {
                let (length, bytes, work) = (made.len(), self.bytes, self.work);
                let (mut tries, mut usual_tastes) = (1, None);
                while let Err(setback) = pass(self, index, &mut made) {
                    if tries == TRIES || self.work - work > 1 << 14 || matches!(*setback, Setback::TooBig(_))
                    {
                        return Err(setback);
                    }
                    let uniform = vec![Taste::uniform(); self.tastes.len()];
                    usual_tastes.get_or_insert_with(|| std::mem::replace(&mut self.tastes, uniform));
                    made.truncate(length);
                    (self.bytes, self.work, tries) = (bytes, self.work + 16, tries + 1);
                }
                if let Some(tastes) = usual_tastes {
                    self.tastes = tastes;
                }
            }
            Ok(())
        };
        let result = all();
        (self.passes, self.in_repeat) = outer;
        result.map(|()| made)
    }

    fn edges(&mut self, edges: &Edges) -> Made<Value> {
        let vertices = self.value(&edges.vertices)?;
        let wanted = self.value(&edges.count)?;
        let least = if edges.connected { vertices.saturating_sub(1).max(0) } else { 0 };
        let most = most_edges(vertices.into()).min(i64::MAX.into()) as i64;
        if vertices < i64::from(edges.connected) || !(least..=most).contains(&wanted) {
            let kind = if edges.connected { "connected graph" } else { "graph" };
            let problem =
                format!("no {kind} has {vertices} vertices and {wanted} edges without loops or doubles");
            let fix = "keep m within n * (n - 1) / 2 and, to connect them all, at n - 1 or more";
            return Err(dead_end(&edges.count, problem, fix, Some(wanted.clamp(least, most))));
        }
        let count = self.count(&edges.count, 2 * number_width(1, vertices))?;
        let plain = self.aim.size == Size::Largest;
        let ends = graphs::edges(self.random, vertices, count as usize, edges.connected, plain);
        let labels = self.passes(count, |attempt, _, made| attempt.fields(&edges.labels, made))?;
        Ok(Value::Graph(Box::new(Graph { ends, labels })))
    }

    fn value(&self, term: &Term) -> Made<i64> {
        let divides_by_zero =
            || dead_end(term, format!("{} divides by zero", term.text), "change the divisor", None);
        term.expr.value(&self.values).ok_or_else(divides_by_zero)
    }

    fn range(&self, bounds: &Bounds) -> Made<(i64, i64)> {
        let (lo, hi) = (self.value(&bounds.lo)?, self.value(&bounds.hi)?);
        if lo > hi {
            let problem = format!("the range from {lo} to {hi} is empty");
            return Err(dead_end(&bounds.lo, problem, "change the bounds of the names in it", None));
        }
        Ok((lo, hi))
    }

    /// Pays for that many things before any is made.
    fn count(&mut self, term: &Term, bytes_each: u64) -> Made<i64> {
        let count = self.value(term)?;
        if count < 0 {
            return Err(dead_end(term, format!("the count is {count}"), "keep it at 0 or more", None));
        }
        self.spend((count as u64).saturating_mul(bytes_each).max(1), term.at).map(|()| count)
    }

    fn spend(&mut self, bytes: u64, at: Place) -> Made<()> {
        if bytes > self.aim.budget - self.bytes {
            return Err(Box::new(Setback::TooBig(at)));
        }
        self.bytes += bytes;
        self.work += bytes;
        Ok(())
    }
}

fn dead_end(term: &Term, problem: String, fix: &str, better: Option<i64>) -> Box<Setback> {
    let wish = match term.expr {
        Expr::Name(slot) => better.map(|value| (slot, value)),
        _ => None,
    };
    Box::new(Setback::DeadEnd(Mistake::new(term.at, problem, fix), wish))
}
