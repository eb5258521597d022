//! `gen`, `validate`, `stress`, `shrink` and `bench`, through the real binary.

mod bench;
mod guesses;
mod inferred;
mod inputs;
mod planted;
mod seeds;
mod shrink;
mod slowest;
mod stress;

use crate::support::Workspace;

const LIST: &str = "n: int(1, 200_000)\nints(n, 1, 1e9)\n";
const SUM: &str = "v[1..].iter().sum::<i64>()";

/// A Rust program that prints the value of `body`, which sees the input as `text`, words `w` and numbers `v`.
fn program(body: &str) -> String {
    const FRAME: &str = r#"#![allow(unused)]
use std::collections::*;
fn neighbours(n: i64, ends: &[i64]) -> Vec<Vec<usize>> {
    let mut near = vec![Vec::new(); n as usize + 1];
    for e in ends.chunks(2) { near[e[0] as usize].push(e[1] as usize); near[e[1] as usize].push(e[0] as usize) }
    near
}
fn depths(near: &[Vec<usize>], from: usize, avoid: usize) -> Vec<i64> {
    let (mut depth, mut open) = (vec![-1; near.len()], VecDeque::from([from]));
    depth[from] = 0;
    while let Some(x) = open.pop_front() {
        for &y in &near[x] { if y != avoid && depth[y] < 0 { depth[y] = depth[x] + 1; open.push_back(y) } }
    }
    depth
}
fn spin(steps: i64) -> i64 { (0..steps).fold(1, |x, i| std::hint::black_box(x * 31 + i) % 1_000_003) }
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let w: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
    let v: Vec<i64> = text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    println!("{:?}", { BODY });
}
"#;
    FRAME.replace("BODY", body)
}

/// Optimising these small programs would take far longer than all their runs.
fn unoptimised_workspace() -> Workspace {
    let workspace = Workspace::new();
    workspace.file("judge.toml", "languages.rust.flags = ['-Copt-level=0', '-Cdebug-assertions=off']\n");
    workspace
}

/// A workspace with the problem `p`, from pairs of a file's name and its `program` body.
fn problem(spec: &str, programs: &[(&str, &str)]) -> Workspace {
    let workspace = unoptimised_workspace();
    if !spec.is_empty() {
        workspace.file("problems/p/input.spec", spec);
    }
    for (name, body) in programs {
        workspace.file(&format!("problems/p/{name}.rs"), program(body));
    }
    workspace
}
