//! Solutions with planted bugs. Each must be found and shrunk close to its smallest failing
//! input, and the same solution without the bug must pass.

use super::{LIST, program, unoptimised_workspace};

struct Planted {
    spec: &'static str,
    brute: &'static str,
    /// Right unless `BUG` is true.
    solution: &'static str,
    smallest: &'static str,
    verdict: &'static str,
}

/// A word counts letter by letter, since shrinking has to shorten it too.
fn weight(input: &str) -> usize {
    input.split_whitespace().map(|token| if token.parse::<i64>().is_ok() { 1 } else { token.len() }).sum()
}

impl Planted {
    fn check(&self) {
        let workspace = unoptimised_workspace();
        let solution = |bug: bool| format!("{}const BUG: bool = {bug};\n", program(self.solution));
        workspace.file("problems/p/input.spec", self.spec).file("problems/p/brute.rs", program(self.brute));
        workspace.file("problems/p/main.rs", solution(true));
        // Far fewer inputs than the default 10 s allow, but as many on a busy machine.
        let search = ["stress", "p", "--seed", "1", "--runs", "1000", "--shrink-duration", "5min"];
        workspace.judge(&search).exits(1).says(self.verdict);
        let found = workspace.read("cases/p/stress/1.in");
        assert!(weight(&found) <= 2 * weight(self.smallest), "shrunk only to\n{found}");

        workspace.file("cases/p/smallest.in", self.smallest).judge(&["validate", "p"]).exits(0);
        workspace
            .judge(&["shrink", "p", "smallest", "--no-save", "--duration", "1ms"])
            .exits(1)
            .says(self.verdict);
        std::fs::remove_file(workspace.path("cases/p/smallest.in")).unwrap();

        workspace.file("problems/p/main.rs", solution(false));
        workspace.judge(&["run", "p"]).exits(0);
        workspace.judge(&["stress", "p", "--seed", "1", "--runs", "60"]).exits(0);
    }
}

macro_rules! planted {
    ($($name:ident { $($field:ident: $value:expr,)* })*) => {
        $(#[test] fn $name() { Planted { $($field: $value,)* }.check() })*
    };
}

planted! {
    a_sum_overflows_32_bits {
        spec: LIST,
        brute: "v[1..].iter().sum::<i64>()",
        solution: "let sum: i64 = v[1..].iter().sum(); if BUG { sum as i32 as i64 } else { sum }",
        smallest: "3\n1000000000 1000000000 147483648\n",
        verdict: "WA",
    }
    a_table_is_one_short_at_the_upper_bound {
        spec: "n: int(1, 1000)\nints(n, 0, 100_000)",
        brute: "v[1..].iter().collect::<BTreeSet<_>>().len()",
        solution: "let mut seen = vec![0; if BUG { 100_000 } else { 100_001 }];
            for &x in &v[1..] { seen[x as usize] = 1 }
            seen.iter().sum::<i32>()",
        smallest: "1\n100000\n",
        verdict: "RE",
    }
    a_loop_stops_one_short_of_the_largest_n {
        spec: "int(1, 1_000_000)",
        brute: "v[0] * (v[0] + 1) / 2",
        solution: "(1..if BUG { 1_000_000 } else { 1_000_001 }).take(v[0] as usize).sum::<i64>()",
        smallest: "1000000\n",
        verdict: "WA",
    }
    a_rising_run_is_wrong_only_on_duplicates {
        spec: LIST,
        brute: "let mut best = vec![1; v.len()];
            for i in 1..v.len() { for j in 1..i { if v[j] < v[i] { best[i] = best[i].max(best[j] + 1) } } }
            best.into_iter().max().unwrap()",
        solution: "let mut tails: Vec<i64> = Vec::new();
            for &x in &v[1..] {
                let at = tails.partition_point(|&t| t < x || (BUG && t == x));
                if at == tails.len() { tails.push(x) } else { tails[at] = x }
            }
            tails.len()",
        smallest: "2\n1 1\n",
        verdict: "WA",
    }
    the_best_stretch_is_empty_when_all_are_negative {
        spec: "n: int(1, 2e5)\nints(n, -1e9, 1e9)",
        brute: "(1..v.len()).flat_map(|i| v[i..].iter().scan(0, |s, x| { *s += x; Some(*s) })).max().unwrap()",
        solution: "let (mut best, mut run) = (if BUG { 0 } else { i64::MIN }, 0);
            for &x in &v[1..] { run = x.max(run + x); best = best.max(run) }
            best",
        smallest: "1\n-1\n",
        verdict: "WA",
    }
    greedy_change_takes_the_largest_coin {
        spec: "n: int(1, 50) amount: int(1, 10_000)\ndistinct(n, 2, 1000)",
        brute: "let mut fewest: Vec<i64> = (0..=v[1]).collect();
            for &c in &v[2..] { for a in c..=v[1] {
                fewest[a as usize] = fewest[a as usize].min(fewest[(a - c) as usize] + 1)
            } }
            fewest[v[1] as usize]",
        solution: "let mut fewest = vec![0];
            for a in 1..=v[1] {
                let coins = v[2..].iter().copied().chain([1]).filter(|&c| c <= a);
                let after = |c: i64| fewest[(a - c) as usize] + 1;
                fewest.push(if BUG { after(coins.max().unwrap()) } else { coins.map(after).min().unwrap() });
            }
            fewest[v[1] as usize]",
        smallest: "2 6\n3 4\n",
        verdict: "WA",
    }
    greedy_scheduling_takes_the_shortest_interval {
        spec: "n: int(1, 1e5)\nrepeat n { l: int(0, 1e9 - 1) int(l + 1, 1e9) }",
        brute: "let mut all: Vec<&[i64]> = v[1..].chunks(2).collect();
            all.sort();
            let mut best = vec![1; all.len()];
            for i in 0..all.len() { for j in 0..i { if all[j][1] <= all[i][0] { best[i] = best[i].max(best[j] + 1) } } }
            best.into_iter().max().unwrap()",
        solution: "let mut all: Vec<&[i64]> = v[1..].chunks(2).collect();
            all.sort_by_key(|x| if BUG { x[1] - x[0] } else { x[1] });
            let mut taken = BTreeMap::new();
            for x in all {
                if taken.range(..x[1]).next_back().is_none_or(|(_, &end)| end <= x[0]) { taken.insert(x[0], x[1]); }
            }
            taken.len()",
        smallest: "3\n0 3\n2 4\n3 6\n",
        verdict: "WA",
    }
    a_diameter_must_pass_through_the_root {
        spec: "n: int(2, 1e5)\ntree(n)",
        brute: "let near = neighbours(v[0], &v[1..]);
            (1..near.len()).map(|from| depths(&near, from, 0).into_iter().max().unwrap()).max().unwrap()",
        solution: "let near = neighbours(v[0], &v[1..]);
            let from_root = depths(&near, 1, 0);
            let far = (1..near.len()).max_by_key(|&x| from_root[x]).unwrap();
            let longest = |from, avoid| depths(&near, from, avoid).into_iter().max().unwrap();
            if BUG {
                let mut arms: Vec<i64> = near[1].iter().take(50).map(|&x| longest(x, 1) + 1).collect();
                arms.sort();
                arms.iter().rev().take(2).sum()
            } else { longest(far, 0) }",
        smallest: "6\n1 2\n2 3\n3 4\n2 5\n5 6\n",
        verdict: "WA",
    }
    a_search_takes_the_first_path_for_the_shortest {
        spec: "n: int(2, 1e5) m: int(n - 1, min(2e5, n * (n - 1) / 2))\ngraph(n, m, connected)",
        brute: "depths(&neighbours(v[0], &v[2..]), 1, 0)[v[0] as usize]",
        solution: "let near = neighbours(v[0], &v[2..]);
            let (mut depth, mut open) = (vec![-1; near.len()], VecDeque::from([1]));
            depth[1] = 0;
            while let Some(x) = if BUG { open.pop_back() } else { open.pop_front() } {
                for &y in &near[x] { if depth[y] < 0 { depth[y] = depth[x] + 1; open.push_back(y) } }
            }
            depth[v[0] as usize]",
        smallest: "5 5\n1 2\n1 3\n3 4\n4 5\n2 5\n",
        verdict: "WA",
    }
    a_matcher_forgets_the_overlap_after_a_miss {
        spec: "let n = int(1, 1e5)\nlet m = int(1, 20)\nstring(n, \"a-z\")\nstring(m, \"a-z\")",
        brute: "w[0].windows(w[1].len()).any(|part| part == w[1])",
        solution: "let (mut at, mut matched) = (0, 0);
            while at < w[0].len() && matched < w[1].len() {
                if w[0][at] == w[1][matched] { at += 1; matched += 1 }
                else if BUG && matched > 0 { matched = 0 }
                else { at = at + 1 - matched; matched = 0 }
            }
            matched == w[1].len()",
        smallest: "aaab\naab\n",
        verdict: "WA",
    }
    brackets_are_only_counted_by_kind {
        spec: "let n = int(1, 1e5)\nstring(n, \"()[]\")",
        brute: "let mut s = text.trim().to_owned();
            while s.contains(\"()\") || s.contains(\"[]\") { s = s.replace(\"()\", \"\").replace(\"[]\", \"\") }
            s.is_empty()",
        solution: "let mut open = [Vec::new(), Vec::new()];
            w[0].iter().all(|&c| {
                let stack = &mut open[usize::from(BUG && c > b')')];
                match c {
                    b')' => stack.pop() == Some(b'('),
                    b']' => stack.pop() == Some(b'['),
                    _ => { stack.push(c); true }
                }
            }) && open.iter().all(Vec::is_empty)",
        smallest: "([)]\n",
        verdict: "WA",
    }
    a_grid_wraps_from_one_row_to_the_next {
        spec: "h: int(1, 500) w: int(1, 500)\ngrid(h, w, \".#\")",
        brute: "w[2..].iter().flat_map(|row| row.windows(2)).filter(|pair| pair == b\"##\").count()",
        solution: "let flat = w[2..].join(if BUG { &b\"\"[..] } else { b\".\" });
            flat.windows(2).filter(|pair| pair == b\"##\").count()",
        smallest: "2 1\n#\n#\n",
        verdict: "WA",
    }
    sorting_a_permutation_swaps_only_in_pairs {
        spec: "n: int(1, 2e5)\npermutation(n)",
        brute: "let (mut p, mut swaps) = (v.clone(), 0);
            for i in 1..p.len() { while p[i] != i as i64 { let j = p[i] as usize; p.swap(i, j); swaps += 1 } }
            swaps",
        solution: "let (mut seen, mut swaps) = (vec![false; v.len()], 0);
            for start in 1..v.len() {
                let (mut at, mut length) = (start, 0usize);
                while !seen[at] { seen[at] = true; at = v[at] as usize; length += 1 }
                swaps += if BUG && length > 1 { length.div_ceil(2) } else { length.saturating_sub(1) };
            }
            swaps",
        smallest: "4\n2 3 4 1\n",
        verdict: "WA",
    }
    a_set_stands_in_for_a_multiset_in_queries {
        spec: "q: int(1, 1e5)\nrepeat q { either { choice(\"ADD\", \"DEL\") int(1, 1e9) } or { choice(\"MIN\") } }",
        brute: "let (mut bag, mut values, mut out) = (Vec::new(), v[1..].iter(), Vec::new());
            for word in &w { match *word {
                b\"ADD\" => bag.push(values.next()),
                b\"DEL\" => { let x = values.next(); if let Some(at) = bag.iter().position(|&y| y == x) { bag.remove(at); } }
                b\"MIN\" => out.push(bag.iter().min().copied().flatten().map_or(0, |x| *x)),
                _ => {}
            } }
            out",
        solution: "let (mut bag, mut values, mut out) = (BTreeMap::new(), v[1..].iter(), Vec::new());
            for word in &w { match *word {
                b\"ADD\" => *bag.entry(*values.next().unwrap()).or_insert(0) += 1,
                b\"DEL\" => { let x = *values.next().unwrap(); if let Some(n @ 2..) = bag.remove(&x) { if !BUG { bag.insert(x, n - 1); } } }
                b\"MIN\" => out.push(bag.keys().next().map_or(0, |x| *x)),
                _ => {}
            } }
            out",
        smallest: "4\nADD 1\nADD 1\nDEL 1\nMIN\n",
        verdict: "WA",
    }
}
