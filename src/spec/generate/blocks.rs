//! One walk through the spec that chooses every value.

use std::collections::HashSet;

use super::aim::Size;
use super::distribution::Distribution;
use super::generator::{DeadEnd, Generator, Made, dead_end};
use super::graphs::{self, GraphStyle};
use crate::grammar::{Block, Edges, Field, Item, Repeat, SpecStatement};
use crate::input::{Graph, Input, Value, first_number, grid_cells};
use crate::volume::number_width;
use crate::write::{InputWriter, pass_text};

/// How often one pass is tried.
const TRIES: u64 = 64;

type Pass<'a> = dyn FnMut(&mut Generator, i64, &mut Vec<Value>) -> Made<()> + 'a;

impl Generator<'_> {
    pub fn input(&mut self) -> Made<Input> {
        let mut made = Vec::new();
        self.block(&self.spec.root, &mut made).map(|()| Input(made))
    }

    fn block(&mut self, block: &Block, made: &mut Vec<Value>) -> Made<()> {
        for statement in &block.statements {
            match statement {
                SpecStatement::Line(fields) => self.fields(fields, made)?,
                SpecStatement::Let(field) => made.push(self.field(field)?),
                SpecStatement::Repeat(repeat) => made.push(self.repeat(repeat)?),
                SpecStatement::Edges(edges) => made.push(self.edges(edges)?),
                SpecStatement::Require(condition) => {
                    if self.value(condition)? == 0 {
                        let problem = format!("no values were found for which {} holds", condition.text);
                        return Err(dead_end(
                            condition,
                            problem,
                            "narrow the bounds of its names, so that it holds more often",
                            None,
                        ));
                    }
                    made.push(Value::Written("".into()));
                }
                SpecStatement::Either(_, branches) => {
                    let taken = self.branch(branches.len());
                    let mut inner = Vec::new();
                    self.block(&branches[taken], &mut inner)?;
                    made.push(Value::Branch(taken as u32, inner.into()));
                }
            }
        }
        Ok(())
    }

    fn branch(&mut self, count: usize) -> usize {
        match self.aim.size {
            Size::Hard(choices) if !self.is_retry && self.passes > 1 => {
                self.in_pattern(choices.branches, 0, count as i64 - 1) as usize
            }
            _ => self.random.below(count),
        }
    }

    fn fields(&mut self, fields: &[Field], made: &mut Vec<Value>) -> Made<()> {
        for field in fields {
            made.push(self.field(field)?);
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &Repeat) -> Made<Value> {
        self.start_totals(repeat)?;
        // A byte a pass refuses a hopeless count at once; the passes then pay for themselves.
        let count = self.count(&repeat.count, 1)?;
        self.bytes -= count as u64;
        let outer_left = self.passes_left;
        let layout = self.spec.layout;
        let mut seen = HashSet::new();
        let is_changed_later = repeat.is_sorted || !repeat.once.is_empty();
        let mut writer =
            (self.text_only && !is_changed_later).then(|| InputWriter::new(layout, repeat.in_row));
        // The last of n different passes may be one in n.
        let tries = TRIES + if repeat.is_distinct { 8 * count as u64 } else { 0 };
        let first_numbers = self.plan_first_numbers(repeat, count)?;
        let passes = self.passes(count, tries, &mut |generator, index, made| {
            if let Some(slot) = repeat.index {
                generator.values[slot] = index;
            }
            generator.passes_left = count - index;
            if !generator.is_retry {
                generator.planned = first_numbers.get(index as usize - 1).copied();
            }
            let start = made.len();
            let sums: Vec<_> = repeat.totals.iter().map(|total| generator.values[total.sum]).collect();
            let mut result = generator.block(&repeat.body, made);
            if result.is_ok() && repeat.is_distinct && !seen.insert(pass_text(layout, repeat, &made[start..]))
            {
                let problem = format!("only {} of {count} different passes were found", index - 1);
                let fix = "lower the count or widen the ranges";
                result = Err(dead_end(&repeat.count, problem, fix, Some(index - 1)));
            }
            if result.is_err() {
                for (total, sum) in repeat.totals.iter().zip(sums) {
                    generator.values[total.sum] = sum;
                }
            } else if let Some(writer) = &mut writer {
                writer.block(&repeat.body, &made[start..]);
                made.truncate(start);
            }
            result
        });
        self.passes_left = outer_left;
        let mut passes = passes?;
        self.place_once(repeat, &mut passes)?;
        if repeat.is_sorted {
            let mut sorted: Vec<_> = passes.chunks(repeat.body.width()).collect();
            sorted.sort_by_key(|pass| first_number(pass));
            passes = sorted.concat();
        }
        Ok(writer.map_or(Value::Passes(passes.into()), |writer| Value::Written(writer.text.into())))
    }

    /// Chooses the first number of each pass, where those must all differ: pass by pass, the last few take long to find.
    /// The result is empty for any other repeat. It is also for most `distinct` ones, whose seeds must not change.
    fn plan_first_numbers(&mut self, repeat: &Repeat, count: i64) -> Made<Vec<i64>> {
        let is_hard_number = matches!(self.aim.size, Size::Hard(_)) && repeat.body.width() == 1;
        if repeat.is_distinct
            && (repeat.is_sorted || is_hard_number)
            && repeat.index.is_none()
            && count > 0
            && let SpecStatement::Line(fields) = &repeat.body.statements[0]
            && let Item::Number { bounds, step: 1, total: None, .. } = &fields[0].item
        {
            let (lo, hi) = self.range(bounds)?;
            let is_size = fields[0].slot.is_some_and(|slot| self.spec.names[slot].is_size);
            if !is_size && hi.abs_diff(lo) >= count as u64 - 1 {
                return Ok(self.distinct(&fields[0], count as usize, lo, hi));
            }
        }
        Ok(Vec::new())
    }

    fn start_totals(&mut self, repeat: &Repeat) -> Made<()> {
        for total in &repeat.totals {
            self.values[total.sum] = 0;
            let least = total.slot.and_then(|slot| self.aim.pins[slot]).unwrap_or(total.least);
            let count = self.value(&repeat.count)?;
            let limit = self.value(&total.limit)?;
            if least > 0 && count > limit / least {
                let problem =
                    format!("{count} passes of at least {least} add up to more than the total {limit}");
                return Err(dead_end(&repeat.count, problem, "lower the count", Some(limit / least)));
            }
        }
        Ok(())
    }

    fn place_once(&mut self, repeat: &Repeat, rows: &mut [Value]) -> Made<()> {
        if repeat.once.is_empty() {
            return Ok(());
        }
        let cells = grid_cells(rows).count();
        let wanted = repeat.once.len();
        if cells < wanted {
            let problem = format!("{wanted} letters do not fit in {cells} cells");
            return Err(dead_end(&repeat.count, problem, "make the grid larger", None));
        }
        let places = Distribution::uniform().distinct(self.random, wanted, 0, cells as i64 - 1);
        for (place, cell) in (0..).zip(grid_cells(rows)) {
            if let Some(which) = places.iter().position(|&chosen| chosen == place) {
                *cell = repeat.once[which].1;
            }
        }
        Ok(())
    }

    /// A pass that meets a dead end is made again on its own: among thousands, some are bound to.
    fn passes(&mut self, count: i64, most_tries: u64, pass: &mut Pass) -> Made<Vec<Value>> {
        let outer_passes = self.passes;
        let outer_pass = self.pass;
        let was_in_repeat = self.in_repeat;
        let was_retry = self.is_retry;
        self.passes = self.passes.saturating_mul(count.max(1));
        self.in_repeat = true;
        let mut made = Vec::new();
        let result = (1..=count).try_for_each(|index| {
            self.pass = (index - 1, count);
            self.is_retry = was_retry;
            self.retry_pass(index, most_tries, pass, &mut made)
        });
        self.pass = outer_pass;
        self.is_retry = was_retry;
        self.passes = outer_passes;
        self.in_repeat = was_in_repeat;
        result.map(|()| made)
    }

    /// Adds the values of one pass to `made`. After a failure it tries again with uniform values, which meet
    /// conditions more often.
    fn retry_pass(
        &mut self,
        index: i64,
        most_tries: u64,
        pass: &mut Pass,
        made: &mut Vec<Value>,
    ) -> Made<()> {
        let length_before = made.len();
        let bytes_before = self.bytes;
        let work_before = self.work;
        let mut tries = 1;
        let mut usual_distributions = None;
        while let Err(failure) = pass(self, index, made) {
            let is_too_costly = self.work - work_before > most_tries << 8;
            if tries == most_tries || is_too_costly || matches!(*failure, DeadEnd::TooBig(_)) {
                return Err(failure);
            }
            if usual_distributions.is_none() {
                let uniform = vec![Distribution::uniform(); self.distributions.len()];
                usual_distributions = Some(std::mem::replace(&mut self.distributions, uniform));
            }
            self.is_retry = true;
            made.truncate(length_before);
            self.bytes = bytes_before;
            self.work += 16;
            tries += 1;
        }
        if let Some(distributions) = usual_distributions {
            self.distributions = distributions;
        }
        Ok(())
    }

    fn edges(&mut self, edges: &Edges) -> Made<Value> {
        let vertices = self.value(&edges.vertices)?;
        let wanted = self.value(&edges.count)?;
        let least = if edges.kind.connected { vertices.saturating_sub(1).max(0) } else { 0 };
        let most = edges.kind.most_edges(vertices.into()).min(i64::MAX.into()) as i64;
        if vertices < i64::from(edges.kind.connected) || !(least..=most).contains(&wanted) {
            let kind = if edges.kind.connected { "connected graph" } else { "graph" };
            let problem = format!("no {kind} of this kind has {vertices} vertices and {wanted} edges");
            let fix = "keep m within n * (n - 1) / 2 and, to connect them all, at n - 1 or more";
            return Err(dead_end(&edges.count, problem, fix, Some(wanted.clamp(least, most))));
        }
        let count = self.count(&edges.count, 2 * number_width(1, vertices))?;
        let style = match self.aim.size {
            Size::Scale(_) => GraphStyle::Any,
            Size::Largest => GraphStyle::Plain,
            Size::Hard(choices) => choices.graphs,
        };
        let ends = graphs::edges(self.random, vertices, count as usize, edges.kind, style);
        let labels =
            self.passes(count, TRIES, &mut |generator, _, made| generator.fields(&edges.labels, made))?;
        Ok(Value::Graph(Box::new(Graph { ends, labels })))
    }
}
