//! Takes vertices and edges out of a graph while it stays simple and, if it was, connected.

use std::ops::Range;

use crate::components::Components;

pub struct Edge {
    /// Its place in the old graph, where its labels are.
    pub index: usize,
    pub ends: (i64, i64),
}

/// `lost` counts vertices from 0. In a connected graph each of them melts into a neighbour.
pub fn without_vertices(
    ends: &[(i64, i64)],
    vertices: usize,
    lost: Range<usize>,
    connected: bool,
) -> Vec<Edge> {
    let is_lost = |vertex: i64| lost.contains(&(vertex as usize - 1));
    let mut edges: Vec<_> = ends.iter().enumerate().map(|(index, &ends)| Edge { index, ends }).collect();
    let touches_lost = |edge: &Edge| is_lost(edge.ends.0) || is_lost(edge.ends.1);
    if connected {
        let (mut melted, mut joined) = (Components::new(vertices), Components::new(vertices));
        for edge in edges.iter().filter(|edge| !touches_lost(edge)) {
            joined.join(edge.ends.0, edge.ends.1);
        }
        for &(from, to) in ends {
            if is_lost(melted.root(from)) {
                melted.join(from, to);
            } else if is_lost(melted.root(to)) {
                melted.join(to, from);
            }
        }
        // An edge of a lost vertex stays only where it holds two parts together.
        edges.retain_mut(|edge| {
            let moves = touches_lost(edge);
            edge.ends = (melted.root(edge.ends.0), melted.root(edge.ends.1));
            !moves || joined.join(edge.ends.0, edge.ends.1)
        });
    } else {
        edges.retain(|edge| !touches_lost(edge));
    }
    let renumber = |vertex: i64| if vertex as usize > lost.end { vertex - lost.len() as i64 } else { vertex };
    edges.iter_mut().for_each(|edge| edge.ends = (renumber(edge.ends.0), renumber(edge.ends.1)));
    edges
}

/// Drops `surplus`. Where one of those edges is needed to connect `vertices`, a later one goes instead.
pub fn drop_edges(edges: &mut Vec<Edge>, surplus: Range<usize>, vertices: Option<usize>) -> Option<()> {
    let first_to_go = (surplus.start..edges.len()).chain(0..surplus.start);
    let mut is_needed = vec![false; edges.len()];
    if let Some(vertices) = vertices {
        let mut joined = Components::new(vertices);
        for place in first_to_go.clone().rev() {
            is_needed[place] = joined.join(edges[place].ends.0, edges[place].ends.1);
        }
    }
    let mut stays = vec![true; edges.len()];
    let mut spare = first_to_go.filter(|&place| !is_needed[place]);
    for _ in surplus {
        stays[spare.next()?] = false;
    }
    let mut stays = stays.into_iter();
    edges.retain(|_| stays.next() == Some(true));
    Some(())
}
