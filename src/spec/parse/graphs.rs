//! Parses the arguments of `tree` and `graph`.

use super::parser::{Parsed, Parser};
use crate::error::Mistake;
use crate::grammar::{Edges, GraphKind, Term};

impl Parser<'_> {
    pub(super) fn edges(&mut self, is_tree: bool, form: &str) -> Parsed<Edges> {
        let vertices = self.count()?;
        let mut count = vertices.plus(-1);
        count.span.lo = count.span.lo.max(-1);
        if !is_tree {
            self.expect(",", form)?;
            count = self.count()?;
        }
        let (kind, from) = self.graph_options(is_tree, &vertices, form)?;
        let n = &vertices.text;
        let m = &count.text;
        if kind.dag && kind.loops {
            return Err(Mistake::new(vertices.at, "a dag has no loops", "remove one of the two words"));
        }
        if kind.connected && vertices.span.hi < 1 {
            return Err(Mistake::new(vertices.at, "there must be at least one vertex", "use 1 or more"));
        }
        if count.span.lo > kind.most_edges(vertices.span.hi) {
            let problem = format!("{m} edges do not fit on {n} vertices");
            return Err(Mistake::new(count.at, problem, "keep m within n * (n - 1) / 2, or add multi"));
        }
        if kind.connected && count.span.hi < vertices.span.lo - 1 {
            let problem = format!("{m} edges cannot connect {n} vertices");
            return Err(Mistake::new(count.at, problem, "make m at least n - 1"));
        }
        Ok(Edges { vertices, count, kind, from, is_tree, labels: Vec::new() })
    }

    /// Returns the kind of graph, and the number of its first vertex.
    fn graph_options(&mut self, is_tree: bool, vertices: &Term, form: &str) -> Parsed<(GraphKind, i64)> {
        let mut kind = GraphKind { connected: is_tree, ..GraphKind::default() };
        let mut from = 1;
        while self.eat(",") {
            match self.peek().text {
                "ordered" => kind.ordered = true,
                word if is_tree || word == "from" => {
                    from = self.first_number(vertices, form)?;
                    continue;
                }
                "connected" => kind.connected = true,
                "directed" => kind.two_way = true,
                "dag" => kind.dag = true,
                "multi" => kind.multi = true,
                "loops" => kind.loops = true,
                _ => return Err(self.unexpected("a kind of graph", form)),
            }
            self.take();
        }
        // Without cycles, or with every edge leading upward, no two vertices are joined both ways.
        kind.two_way &= !kind.dag && !kind.ordered;
        Ok((kind, from))
    }

    /// `from=0`: what the first of `count` things is numbered.
    pub(super) fn first_number(&mut self, count: &Term, form: &str) -> Parsed<i64> {
        self.expect("from", form)?;
        self.expect("=", form)?;
        let from = self.term()?;
        match from.span.only() {
            Some(first) if first.abs() < 1 << 62 && first + count.span.hi < 1 << 63 => Ok(first as i64),
            _ => Err(Mistake::new(from.at, "from must be a small, fixed number", "write from=0")),
        }
    }
}
