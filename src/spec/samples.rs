//! Random specs for property tests.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{InputLayout, Random, Spec};

pub fn config(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub fn any_source() -> impl Strategy<Value = String> {
    any::<u64>().prop_map(|seed| Author { random: Random::new(seed), names: Vec::new(), made: 0 }.block(0))
}

pub fn any_spec() -> impl Strategy<Value = Spec> {
    (any_source(), any::<bool>()).prop_filter_map("the spec is refused", |(source, json)| {
        Spec::parse("input.spec", &source, if json { InputLayout::Json } else { InputLayout::Lines }).ok()
    })
}

struct Author {
    random: Random,
    names: Vec<String>,
    made: usize,
}

impl Author {
    fn bind(&mut self) -> String {
        self.made += 1;
        self.names.push(format!("v{}", self.made));
        format!("v{}", self.made)
    }

    fn term(&mut self) -> String {
        if self.names.is_empty() || self.random.one_in(5) {
            return self.random.between(1, 4).to_string();
        }
        let name = &self.names[self.random.below(self.names.len())];
        self.random
            .pick(&["x", "x", "x", "x - 1", "x + 1", "2 * x", "x / 2", "min(x, 3)", "x % 3", "2^min(x, 2)"])
            .replace('x', name)
    }

    fn small_int(&mut self) -> String {
        let hi = if self.random.one_in(3) { self.term() } else { "6".into() };
        format!("int({}, {hi}{})", self.random.below(3), self.random.pick(&["", "", "", ", step=2"]))
    }

    fn item(&mut self) -> String {
        let count = self.term();
        let bound = self.term();
        match self.random.below(13) {
            0 => "int(-9e18, 9e18)".into(),
            1 => format!("real(-0.5, {bound}, 2)"),
            2 => format!("ints({count}, -1e9, 1e9)"),
            3 => format!("ints({count}, 1, {bound})"),
            4 => format!("distinct({count}, -2, {bound})"),
            5 => format!("{}({count}, 0, 9)", self.random.pick(&["sorted", "increasing"])),
            6 => format!("permutation({count})"),
            7 => format!("string({count}, \"a-c\\\"가\")"),
            8 => "choice(\"ADD\", \"a,]\", -7, true)".into(),
            9 => format!("permutation({count}, from=0)"),
            10 => format!("binary_tree({count}, -5, 5)"),
            _ => {
                let int = self.small_int();
                format!("{}: {int}", self.bind())
            }
        }
    }

    fn statement(&mut self, depth: usize) -> String {
        let first = self.term();
        let second = self.term();
        let visible = self.names.len();
        let scoped = match self.random.below(if depth < 2 { 20 } else { 14 }) {
            0 if depth == 0 => {
                let int = self.small_int();
                return format!("let {} = {int}", self.bind());
            }
            0..=2 => {
                let int = self.small_int();
                return format!("{}: {int}", self.bind());
            }
            3..=5 => return (0..=self.random.below(3)).map(|_| self.item() + " ").collect(),
            6 => format!("grid({first}, {second}, \".#\")"),
            7 => format!("tree({first}) {}", self.item()),
            8 => format!("graph({first}, {second})"),
            9 => format!("graph({first}, {second}, connected) int(1, 9)"),
            10 => {
                let kind = self.random.pick(&[
                    "directed",
                    "dag",
                    "dag, multi",
                    "multi, loops",
                    "directed, loops",
                    "ordered",
                ]);
                format!(
                    "graph({first}, {second}, {kind}{})",
                    self.random.pick(&["", ", connected", ", from=0"])
                )
            }
            11 => format!("grid({first} + 1, {second}, \".#S\", once=\"SG\")"),
            12 => format!("s{0}: text({first}, \" a-c\")\nint(0, len(s{0}))", self.random.bits()),
            13 => {
                let name = self.bind();
                return format!(
                    "{name}: int(0, 9)\nrequire {name} != {first} and ({name} < 4 or not {name} % 2 == 0)"
                );
            }
            14..=16 => format!("repeat {first} as {} {{\n{}}}", self.bind(), self.block(depth + 1)),
            17 => {
                let keyword = self.random.pick(&["repeat", "row"]);
                let name = self.bind();
                format!("{keyword} {first} {{\n{name}: int(1, 6, total=14)\nints({name}, 0, 9)\n}}")
            }
            18 => {
                let kind = self.random.pick(&["distinct", "distinct", "sorted", "increasing"]);
                format!("{kind} {} {first} {{ int(0, 9) int(0, 2) }}", self.random.pick(&["repeat", "row"]))
            }
            _ => format!("either {{\n{}}} or {{\n{}}}", self.block(depth + 1), self.block(depth + 1)),
        };
        self.names.truncate(visible);
        scoped
    }

    fn block(&mut self, depth: usize) -> String {
        let visible = self.names.len();
        let statements = if depth == 0 { 2 + self.random.below(3) } else { 1 + self.random.below(2) };
        let block = (0..statements).map(|_| self.statement(depth) + "\n").collect();
        self.names.truncate(visible);
        block
    }
}
