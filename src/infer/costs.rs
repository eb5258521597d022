//! What each line and count of a shape costs. The less usual it is, and the less the statement supports it, the more.

use super::naming::NewLine;
use super::partial::Shape;
use super::shape::{Column, Count, LineShape, ShapeNode, TEST_COUNT, counters};
use super::statement::Statement;

/// For a shape without tests, where the statement speaks of tests.
pub const COST_OF_NO_TESTS: usize = 60;

/// For a repeat that small samples often fit by chance, where no statement can tell.
pub fn cost_of_coincidence(before: &[ShapeNode], count: Count, body: &ShapeNode) -> usize {
    let has_odd_width = matches!(body, ShapeNode::Line(LineShape { list: Some(width @ Count::Of { plus, .. }), .. })
        if *plus != 0 && width.columns() != count.columns());
    let of_count = match count {
        // The first of these lines may be the number of the others.
        Count::Fixed(_) => 3,
        // The n - 1 edges of a tree come before its m queries, though the lines add up either way.
        Count::Of { plus: -1, .. } if matches!(before.last(), Some(ShapeNode::Repeat(..))) => 1,
        _ => 0,
    };
    of_count + 10 * usize::from(has_odd_width)
}

impl Shape<'_> {
    /// For what the statement has and a whole shape lacks. Small cases also fit a shape that spells their lists out.
    pub(super) fn cost_of_omissions(&self, statement: &Statement) -> usize {
        let has_tests = matches!(self.nodes[..], [_, ShapeNode::Repeat(TEST_COUNT, _)])
            || statement.has_uncounted_tests && matches!(self.nodes[..], [ShapeNode::Repeat(Count::Rest, _)]);
        let counters = counters(&self.nodes);
        let is_idle = |column: &&Column| {
            let variable = self.variables[**column].map(|at| &statement.variables[at]);
            !counters.contains(column)
                && variable.is_some_and(|it| statement.counters.contains(&it.name.to_lowercase()))
        };
        self.cost_of_skipping(statement.variables.len(), statement)
            + COST_OF_NO_TESTS * usize::from(statement.has_tests && !has_tests)
            + 8 * self.scope.iter().filter(is_idle).count()
    }

    pub(super) fn cost_of_line(&self, new: NewLine, statement: &Statement) -> usize {
        let line = new.line;
        let mut cost = 10 + 2 * line.singles;
        if let Some(count) = line.list {
            // What stands before a list on its line is mostly its length.
            let has_stranger = line.singles > 0 && count.columns().iter().all(|&of| of < line.first);
            let is_derived = line.singles > 0 && !matches!(count, Count::Of { plus: 0, .. });
            cost += 3 + self.cost_of(count, statement) + 25 * usize::from(has_stranger || is_derived);
        }
        for column in line.first..line.end() {
            let counts = new.counts_at(column);
            // The number of tests counts nothing inside a test, though one sample may look so.
            let tests = new.group.map(Count::columns).unwrap_or_default();
            let counts_by_tests =
                counts.iter().flat_map(|count| count.columns()).any(|of| tests.contains(&of));
            cost += 12 * usize::from(counts_by_tests);
            // In a square sample, the width is still not the height.
            cost += 2 * usize::from(matches!(counts[..], [rows, width] if rows.columns() == width.columns()));
        }
        cost
    }

    /// Whether the statement has this very formula as a count.
    fn is_stated(&self, count: Count, statement: &Statement) -> bool {
        let trial_value = |at: &Option<usize>| statement.trial_value(&statement.variables[(*at)?].name);
        let values: Vec<_> = self.variables.iter().map(trial_value).collect();
        count.value(&values).is_some_and(|value| statement.has_count(value))
    }

    pub(super) fn cost_of(&self, count: Count, statement: &Statement) -> usize {
        let is_said = self.names_in(count, statement).iter().any(|name| statement.counters.contains(name));
        let doubt = if is_said || statement.is_empty() { 0 } else { 10 };
        match count {
            Count::Fixed(_) => 12,
            Count::Rest => 70,
            Count::Of { times: 1, plus: 0, .. } => doubt,
            _ if is_said && self.is_stated(count, statement) => 1,
            Count::Of { times: 1, plus: -1, .. } => doubt + 5,
            Count::Of { times: 1, plus: 1, .. } | Count::Of { times: 2, plus: 0, .. } => doubt + 9,
            // 2 + 2 is 2 * 2, and lines come in two kinds more often than as the cells of a table.
            Count::Sum(..) => doubt + 15,
            _ => doubt + 16,
        }
    }
}
