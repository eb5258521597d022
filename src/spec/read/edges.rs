//! Reads the edges of a tree or a graph.

use std::collections::HashSet;

use super::cursor::{Fit, misfit};
use super::reader::Reader;
use crate::components::Components;
use crate::expr::{Expr, Span};
use crate::grammar::{Bounds, Edges, Term};
use crate::input::{Graph, Value};

impl Reader<'_> {
    pub(super) fn edges(&mut self, edges: &Edges, is_last: bool) -> Fit<Value> {
        let start = self.state.cursor.next_offset();
        let one =
            Term { expr: Expr::Number(1), text: "1".into(), at: edges.vertices.at, span: Span::point(1) };
        let vertex = Bounds { lo: one, hi: edges.vertices.clone() };
        let (mut graph, mut offsets) = (Graph::default(), Vec::new());
        let mut keep = |graph: &mut Graph, count: usize, offset: Option<usize>| {
            graph.ends.truncate(count);
            graph.labels.truncate(count * edges.labels.len());
            offsets.truncate(count);
            offsets.extend(offset);
        };
        let count = self.passes(&edges.count, is_last, |reader, index| {
            reader.state.cursor.open(true)?;
            let (from, offset) = reader.bounded(Some("vertex"), &vertex, 0)?;
            let (to, _) = reader.bounded(Some("vertex"), &vertex, 0)?;
            keep(&mut graph, index, Some(offset));
            graph.ends.push((from, to));
            reader.fields(&edges.labels, &mut graph.labels)?;
            reader.state.cursor.close(true)?;
            reader.state.cursor.end_line()
        })?;
        keep(&mut graph, count, None);
        check_simple(&graph.ends, &offsets)?;
        if edges.connected {
            self.check_connected(edges, &graph.ends, &offsets, start)?;
        } else if !self.state.names.require(&edges.vertices.expr, Span::at_least(0)) {
            return misfit(start, format!("the number of vertices, {}, is negative", edges.vertices.text));
        }
        Ok(Value::Graph(Box::new(graph)))
    }

    fn check_connected(
        &mut self,
        edges: &Edges,
        ends: &[(i64, i64)],
        offsets: &[usize],
        start: usize,
    ) -> Fit<()> {
        let highest = ends.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(1);
        if highest as usize > ends.len() + 1 {
            return misfit(start, format!("{} edges cannot connect {highest} vertices", ends.len()));
        }
        let mut components = Components::new(highest as usize);
        for (&(from, to), &offset) in ends.iter().zip(offsets) {
            if !components.join(from, to) && edges.is_tree {
                return misfit(offset, format!("the edge {from} {to} closes a cycle, so this is not a tree"));
            }
        }
        let apart = (2..=highest).find(|&vertex| components.root(vertex) != components.root(1));
        if apart.is_some() || !self.state.names.require(&edges.vertices.expr, Span::at_most(highest)) {
            let apart = apart.unwrap_or(highest + 1);
            return misfit(
                start,
                format!("the graph is not connected: no path leads from vertex 1 to {apart}"),
            );
        }
        self.require_count(&edges.vertices, highest as usize, "vertices", start)
    }
}

fn check_simple(ends: &[(i64, i64)], offsets: &[usize]) -> Fit<()> {
    let mut seen = HashSet::new();
    for (&(from, to), &offset) in ends.iter().zip(offsets) {
        if from == to {
            return misfit(offset, format!("the edge {from} {to} is a loop"));
        }
        if !seen.insert((from.min(to), from.max(to))) {
            return misfit(offset, format!("the edge {from} {to} appears twice"));
        }
    }
    Ok(())
}
