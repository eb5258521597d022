//! Mistakes and violations are named, and whatever is generated validates.

use std::collections::HashSet;

use proptest::prelude::*;

use super::{InputLayout, InputRequest, Size, Spec, samples};
use crate::error::SpecError;

fn parse(source: &str) -> Spec {
    Spec::parse("input.spec", source, InputLayout::Lines).unwrap_or_else(|error| panic!("{error}"))
}

fn generate(spec: &Spec, seed: u64, size: Size, pins: &[(String, i64)]) -> Result<String, SpecError> {
    let request = InputRequest { seed, size, pins };
    let text = spec.generate_text(request)?;
    assert_eq!(text, spec.write(&spec.generate(request)?));
    Ok(text)
}

#[test]
fn mistakes_have_a_place_and_a_fix() {
    let deep_blocks = "repeat 1 {\n".repeat(33);
    let deep_brackets = format!("int(1, {}", "(".repeat(5000));
    let long_sum = format!("n: int(1, 2)\nint(1, n{})", " + n".repeat(5000));
    let table = [
        ("", "1:1: the spec describes no input", "n: int(1, 100)"),
        ("n: itn(1, 5)", "1:4: expected an item, found `itn`", "did you mean int?"),
        ("n: int(1, 5)\nints(N, 1, 5)", "2:6: unknown name `N`", "did you mean n?"),
        ("n = int(1, 5)", "1:1: expected an item", "let n = int"),
        ("int(1, 10**9)", "1:10: unexpected `**`", "2^n"),
        ("n: int(1, 70) int(1, 2^n)", "1:22: `2^n` can overflow", "min("),
        ("1 <= n <= 9", "1:1: expected an item", "n: int(1, 100)"),
        ("n: int(1, 9, total=9)", "1:14: a total is a sum over passes", "repeat t"),
        ("a: int(1, 9)\nrequire a = 2", "2:11: expected a comparison", "=="),
        ("a: int(1, 9)\nrequire a > 9", "2:9: `a > 9` can never hold", "bounds"),
        ("s: string(2, \"a\") int(1, s)", "1:26: `s` is a string", "len(s)"),
        ("text(3, \"a \") int(1, 2)", "1:1: text(...) takes the rest", "put it last"),
        (
            "sorted repeat 2 { string(1, \"a\") }",
            "1:1: `sorted` orders a block by its first item",
            "int(lo, hi)",
        ),
        ("sorted row 2 as i { int(1, i) }", "1:1: sorting moves the passes", "remove `as`"),
        ("graph(3, 2, dag, loops)", "1:7: a dag has no loops", "remove"),
        ("int(1, 2.5)", "1:8: `2.5` is not a whole number", "real("),
        ("int(1, 200,000)", "1:12: expected `step`", "no commas"),
        ("int(5, 10, 200)", "1:12: expected `step`", "ints(count"),
        ("int(5, 1)", "1:5: the range from 5 to 1 is empty", "lower bound first"),
        ("ints(3, 1)", "1:10: expected `,`, found `)`", "ints(count, lo, hi)"),
        ("distinct(10, 1, 5)", "1:10: cannot pick 10 distinct numbers from the 5", "widen"),
        ("graph(3, 4)", "1:10: 4 edges do not fit on 3 vertices", "n * (n - 1) / 2"),
        ("graph(5, 3, connected)", "1:10: 3 edges cannot connect 5 vertices", "n - 1"),
        ("int(1, 1e19)", "1:8: `1e19` overflows 64 bits", "9e18"),
        ("n: int(1, 1e18) int(1, n * n)", "1:24: `n * n` can overflow", "min("),
        ("int(1, 5 / (2 - 2))", "1:12: this divides by zero", "divisor"),
        ("real(0, 1e18, 3)", "1:9: `1e18` overflows", "fewer digits"),
        ("real(0.5, 1)", "1:12: expected `,`", "real(lo, hi, digits)"),
        ("ints(1e9, 1, 9)", "1:6: this makes an input of more than 256 MiB", "lower the count"),
        ("repeat 1e9 { repeat 1e9 { int(1, 1) } }", "1:21: this makes an input of more", "lower the count"),
        ("repeat 2 {\n  k: int(1, 2)\n}\nint(1, k)", "4:8: unknown name `k`", "only in its own block"),
        ("repeat 1e5 as i { ints(i, 1, 9) }", "1:8: this makes an input of more", "lower the count"),
        ("int(1, 2) # a\rint(1, 2) # b\r\nint(2, 1)", "3:5: the range from 2 to 1", "lower bound"),
        ("repeat 2 {\nint(1, 2)", "1:10: this `{` is never closed", "add `}`"),
        ("either { int(1, 2) }", "1:21: expected `or`", "or { ... }"),
        ("n: int(1, 2) n: int(1, 2)", "1:14: the name `n` is already used on line 1", "another name"),
        ("s: ints(2, 1, 2)", "1:1: only an int or a string can have a name", "remove"),
        ("string(2, \"z-a\")", "1:11: the range `z-a` has its higher letter first", "a-z"),
        ("int(1, 2) tree(3)", "1:11: tree(...) makes whole lines", "new line"),
        (&deep_blocks, "33:10: nesting goes past 32 levels", "flatten"),
        (&deep_brackets, "1:40: nesting goes past 32 levels", "flatten"),
        (&long_sum, "2:8: this expression has more than 256 parts", "shorten"),
    ];
    for (source, problem, fix) in table {
        let error = Spec::parse("input.spec", source, InputLayout::Lines).unwrap_err().to_string();
        assert!(error.starts_with(&format!("input.spec:{problem}")), "{source:?} gave {error}");
        assert!(error.split("fix: ").nth(1).unwrap().contains(fix), "{source:?} gave {error}");
    }
}

#[test]
fn violations_name_the_place_and_the_broken_rule() {
    let list = "n: int(1, 5) k: int(1, n)\nints(n, -9, 9)";
    let queries = "repeat 2 { either { choice(\"ADD\") int(1, 9) } or { choice(\"DEL\") } }";
    let table = [
        (list, "2 3\n1 2\n", "line 1, column 3: k = 3 is above the upper bound n = 2"),
        (list, "2 1\n1 -10\n", "line 2, column 3: -10 is below the lower bound -9"),
        (list, "2 1\n1 2 3\n", "line 2, column 1: the number of values is 3, but must be n = 2"),
        (list, "2 1\n1 02\n", "line 2, column 3: expected an integer, found `02`"),
        (list, "2 1\n1  2\n", "line 2, column 2: unexpected white space"),
        (list, "2\n1\n", "line 1, column 2: expected an integer for k, found the end of the line"),
        (list, "1 1\n1\n\n7\n", "line 4, column 1: expected the end of the input, found `7`"),
        ("int(2, 10, step=2)", "3\n", "line 1, column 1: 3 is not 2 plus a multiple of the step 2"),
        ("real(0, 1, 2)", "0.125\n", "line 1, column 1: expected a number with at most 2 decimals"),
        ("sorted(2, 1, 9)", "2 1\n", "line 1, column 3: 1 comes after 2"),
        ("permutation(3)", "1 2 1\n", "line 1, column 5: 1 appears twice"),
        ("grid(2, 2, \".#\")", "..\n.x\n", "line 2, column 2: `x` is not among the letters `.#`"),
        ("tree(4)", "1 2\n2 3\n3 1\n", "line 3, column 1: the edge 3 1 closes a cycle"),
        ("tree(3, ordered)", "1 2\n3 2\n", "line 2, column 1: the edge 3 2 must have its lower vertex first"),
        ("sorted repeat 3 { int(1, 9) }", "2\n2\n1\n", "line 3, column 1: 1 comes after 2"),
        ("increasing repeat 2 { int(1, 9) int(1, 9) }", "2 1\n2 3\n", "line 2, column 1: `2` appears twice"),
        ("graph(3, 2)", "1 2\n2 1\n", "line 2, column 1: the edge 2 1 appears twice"),
        ("graph(4, 3, connected)", "1 2\n2 3\n3 1\n", "line 1, column 1: the graph is not connected"),
        ("repeat 2 { n: int(1, 9, total=10) }", "6\n5\n", "line 2, column 1: the sum of n reaches 11 here"),
        (
            "repeat 2 { let n = int(1, 9, total=3)\nstring(n, \"a\") }",
            "aa\naa\n",
            "line 2, column 1: the sum of n",
        ),
        (
            "a: int(1, 9) b: int(1, 9)\nrequire a != b",
            "3 3\n",
            "line 1, column 1: the condition a != b does not hold for a = 3, b = 3",
        ),
        ("row 3 as i { int(1, i) }", "1 3 1\n", "line 1, column 3: 3 is above the upper bound i = 2"),
        ("distinct repeat 2 { int(0, 9) int(0, 9) }", "1 2\n1 2\n", "line 2, column 1: `1 2` appears twice"),
        ("grid(1, 3, \".\", once=\"SG\")", "SGG\n", "line 1, column 1: the grid has `G` 2 times"),
        ("graph(3, 3, dag, from=0)", "0 1\n1 2\n2 0\n", "line 3, column 1: the edge 2 0 closes a cycle"),
        ("graph(2, 2, directed)", "1 2\n1 2\n", "line 2, column 1: the edge 1 2 appears twice"),
        ("binary_tree(2, 0, 9)", "1 null null 2\n", "line 1, column 13: the node `2` has no parent"),
        (queries, "DEL\nADD 10\n", "line 2, column 5: 10 is above the upper bound 9"),
        (queries, "DEL\nPUT\n", "line 2, column 1: no branch on line 1 of the spec fits: expected `ADD`"),
        ("let n = int(1, 3)\nints(n, 1, 9)", "1 2 3 4\n", "line 1, column 1: the number of values is 4"),
        (
            "let n = int(1, 3)\nints(n, 1, 9)\nints(n, 1, 9)",
            "1 2\n1\n",
            "line 2, column 1: the number of values is 1",
        ),
        ("let n = int(1, 9)\nints(2 * n, 1, 9)", "1 2 3\n", "line 1, column 1: the number of values is 3"),
        (
            "let n = int(1, 9)\nint(1, n)\nints(n, 1, 9)",
            "3\n1 2\n",
            "line 2, column 1: the number of values is 2",
        ),
        (
            "let n = int(1, 9)\nrepeat n { int(1, 5) }",
            "1\n6\n",
            "line 2, column 1: 6 is above the upper bound 5",
        ),
        (
            "let a = int(2, 4)\nlet b = int(2, 4)\nints(a * b, 1, 1)",
            "1 1 1 1 1\n",
            "line 1, column 1: the number of values is 5",
        ),
    ];
    for (source, input, violation) in table {
        let found = parse(source).read(input).unwrap_err().to_string();
        assert!(found.starts_with(violation), "{input:?} gave {found}");
    }
}

#[test]
fn reading_allows_what_editors_leave_and_finds_hidden_counts() {
    let table = [
        ("n: int(0, 5)\nints(n, 1, 9)", "2 \n1 2\t\n\n\n"),
        ("n: int(0, 5)\nints(n, 1, 9)", "0"),
        ("row: int(1, 2) require: int(1, 2) len: int(1, 2)\nints(len, row, require)", "1 2 1\n2\n"),
        ("a: int(0, 9) b: int(0, 9)\nrequire b == 0 or a % b == 0", "3 0\n"),
        ("let n = int(1, 9)\ns: text(n, \"a-z \")\nint(len(s), len(s)) int(-2^2, -2^2)", "a  b \n4 -4\n"),
        ("graph(2, 2, directed)\ngraph(1, 2, multi, loops)", "1 2\n2 1\n1 1\n1 1\n"),
        ("let n = int(1, 9)\nrepeat n { int(1, 9) }\nint(1, 9)", "1\n2\n3\n"),
        ("let n = int(1, 9)\nints(n, 1, 9) ints(n, 1, 9)", "1 2 3 4\n"),
        ("either { int(1, 9) } or { int(1, 9)\nint(1, 9) }", "1\n2\n"),
        ("let lo = int(1, 1e18)\nlet hi = int(lo, lo + 2)\nints(3, lo, hi)", "70 72 71\n"),
        ("repeat 2 { let n = int(1, 9)\nstring(n, \"a\") int(n, n) }", "aaa 3\na 1\n"),
    ];
    for (source, input) in table {
        assert_eq!(parse(source).read(input).err(), None, "{source:?}");
    }
}

#[test]
fn function_arguments_are_json() {
    let source = "let n = int(2, 2)\nrepeat n { ints(2, 7, 7) }\nstring(n, \" \")\ngrid(1, n, \"#\")\n\
                  int(1, 1) choice(true)\nrepeat 1 { int(3, 3)\nchoice(\"x\") }";
    let spec = Spec::parse("input.spec", source, InputLayout::Json).unwrap();
    let text = generate(&spec, 0, Size::Scale(1), &[]).unwrap();
    assert_eq!(text, "[[7,7],[7,7]]\n\"  \"\n[\"##\"]\n[1,true]\n[[3,\"x\"]]\n");
    assert!(spec.read(&text.replace(',', " , ").replace('#', "\\u0023")).is_ok());
    let violation = spec.read(&text.replacen("7,7", "7,\"7\"", 1)).unwrap_err();
    assert_eq!(violation.to_string(), "line 1, column 5: expected an integer, found the string `7`");
}

#[test]
fn a_seed_means_the_same_everywhere() {
    let spec = parse("n: int(4, 9)\nints(n, -1e9, 1e9)\ntree(n) string(2, \"a-z\")");
    let text = "5\n-1 2 2 2 -1\n2 4 bb\n1 3 ba\n5 1 ba\n4 5 aa\n";
    assert_eq!(generate(&spec, 3, Size::Scale(1), &[]).unwrap(), text);
}

#[test]
fn the_largest_input_is_the_largest_that_is_possible() {
    let spec = parse("n: int(1, 10) m: int(0, 1000) k: int(1, n)\ngraph(n, m)");
    assert!(generate(&spec, 0, Size::Largest, &[]).unwrap().starts_with("10 45 10\n"));
    assert!(generate(&spec, 0, Size::Largest, &[("n".into(), 4)]).unwrap().starts_with("4 6 4\n"));
    assert!(generate(&spec, 0, Size::Scale(1), &[("m".into(), 45)]).unwrap().starts_with("10 45 "));
    assert!(
        generate(&spec, 0, Size::Largest, &[("n".into(), 11)])
            .unwrap_err()
            .to_string()
            .contains("n cannot be 11")
    );
    let tests = parse("t: int(1, 1e4)\nrepeat t {\nn: int(1, 2e5)\nints(n, 1, 1e9)\n}");
    assert!(generate(&tests, 0, Size::Largest, &[]).unwrap_err().to_string().contains("more than 256 MiB"));
    let never = parse("n: int(1, 9)\ndistinct(n + 1, 1, n)");
    assert!(generate(&never, 0, Size::Scale(5), &[]).unwrap_err().to_string().contains("2:10: cannot pick"));
}

#[test]
fn the_largest_input_keeps_totals_and_conditions() {
    let tests = parse("t: int(1, 100)\nrepeat t {\nn: int(1, 2000, total=2000)\nints(n, 1, 9)\n}");
    let sizes = |pins| {
        let text = generate(&tests, 0, Size::Largest, pins).unwrap();
        let size = |test: std::ops::Range<usize>| text[test].lines().next().unwrap().parse().unwrap();
        tests.tests(&text).unwrap().into_iter().map(size).collect::<Vec<i64>>()
    };
    assert_eq!(sizes(&[]), [vec![1901], vec![1; 99]].concat());
    assert_eq!(sizes(&[("n".into(), 700)]), [700, 700]);
    let table = [
        ("a: int(1, 1e9) b: int(1, 1e9)\nrequire a + b == 1_500_000_007", "1000000000 500000007\n"),
        ("n: int(1, 1000)\ndistinct row n { int(0, 9) int(0, 9) }", "100\n"),
    ];
    for (source, start) in table {
        assert!(generate(&parse(source), 0, Size::Largest, &[]).unwrap().starts_with(start), "{source}");
    }
}

#[test]
fn bounds_can_be_tightened_and_are_seen_to_be_reached() {
    let source = "n: int(1, 9)\nints(n, 0, 5)";
    let spec = Spec::parse_within("input.spec", source, InputLayout::Lines, &[("n".into(), 2)]).unwrap();
    assert!(spec.read("3\n1 1 1\n").unwrap_err().message.ends_with("above the upper bound 2"));
    let reached = spec.bounds_reached(&spec.read("2\n0 4\n").unwrap());
    assert_eq!(reached, ["the upper bound 2 of n (line 1)", "the lower bound 0 (line 2, column 9)"]);
    assert_eq!(spec.bounds().len(), 4);
}

#[test]
fn a_length_that_is_given_later_on_the_line_is_not_taken_as_known() {
    let spec = parse("let n = int(1, 5)\nints(n, 7, 9) k: int(0, 3) ints(k, 4, 6)");
    assert!(spec.read("7 8 2 4 5\n").is_ok());
    assert!(spec.read("7 8 2 4\n").is_err());
}

#[test]
fn generation_favours_what_breaks_solutions() {
    let spec = parse("ints(30, -1e9, 1e9)\ntree(12)");
    let mut seen = HashSet::new();
    for seed in 0..200 {
        let text = generate(&spec, seed, Size::Scale(10), &[]).unwrap();
        let all: Vec<i64> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
        let (list, ends) = all.split_at(30);
        let kinds = list.iter().collect::<HashSet<_>>().len();
        let degree = (1..=12).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max();
        let features = [
            ("equal", kinds == 1),
            ("few", (2..=4).contains(&kinds)),
            ("sorted", kinds > 9 && list.is_sorted()),
            ("reversed", kinds > 9 && list.iter().rev().is_sorted()),
            ("bounds", list.contains(&1_000_000_000) && list.contains(&-1_000_000_000)),
            ("path", degree == Some(2)),
            ("star", degree == Some(11)),
        ];
        seen.extend(features.into_iter().filter(|feature| feature.1).map(|feature| feature.0));
    }
    assert_eq!(seen.len(), 7, "{seen:?}");
}

/// `text` with a few stretches replaced by pieces of the grammar.
fn mangled(text: &str, edits: &[(usize, usize, usize)]) -> String {
    let pieces = [
        "", "(", ")", "{", "}", "\n", "\"", "\\", "-", ",", "[", "]", " ", "0", "9e18", "1e99", "é", "/", ".",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for &(at, length, piece) in edits {
        let start = at % (chars.len() + 1);
        chars.splice(start..(start + length % 3).min(chars.len()), pieces[piece % pieces.len()].chars());
    }
    chars.into_iter().collect()
}

fn edits() -> impl Strategy<Value = Vec<(usize, usize, usize)>> {
    proptest::collection::vec(any::<(usize, usize, usize)>(), 1..3)
}

/// Some random specs have no input. Such a case does not count, and too many of them fail the test.
fn generated(spec: &Spec, seed: u64, size: Size) -> Result<String, TestCaseError> {
    generate(spec, seed, size, &[]).map_err(|error| TestCaseError::reject(error.to_string()))
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 150, ..samples::config(400) })]

    #[test]
    fn whatever_is_generated_validates(spec in samples::any_spec(), seed: u64, scale in 0..30u8) {
        let size = match scale {
            0 => Size::Largest,
            20..25 => Size::Hard(crate::HardChoices::any(&mut crate::Random::new(seed))),
25.. => Size::Hard(crate::Random::new(seed).pick(&crate::HardChoices::standard(&spec))),
            _ => Size::Scale(scale),
        };
        let text = generated(&spec, seed, size)?;
        let read = spec.read(&text);
        prop_assert!(read.is_ok(), "{:?} in\n{}for\n{}", read, text, spec.source);
        let again = spec.write(&read.unwrap());
        prop_assert!(spec.read(&again).is_ok(), "{}for\n{}", again, spec.source);
    }

    #[test]
    fn the_parser_never_panics(source in samples::any_source(), edits in edits(), noise in "\\PC{0,40}") {
        for source in [mangled(&source, &edits), noise] {
            if let Err(error) = Spec::parse("input.spec", &source, InputLayout::Lines) {
                prop_assert!(error.to_string().contains("fix: "));
            }
        }
    }

    #[test]
    fn a_damaged_input_is_refused_or_still_fits(spec in samples::any_spec(), seed: u64, edits in edits()) {
        let text = mangled(&generated(&spec, seed, Size::Scale(3))?, &edits);
        match spec.read(&text) {
            // Fixing checks every bound by other code than reading does.
            Ok(input) => prop_assert_eq!(spec.fix(&input, None), Some(input), "{}for\n{}", text, spec.source),
            Err(violation) => prop_assert!(violation.line <= text.lines().count() + 1),
        }
    }
}
