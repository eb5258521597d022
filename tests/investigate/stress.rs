//! `stress`: who is compared with whom, and who gets the blame.

use super::{LIST, SUM, problem, program};
use crate::support::Workspace;

const WRONG_FROM_FIVE: &str = "v[1..].iter().take(4).sum::<i64>()";

#[test]
fn a_failure_is_saved_once_and_over_nothing() {
    let workspace = problem(LIST, &[("main", WRONG_FROM_FIVE), ("brute", SUM)]);
    workspace.judge(&["stress", "p", "--no-save"]).exits(1).says("1 1 1 1 1").says("expected 5, found 4");
    assert!(!workspace.path("cases/p").exists());
    workspace
        .case("p/stress/1", "1\n7\n", "7\n")
        .judge(&["stress", "p"])
        .exits(1)
        .says("cases/p/stress/2.in");
    workspace.judge(&["stress", "p"]).exits(1).says("cases/p/stress/2.in holds this input already");
    let files = ["1.in", "2.in", "2.out"].map(|name| workspace.read(&format!("cases/p/stress/{name}")));
    assert_eq!(files, ["1\n7\n", "5\n1 1 1 1 1\n", "5\n"]);
    assert!(!workspace.path("cases/p/stress/3.in").exists());
    assert_eq!(workspace.report(&["run", "p"]).cases(), ["stress/1 AC", "stress/2 WA"]);
}

#[test]
fn the_job_count_does_not_change_what_a_seed_finds() {
    let rarely_wrong = format!("{SUM} + i64::from({SUM} % 23 == 22 && v[0] > 5)");
    let workspace = problem("n: int(1, 1000)\nints(n, 1, 99)", &[("main", &rarely_wrong), ("brute", SUM)]);
    let found = ["1", "2", "5"].map(|jobs| {
        let flags = [
            "stress",
            "p",
            "--seed",
            "4",
            "--no-save",
            "--runs",
            "5000",
            "--shrink-duration",
            "5min",
            "-j",
            jobs,
        ];
        let text = workspace.judge(&flags).exits(1).text();
        text.lines().map(|line| line.split(" (").next().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert!(found[0] == found[1] && found[0] == found[2], "{found:#?}");
}

#[test]
fn without_a_reference_solutions_meet_each_other_or_only_their_limits() {
    let workspace = problem(LIST, &[("main", WRONG_FROM_FIVE)]);
    workspace.judge(&["stress", "p", "--runs", "30"]).exits(0).says("no answer was checked");
    workspace.file("problems/p/solutions/right.rs", program(SUM));
    workspace.judge(&["stress", "p"]).exits(1).says("disagree");
    workspace
        .judge(&["stress", "problems/p/main.rs"])
        .exits(1)
        .says("cases/p/_stress/1.in holds this input already");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "5\n1 1 1 1 1\n");
    assert!(!workspace.path("cases/p/stress").exists() && !workspace.path("cases/p/_stress/1.out").exists());

    workspace.file("problems/p/problem.toml", "[expect]\n\"main.rs\" = \"WA\"\n");
    workspace.judge(&["stress", "p", "--runs", "30"]).exits(0).says("problems/p/main.rs is left out");
    workspace.file("problems/p/solutions/right.rs", program("[0; 3][v[0] as usize]"));
    workspace.judge(&["stress", "p"]).exits(1).says("RE").says("index out of bounds");
    assert_eq!(workspace.read("cases/p/_stress/2.in"), "3\n1 1 1\n");
}

#[test]
fn the_faults_of_the_reference_are_not_the_solutions() {
    let slow = format!("if v[0] > 6 {{ spin(i64::MAX); }} {SUM}");
    let workspace = problem("n: int(1, 12)\nints(n, 1, 9)", &[("main", SUM), ("brute", &slow)]);
    workspace.file("problems/p/problem.toml", "helper_time_limit = \"200ms\"");
    workspace.judge(&["stress", "p", "--seed", "1", "--runs", "60"]).exits(0).says("skipped as too big");
    workspace.file("problems/p/input.spec", "n: int(7, 7)\nints(n, 1, 9)");
    workspace.judge(&["stress", "p", "--runs", "4"]).exits(2).says("no answer was checked");
    workspace.file("problems/p/brute.rs", program("v[99]"));
    workspace
        .judge(&["stress", "p"])
        .exits(2)
        .says("the reference problems/p/brute.rs failed")
        .says("input:");
    assert!(!workspace.path("cases/p").exists());
}

#[test]
fn an_input_that_is_too_deep_for_the_reference_is_skipped() {
    let rust = "fn down(n: u64) -> u64 { std::hint::black_box(down(std::hint::black_box(n))) + 1 }";
    let rust = program(&format!("{rust} if v[0] > 6 {{ down(0); }} {SUM}"));
    let python = "def total(v): return v[0] + total(v[1:]) if v else 0\n\
        n = int(input())\nprint(total([*map(int, input().split())] + [0] * (n > 6) * 2000))";
    for (tool, file, source) in [("rustc", "brute.rs", rust.as_str()), ("python3", "brute.py", python)] {
        if crate::support::have(tool) {
            let workspace = problem("n: int(1, 12)\nints(n, 1, 9)", &[("main", SUM)]);
            workspace.file(&format!("problems/p/{file}"), source);
            workspace.file("problems/p/problem.toml", "stack_limit = '8MiB'");
            workspace
                .judge(&["stress", "p", "--seed", "1", "--runs", "60"])
                .exits(0)
                .says("skipped as too big")
                .says("recursed too deep");
        }
    }
}

#[test]
fn a_crash_at_the_largest_size_is_found_where_the_reference_cannot_go() {
    let slow = format!("if v[0] > 50 {{ spin(i64::MAX); }} {SUM}");
    let workspace = problem(
        "n: int(1, 300)\nints(n, 1, 9)",
        &[("main", &format!("[0; 300][v[0] as usize] + {SUM}")), ("brute", &slow)],
    );
    workspace.file("problems/p/problem.toml", "helper_time_limit = \"200ms\"");
    workspace.judge(&["stress", "p", "--seed", "1", "--runs", "2000"]).exits(1).says("RE");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), format!("300\n{}\n", ["1"; 300].join(" ")));
}

#[test]
fn the_checker_decides_where_several_answers_are_right() {
    let checker = r#"let file = |i| std::fs::read_to_string(std::env::args().nth(i).unwrap()).unwrap();
        let numbers = |i| file(i).split_whitespace().map(|x| x.parse().unwrap()).collect::<Vec<usize>>();
        let (list, found, answer) = (numbers(1), numbers(2)[0], numbers(3)[0]);
        let (code, word) = [(1, "wrong answer"), (0, "ok"), (3, "FAIL")][(list[found].cmp(&list[answer]) as i32 + 1) as usize];
        eprintln!("{word} position {found}");
        std::process::exit(code)"#;
    let (first, last) =
        ("(1..v.len()).rev().max_by_key(|&i| v[i]).unwrap()", "(1..v.len()).max_by_key(|&i| v[i]).unwrap()");
    let workspace = problem(LIST, &[("main", first), ("solutions/last", last), ("checker", checker)]);
    workspace.judge(&["stress", "p", "--runs", "40"]).exits(0);
    workspace.file("problems/p/main.rs", program("1"));
    workspace.judge(&["stress", "p"]).exits(1).says("WA   problems/p/main.rs: ").says("position 1");
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "2\n1 2\n");

    std::fs::remove_file(workspace.path("problems/p/solutions/last.rs")).unwrap();
    workspace.judge(&["stress", "p", "--runs", "30"]).exits(0).says("the checker did not run");
}

#[test]
fn function_style_problems_get_json_arguments() {
    let workspace = Workspace::new();
    let function = |body: &str| format!("fn solution(rows: Vec<Vec<i64>>, word: String) -> i64 {{ {body} }}");
    workspace.file("problems/p/problem.toml", "function = \"solution\"");
    workspace
        .file("problems/p/input.spec", "let n = int(1, 99)\nrepeat n { ints(2, 0, 9) }\nstring(n, \"a-z \")");
    workspace.file("problems/p/brute.rs", function("(rows.len() + word.len()) as i64"));
    workspace.file("problems/p/main.rs", function("(rows.len().min(1) + word.len()) as i64"));
    workspace.judge(&["stress", "p"]).exits(1).says("rows = [[0,0],[0,0]]");
    assert_eq!(workspace.read("cases/p/stress/1.in"), "[[0,0],[0,0]]\n\"aa\"\n");
    workspace.judge(&["validate"]).exits(0);
}

#[test]
fn an_interactive_solution_meets_the_interactor() {
    let workspace = Workspace::new();
    let example = |name| {
        std::fs::read_to_string(format!("{}/problems/examples/guess/{name}", env!("CARGO_MANIFEST_DIR")))
    };
    for name in ["interactor.rs", "problem.toml", "input.spec", "main.rs"] {
        workspace.file(&format!("problems/p/{name}"), example(name).unwrap());
    }
    workspace.judge(&["stress", "p", "--runs", "20"]).exits(0).says("against the interactor");
    workspace.file(
        "problems/p/main.rs",
        "fn main() { for _ in std::io::stdin().lines().take(1) { println!(\"1\") } }",
    );
    workspace.judge(&["stress", "p"]).exits(1);
    assert_eq!(workspace.read("cases/p/_stress/1.in"), "2 2\n");
}

#[test]
fn with_only_a_generator_the_smallest_failing_size_is_found() {
    let generator = r#"let [seed, size] = [1, 2].map(|i| std::env::args().nth(i).unwrap().parse::<i32>().unwrap());
        assert!(seed >= 0 && (1..=100).contains(&size));
        println!("{size}\n{}", format!("{} ", 1 + seed % 9).repeat(size as usize));
        std::process::exit(0)"#;
    let wrong = "v[1..].iter().take(12).sum::<i64>()";
    let workspace = problem("", &[("main", wrong), ("brute", SUM), ("generator", generator)]);
    assert_eq!(workspace.judge(&["gen", "p", "--seed", "3", "--size", "2"]).stdout, "2\n4 4 \n");
    workspace.judge(&["stress", "p", "--shrink-duration", "5min"]).exits(1).says("SIZE 13");
    assert!(workspace.read("cases/p/stress/1.in").starts_with("13\n"));
    workspace.file("problems/p/generator.rs", program("std::process::exit(7)"));
    workspace.judge(&["stress", "p"]).exits(2).says("generator.rs exited with 7");
}

#[test]
fn a_reference_that_fails_a_sample_accuses_nobody() {
    let workspace = problem(LIST, &[("main", SUM), ("brute", WRONG_FROM_FIVE)]);
    workspace.case("p/sample", "5\n1 2 3 4 5\n", "15\n");
    let complaint = "the reference problems/p/brute.rs is wrong on case sample";
    workspace.judge(&["stress", "p"]).exits(2).says(complaint).says("expected 15, found 10");
    workspace.file("problems/p/main.rs", program("0"));
    workspace.judge(&["shrink", "p", "sample"]).exits(2).says(complaint);
    assert!(!workspace.path("cases/p/stress").exists());
}

#[test]
fn a_reference_that_crashes_on_a_sample_is_not_trusted() {
    let crashes_from_five = format!("{{ assert!(v[0] < 5); {SUM} }}");
    let workspace = problem("", &[("main", WRONG_FROM_FIVE), ("brute", &crashes_from_five)]);
    workspace.case("p/short", "2\n3 4\n", "7\n").case("p/long", "5\n1 2 3 4 0\n", "10\n");
    let outcome = workspace.judge(&["stress", "p", "--runs", "50"]);
    outcome.exits(2).says("the reference problems/p/brute.rs is wrong on case long");
}

#[test]
fn a_solution_that_is_its_own_reference_does_not_pass() {
    let workspace = problem(LIST, &[("main", WRONG_FROM_FIVE)]);
    let outcome = workspace.judge(&["stress", "p", "--runs", "20", "--brute", "problems/p/main.rs"]);
    outcome.exits(2).says("problems/p/main.rs was compared with itself");
}

#[test]
fn a_permutation_that_only_the_cases_show_is_called_a_guess() {
    let workspace = problem("", &[("main", SUM), ("brute", SUM)]);
    workspace.case("p/1", "7\n3 1 7 2 6 4 5\n", "28\n").case("p/2", "9\n9 2 4 1 8 3 7 5 6\n", "45\n");
    workspace.judge(&["stress", "p", "--runs", "30"]).exits(0).says("a was always a permutation");
}

#[test]
fn a_later_attempt_keeps_the_shared_cases_when_one_is_added() {
    let workspace = Workspace::bare();
    workspace.file("a.rs", program(SUM)).file("a_new.rs", program(WRONG_FROM_FIVE));
    workspace.file("a.in", "2\n3 4\n").file("a.out", "7\n").file("_list.spec", LIST);
    let add = ["add", "a_new.rs", "--input", "a.in", "--expected", "a.out"];
    workspace.judge(&add).exits(2).says("a_new.rs gets the cases of a.rs").says("add a.rs");
    workspace.judge(&["stress", "a_new.rs", "--brute", "a.rs", "--spec", "_list.spec"]).exits(1);
    assert_eq!(workspace.read("tests/a/stress/1.out"), "5\n");
    workspace.judge(&["a_new.rs"]).exits(1).says("1/2 cases");
    std::fs::create_dir(workspace.path("tests/a_new")).unwrap();
    workspace.judge(&add).exits(0);
    assert_eq!(workspace.read("tests/a_new/1.out"), "7\n");
}

#[test]
fn a_spec_that_lacks_a_rule_makes_no_case() {
    let spec = format!("{LIST}\n# not understood: The sum is even.\n");
    let workspace = problem(&spec, &[("main", WRONG_FROM_FIVE), ("brute", SUM)]);
    workspace.judge(&["stress", "p"]).exits(1).says("cases/p/_stress/1.in").says("as not understood");
    assert!(!workspace.path("cases/p/stress").exists());
}

#[test]
fn a_search_that_misses_the_real_inputs_says_so() {
    let workspace = problem("n: int(1, 4)\nints(n, 1, 9)", &[("main", SUM), ("brute", WRONG_FROM_FIVE)]);
    let stress = || workspace.judge(&["stress", "p", "--runs", "10"]);
    workspace.case("p/small", "1\n5\n", "5\n");
    stress().exits(0).never_says("note");
    workspace.case("p/sample", "5\n1 2 3 4 5\n", "15\n");
    stress().exits(0).says("never tried").says("cases/p/sample.in: line 1");
    workspace.file("problems/p/generator.rs", r#"fn main() { println!("1\n7") }"#);
    stress().exits(2).says("generator.rs made only 1 different input");
}
