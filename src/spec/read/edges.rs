//! Reads the edges of a tree or a graph.

use std::collections::HashSet;

use super::cursor::{ReadResult, misfit};
use super::reader::InputReader;
use crate::components::Components;
use crate::expr::Interval;
use crate::grammar::{Bounds, Edges, GraphKind, Term};
use crate::input::{Graph, Value};

impl InputReader<'_> {
    pub(super) fn edges(&mut self, edges: &Edges, is_last: bool) -> ReadResult<Value> {
        let start = self.state.cursor.next_offset();
        let vertex = Bounds {
            lo: Term::number(edges.from, edges.vertices.at),
            hi: edges.vertices.plus(edges.from - 1),
        };
        let mut graph = Graph::default();
        let mut offsets = Vec::new();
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
            graph.ends.push((from - edges.from + 1, to - edges.from + 1));
            reader.fields(&edges.labels, &mut graph.labels)?;
            reader.state.cursor.close(true)?;
            reader.state.cursor.end_line()
        })?;
        keep(&mut graph, count, None);
        check_kind(edges, &graph.ends, &offsets)?;
        if edges.kind.connected {
            self.check_connected(edges, &graph.ends, &offsets, start)?;
        } else if !self.state.names.require(&edges.vertices.expr, Interval::at_least(0)) {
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
    ) -> ReadResult<()> {
        let highest = ends.iter().map(|&(from, to)| from.max(to)).max().unwrap_or(1);
        if highest as usize > ends.len() + 1 {
            return misfit(start, format!("{} edges cannot connect {highest} vertices", ends.len()));
        }
        let mut components = Components::new(highest as usize);
        for (&(from, to), &offset) in ends.iter().zip(offsets) {
            if !components.join(from, to) && edges.is_tree {
                return misfit(
                    offset,
                    format!("{} closes a cycle, so this is not a tree", shown(edges, (from, to))),
                );
            }
        }
        let apart = (2..=highest).find(|&vertex| components.root(vertex) != components.root(1));
        if apart.is_some() || !self.state.names.require(&edges.vertices.expr, Interval::at_most(highest)) {
            let first = edges.from;
            let apart = apart.unwrap_or(highest + 1) - 1 + edges.from;
            return misfit(
                start,
                format!("the graph is not connected: no path leads from vertex {first} to {apart}"),
            );
        }
        self.require_count(&edges.vertices, highest as usize, "vertices", start)
    }
}

fn shown(edges: &Edges, (from, to): (i64, i64)) -> String {
    format!("the edge {} {}", from - 1 + edges.from, to - 1 + edges.from)
}

fn check_kind(edges: &Edges, ends: &[(i64, i64)], offsets: &[usize]) -> ReadResult<()> {
    let GraphKind { loops, multi, dag, ordered, .. } = edges.kind;
    let mut seen = HashSet::new();
    for (&edge, &offset) in ends.iter().zip(offsets) {
        if !loops && edge.0 == edge.1 {
            return misfit(offset, format!("{} is a loop", shown(edges, edge)));
        }
        if ordered && edge.0 > edge.1 {
            return misfit(offset, format!("{} must have its lower vertex first", shown(edges, edge)));
        }
        if !multi && !seen.insert(if dag { edge } else { edges.kind.key(edge) }) {
            return misfit(offset, format!("{} appears twice", shown(edges, edge)));
        }
    }
    if dag && let Some(index) = edge_of_a_cycle(ends) {
        return misfit(
            offsets[index],
            format!("{} closes a cycle, so this is not a dag", shown(edges, ends[index])),
        );
    }
    Ok(())
}

/// Walks depth first. A vertex is known by the place of its first edge among the sorted edges.
fn edge_of_a_cycle(ends: &[(i64, i64)]) -> Option<usize> {
    let mut sorted: Vec<usize> = (0..ends.len()).collect();
    sorted.sort_unstable_by_key(|&index| ends[index]);
    let leaves = |place: usize, vertex: i64| sorted.get(place).is_some_and(|&index| ends[index].0 == vertex);
    let mut is_entered = vec![false; ends.len()];
    let mut is_left = vec![false; ends.len()];
    let mut path: Vec<(usize, usize)> = Vec::new();
    for root in 0..ends.len() {
        if !is_entered[root] && (root == 0 || !leaves(root - 1, ends[sorted[root]].0)) {
            path.push((root, root));
        }
        while let Some((first, next)) = path.pop() {
            is_entered[first] = true;
            if !leaves(next, ends[sorted[first]].0) {
                is_left[first] = true;
                continue;
            }
            path.push((first, next + 1));
            let to = ends[sorted[next]].1;
            let target = sorted.partition_point(|&index| ends[index].0 < to);
            if leaves(target, to) && !is_left[target] {
                if is_entered[target] {
                    return Some(sorted[next]);
                }
                path.push((target, target));
            }
        }
    }
    None
}
