//! Trees and graphs, in the shapes that break solutions.

use std::collections::HashSet;

use crate::grammar::GraphKind;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GraphStyle {
    /// It has no special shape.
    Plain,
    Any,
    /// Its first edges make such a tree.
    Around(TreeShape),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TreeShape {
    Bushy,
    Path,
    Star,
    Binary,
    Deep,
    /// A path with a star at its end.
    Broom,
    /// A path with a leaf on each vertex.
    Caterpillar,
}

impl TreeShape {
    fn parent(self, random: &mut Random, vertex: i64, vertices: i64) -> i64 {
        match self {
            Self::Bushy => random.between(1, vertex - 1),
            Self::Path => vertex - 1,
            Self::Star => 1,
            Self::Binary => vertex / 2,
            Self::Deep => random.between((vertex - 3).max(1), vertex - 1),
            Self::Broom => (vertex - 1).min(vertices / 2),
            Self::Caterpillar => vertex - 1 - vertex % 2,
        }
    }
}

/// The counts must allow such a graph.
pub fn edges(
    random: &mut Random,
    vertices: i64,
    count: usize,
    kind: GraphKind,
    style: GraphStyle,
) -> Vec<(i64, i64)> {
    use TreeShape::*;
    let shapes = [Bushy, Bushy, Bushy, Path, Path, Star, Star, Binary, Deep, Deep, Broom, Caterpillar];
    let (shape, has_tree) = match style {
        GraphStyle::Plain => (Bushy, kind.connected),
        GraphStyle::Any => (random.pick(&shapes), kind.connected || random.one_in(3)),
        GraphStyle::Around(shape) => (shape, true),
    };
    let spanned = if has_tree { vertices.min(count as i64 + 1) } else { 0 };
    let mut ends: Vec<_> =
        (2..=spanned).map(|vertex| (shape.parent(random, vertex, spanned), vertex)).collect();
    if kind.two_way && random.one_in(2) {
        ends.iter_mut().filter(|_| random.one_in(2)).for_each(|edge| *edge = (edge.1, edge.0));
    }
    if ends.len() < count {
        add_edges(random, &mut ends, vertices, count, kind);
    }
    if kind.ordered {
        // With its labels unchanged, a tree is also one whose parents come before their children.
        if random.one_in(2) {
            random.shuffle(&mut ends);
        }
        return ends;
    }
    // The edges of a DAG lead upward so far, which no solution may rely on.
    let spanned = if kind.dag { vertices.min(spanned.max(1 << 20)) } else { spanned };
    if kind.dag || style == GraphStyle::Plain || !random.one_in(3) {
        // Keeping vertex 1 in place keeps a path deep for the solutions that start there.
        let kept = usize::from(random.one_in(2) && !kind.dag).min(spanned as usize);
        let mut labels: Vec<i64> = (1..=spanned).collect();
        random.shuffle(&mut labels[kept..]);
        let label = |vertex: i64| if vertex <= spanned { labels[vertex as usize - 1] } else { vertex };
        for edge in &mut ends {
            let from = label(edge.0);
            let to = label(edge.1);
            *edge = if kind.dag || kind.two_way || random.one_in(2) { (from, to) } else { (to, from) };
        }
        random.shuffle(&mut ends);
    }
    ends
}

fn add_edges(random: &mut Random, ends: &mut Vec<(i64, i64)>, vertices: i64, count: usize, kind: GraphKind) {
    let mut seen: HashSet<_> = ends.iter().copied().collect();
    if kind.most_edges(vertices.into()) <= 2 * count as i128 {
        let mut free = Vec::new();
        for from in 1..=vertices {
            let edges = (if kind.two_way { 1 } else { from }..=vertices).map(|to| (from, to));
            free.extend(edges.filter(|edge| (kind.loops || edge.0 != edge.1) && !seen.contains(edge)));
        }
        random.shuffle(&mut free);
        ends.extend_from_slice(&free[..count - ends.len()]);
    }
    while ends.len() < count {
        let edge = kind.key((random.between(1, vertices), random.between(1, vertices)));
        if (kind.loops || edge.0 != edge.1) && (kind.multi || seen.insert(edge)) {
            ends.push(edge);
        }
    }
}
