//! `gen` and `validate`.

use super::{LIST, SUM, problem};
use crate::support::Workspace;

const EVEN_SUM: &str =
    r#"if v[1..].iter().sum::<i64>() % 2 != 0 { eprintln!("the sum is odd"); std::process::exit(3) }"#;

#[test]
fn the_repository_has_a_spec_that_fits_the_cases_of_every_problem() {
    let outcome = Workspace::bare().judge(&["-C", env!("CARGO_MANIFEST_DIR"), "validate"]);
    outcome.exits(0).says("dice").says("0 invalid").never_says("not checked");
}

#[test]
fn gen_repeats_by_seed_and_obeys_its_flags() {
    let workspace = problem(LIST, &[("main", SUM)]);
    let generate = |flags: &[&str]| workspace.judge(&[&["gen", "p"], flags].concat());
    let first = generate(&[]);
    let seed = first.exits(0).stderr.split_whitespace().find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(generate(&["--seed", seed]).text(), first.stdout);
    assert_ne!(generate(&["--seed", "1"]).stdout, generate(&["--seed", "2"]).stdout);
    assert_eq!(generate(&["--max"]).stdout.split_whitespace().count(), 200_001);
    assert_eq!(generate(&["--set", "n=1e3"]).stdout.split_whitespace().count(), 1001);
    generate(&["--set", "n=0"]).exits(2).says("input.spec:1:1: n cannot be 0");
    generate(&["--set", "N=1"]).exits(2).says("did you mean n?");
    generate(&["--set", "n"]).exits(2).says("as in n=5");
}

#[test]
fn a_missing_or_faulty_spec_is_explained_by_every_command() {
    for (spec, words) in [
        ("", "problems/p/input.spec is missing"),
        ("n: int(1, 5)\nints(m, 1, 5)", "input.spec:2:6: unknown name"),
    ] {
        let workspace = problem(spec, &[]);
        workspace.file("problems/p/main.rs", "fn main() {}");
        let commands: [&[&str]; 5] = [
            &["gen", "p"],
            &["validate"],
            &["stress", "p"],
            &["shrink", "p", "1"],
            &["bench", "p", "--growth", "n"],
        ];
        // No spec can be inferred from a case with doubled spaces.
        workspace.case("p/1", "1  1\n", "1\n");
        for command in commands {
            workspace.judge(command).exits(2).says(words);
        }
    }
}

#[test]
fn validate_names_each_fault_and_takes_files_as_editors_save_them() {
    let workspace = problem("", &[("main", SUM), ("validator", EVEN_SUM)]);
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    workspace.file("problems/p/input.spec", utf16(&LIST.replace('\n', "\r\n")));
    workspace.case("p/1", "\u{feff}2\r\n1 3", "4").case("p/2", utf16("1\r\n2\r\n"), "2");
    workspace.judge(&["validate"]).exits(0).says("2 inputs checked");
    workspace.case("p/3", "2\n4 0\n", "4").case("p/4", "1\n3\n", "3").case("p/5", b"1\n\xff\n", "3");
    workspace
        .judge(&["validate", "p"])
        .exits(1)
        .says("cases/p/3.in: line 2, column 3: 0 is below the lower bound 1")
        .says("cases/p/4.in: problems/p/validator.rs refuses it: the sum is odd")
        .says("cases/p/5.in: line 2, column 1: this is not UTF-8");
    workspace.judge(&["validate", "p", "--case", "1"]).exits(0).says("1 input checked");
}

#[test]
fn the_validator_filters_what_is_generated_and_shrunk() {
    let wrong = format!("{SUM} + i64::from(v[0] >= 3)");
    let workspace = problem(LIST, &[("main", &wrong), ("brute", SUM), ("validator", EVEN_SUM)]);
    for seed in ["1", "2", "3", "4", "5"] {
        let input = workspace.judge(&["gen", "p", "--seed", seed]).stdout;
        assert_eq!(
            input.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum::<i64>() % 2,
            0
        );
    }
    workspace.judge(&["stress", "p", "--seed", "1"]).exits(1);
    assert_eq!(workspace.read("cases/p/stress/1.out"), "4\n");

    workspace.file("problems/p/input.spec", "int(1, 1) int(1, 1)");
    workspace.judge(&["stress", "p", "--runs", "5"]).exits(2).says("none of 5 generated inputs was valid");
}
