//! One walk through the spec that chooses every value.

use super::aim::Size;
use super::distribution::Distribution;
use super::generator::{Failure, Generator, Made, dead_end};
use super::graphs;
use crate::grammar::{Block, Edges, Field, Repeat, Statement, most_edges};
use crate::input::{Graph, Input, Value};
use crate::volume::number_width;

impl Generator<'_> {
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
        let passes = self.passes(count, |generator, index, made| {
            if let Some(slot) = repeat.index {
                generator.values[slot] = index;
            }
            generator.block(&repeat.body, made)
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
                let (mut tries, mut usual_distributions) = (1, None);
                while let Err(failure) = pass(self, index, &mut made) {
                    if tries == TRIES || self.work - work > 1 << 14 || matches!(*failure, Failure::TooBig(_))
                    {
                        return Err(failure);
                    }
                    let uniform = vec![Distribution::uniform(); self.distributions.len()];
                    usual_distributions
                        .get_or_insert_with(|| std::mem::replace(&mut self.distributions, uniform));
                    made.truncate(length);
                    (self.bytes, self.work, tries) = (bytes, self.work + 16, tries + 1);
                }
                if let Some(distributions) = usual_distributions {
                    self.distributions = distributions;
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
        let labels = self.passes(count, |generator, _, made| generator.fields(&edges.labels, made))?;
        Ok(Value::Graph(Box::new(Graph { ends, labels })))
    }
}
