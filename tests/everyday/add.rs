//! `judge add`.

use super::{files, refuses, with_sum};
use crate::support::Workspace;

#[test]
fn takes_files_and_stdin_under_the_next_free_name() {
    let workspace = with_sum();
    workspace.file("cases/sum/input1.txt", "1").file("cases/sum/2.ans", "stray").file("answer", "3\n");
    workspace
        .judge_with_stdin(&["add", "sum", "--expected", "answer"], "1 2\n")
        .exits(0)
        .says("judge run sum");
    assert_eq!([workspace.read("cases/sum/3.in"), workspace.read("cases/sum/3.out")], ["1 2\n", "3\n"]);
    workspace.judge(&["add", "sum", "--input", "answer", "--name", "big/a"]).exits(0).says("judge bless sum");
    workspace
        .judge_with_stdin(&["-C", "problems", "add", "--input", "../answer", "--expected", "-"], "3")
        .exits(0);
    assert_eq!(files(&workspace, "cases/sum"), "2.ans 3.in 3.out 4.in 4.out big/a.in input1.txt");
}

#[test]
fn refuses_what_would_replace_escape_or_mislead() {
    let workspace = with_sum();
    workspace.case("sum/a", "1", "1").file("x", "1").file("cases/sum/output_b.txt", "stray");
    refuses(&workspace, &["add", "sum", "--input", "x", "--name", "A"], "has a case A already");
    refuses(&workspace, &["add", "sum", "--input", "x", "--name", "../x"], "cannot be a name");
    refuses(&workspace, &["add", "sum", "--input", "x", "--name", "b"], "mixed up");
    refuses(&workspace, &["add", "sum", "--input", "x", "--expected", "gone"], "gone: cannot be read");
    refuses(&workspace, &["add", "sum", "--expected", "-"], "both");
    refuses(&workspace, &["add", "sum"], "no input was given");
    refuses(&workspace, &["add", "other", "--input", "x"], "judge new other");
}

#[test]
fn a_table_becomes_function_cases_that_pass() {
    let workspace = Workspace::new();
    workspace.file(
        "problems/count.rs",
        "fn solution(words: Vec<String>, more: usize) -> usize { words.len() + more }",
    );
    let table = "입출력 예\nwords\tn\tresult\n[\"가\", \"a|b\"]\t1\t3\n[]\t0\t0\n";
    workspace.judge_with_stdin(&["add", "count", "--table", "-"], table).exits(0).says("added 2 cases");
    assert_eq!(workspace.read("cases/count/sample-1.in"), "[\"가\", \"a|b\"]\n1\n");
    assert_eq!(workspace.report(&[]).exits(0).cases(), ["sample-1 AC", "sample-2 AC"]);

    let markdown = "\u{feff}| words | n | result |\r\n|:--|--|--:|\r\n| `[\"가\", \"a\\|b\"]` | 1 | 3 |\r\n\r\n|\\[\\]|0|0|";
    let utf16: Vec<u8> = markdown.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for same in [markdown.as_bytes(), &utf16, table.replace('\n', "\t\r").as_bytes()] {
        workspace
            .judge_with_stdin(&["add", "count", "--table", "-"], same)
            .exits(0)
            .says("2 cases already there");
    }
}

#[test]
fn a_table_sets_the_function_beside_other_settings() {
    let workspace = Workspace::new();
    workspace.file("problems/p/main.py", "").file("problems/p/problem.toml", "time_limit = 3 # mine\n");
    workspace.judge_with_stdin(&["add", "p", "--table", "-"], "n\tresult\n1\t2\n").exits(0);
    assert_eq!(workspace.read("problems/p/problem.toml"), "function = \"solution\"\ntime_limit = 3 # mine\n");
}

#[test]
fn a_faulty_table_adds_nothing() {
    let workspace = with_sum();
    for (table, words) in [
        ("1\t2\n3\t4\n", "line 1 holds values"),
        ("a\tresult\n", "no rows"),
        ("a\tresult\r1\t2\r3\r", "line 3 has 1 column"),
        ("a\tresult\n1\t2\n[1, 2\t3\n", "line 3, column a"),
        ("a\tresult\n1,000\t3\n", "without separators"),
        ("a result\n1 2\n", "no table found"),
    ] {
        refuses(workspace.file("table", table), &["add", "sum", "--table", "table"], words);
    }
}
