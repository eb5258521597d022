//! Loose programs that open a file for their input, or write their answer to one.

use serde_json::json;

use super::{everything_in, judge, report, typed};
use crate::support::{Workspace, have};

const ADD: &str = "print(sum(map(int, input().split())))\n";

fn folder_with(source: &str, text: &str) -> Workspace {
    let folder = Workspace::bare();
    folder.file(source, text).file("input.txt", "1 2\r\n").file("answer.txt", "3\n");
    folder.file("tests/2.in", "20 30\n").file("tests/2.ans", "50\n");
    folder
}

#[test]
fn each_case_is_given_under_the_name_that_the_program_opens() {
    if !have("python3") {
        return;
    }
    let paths = [
        "'input.txt'",
        "'../../data/input.txt'",
        "'input' + '.txt'",
        "os.path.join(os.path.dirname(os.path.abspath(__file__)), 'input.txt')",
    ];
    for path in paths {
        let folder = folder_with("a.py", &format!("import os, sys\nsys.stdin = open({path})\n{ADD}"));
        let outcome = report(&folder, &["a.py"]);
        assert_eq!(outcome.exits(0).cases(), ["1 AC", "2 AC"], "{path}");
        assert_eq!(outcome.solution("a.py")["cases"][1]["remarks"], json!(["read input.txt"]));
    }
    let wrong = folder_with("a.py", "import sys\nsys.stdin = open('input.txt')\nprint(3)");
    assert_eq!(report(&wrong, &["a.py"]).exits(1).cases(), ["1 AC", "2 WA"]);
}

#[test]
fn the_answer_file_is_judged_and_not_the_debug_text() {
    if !have("gcc") {
        return;
    }
    let program = |written: &str, printed: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                int a = 0, b = 0;
                freopen("hay.in", "r", stdin);
                scanf("%d %d", &a, &b);
                fprintf(fopen("hay.out", "w"), "%d\n", {written});
                printf("%d\n", {printed});
            }}"#
        )
    };
    let folder = folder_with("hay.c", &program("a + b", "a"));
    let before = everything_in(&folder);
    judge(&folder, &["hay.c"]).exits(0).says("read hay.in").says("wrote hay.out");
    folder.file("hay.c", program("a", "a + b"));
    judge(&folder, &["hay.c", "--no-explain"]).exits(1).says("what it wrote to hay.out");
    assert_eq!(everything_in(&folder), before);
}

#[test]
fn a_program_that_reads_stdin_is_judged_as_on_the_site() {
    if !have("python3") {
        return;
    }
    // It is right only with the file, which the site does not have.
    let template = "import os\nif os.path.exists('input.txt'):\n    print(sum(map(int, open('input.txt').read().split())))\n\
        else:\n    print(input())";
    assert_eq!(report(&folder_with("a.py", template), &["a.py"]).exits(1).cases(), ["1 WA", "2 WA"]);

    let to_file = format!("import sys\nsys.stdout = open('result.txt', 'w')\n{ADD}");
    judge(&folder_with("a.py", &to_file), &["a.py"]).exits(0).says("wrote result.txt");
    let to_stderr = "import sys\nsys.stderr = open('out.txt', 'w')\nprint(sum(map(int, input().split())), file=sys.stderr)";
    judge(&folder_with("a.py", to_stderr), &["a.py", "--no-explain"]).exits(1);
}

#[test]
fn no_file_of_the_users_is_written() {
    if !have("python3") {
        return;
    }
    let beside = "import os, sys\nhome = os.path.dirname(__file__)\nsys.stdin = open(home + '/input.txt')\n\
        sys.stdout = open(home + '/mine.txt', 'w')\n";
    let folder = folder_with("a.py", &format!("{beside}{ADD}"));
    folder.file("mine.txt", "keep");
    judge(&folder, &["a.py"]).exits(0).says("wrote mine.txt");
    let mine = folder.path("mine.txt");
    folder.file(
        "a.py",
        format!("import sys\nsys.stdin = open('input.txt')\nsys.stdout = open({mine:?}, 'w')\n{ADD}"),
    );
    judge(&folder, &["a.py"]).exits(1);
    assert_eq!(folder.read("mine.txt"), "keep");
}

#[test]
fn a_workspace_and_a_site_that_uses_stdin_stay_strict() {
    if !have("python3") {
        return;
    }
    let leftover = format!("import sys\nsys.stdin = open('input.txt')\n{ADD}");
    let workspace = Workspace::new();
    workspace.file("problems/a.py", &leftover).case("a/1", "1 2\n", "3\n");
    workspace.judge(&[]).exits(1).says("input.txt");

    let folder = Workspace::bare();
    let url = "https://codeforces.com/contest/1/problem/A";
    let prob = json!({"name": "A", "url": url, "tests": [{"input": "1 2", "output": "3"}]});
    folder.file("a.py", &leftover).file(".cph/.a.py_0f.prob", prob.to_string());
    judge(&folder, &["a.py"]).exits(1).says("input.txt");
}

#[test]
fn bless_records_what_such_a_program_answers() {
    if !have("python3") {
        return;
    }
    let folder = folder_with("a.py", &format!("import sys\nsys.stdin = open('input.txt')\n{ADD}"));
    folder.file("tests/3.in", "4 4\n");
    judge(&folder, &["bless", "a.py"]).exits(0);
    assert_eq!(folder.read("tests/3.out"), "8\n");
}

#[test]
fn a_pair_belongs_to_the_source_that_opens_its_input() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("sum.py", format!("import sys\nsys.stdin = open('s3_input.txt')\n{ADD}"));
    folder.file("echo.py", "import sys\n# sys.stdin = open('s5_input.txt')\nprint(input())");
    folder.file("s3_input.txt", "1 2").file("s3_output.txt", "3");
    folder.file("s5_input.txt", "1 2").file("s5_output.txt", "1 2");
    assert_eq!(report(&folder, &["."]).exits(0).cases(), ["s5 AC", "s3 AC"]);
}

#[test]
fn the_one_answer_goes_to_the_opened_input_and_an_input_for_debugging_is_named() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("s1.py", format!("import sys\nsys.stdin = open('GNS_test_input.txt')\n{ADD}"));
    folder.file("GNS_test_input.txt", "1 2").file("output.txt", "3");
    assert_eq!(report(&folder, &["."]).exits(0).cases(), ["GNS_test AC"]);
    folder.file("debug_input.txt", "5 5");
    assert_eq!(
        report(&folder, &["."]).exits(2).says("not judged on debug_input.txt").cases(),
        ["GNS_test AC"]
    );
    judge(&folder, &[".", "--allow-skips"]).exits(0);
}

#[test]
fn exec_and_debug_offer_the_file_too() {
    if !have("python3") {
        return;
    }
    for path in ["'input.txt'", "os.path.dirname(__file__) + '/input.txt'"] {
        let folder = folder_with("a.py", &format!("import os, sys\nsys.stdin = open({path})\n{ADD}"));
        assert_eq!(judge(&folder, &["exec", "a.py", "--case", "2"]).exits(0).stdout.trim(), "50");
        assert_eq!(judge(&folder, &["exec", "a.py"]).exits(0).stdout.trim(), "3");
        typed(&folder, &["debug", "a.py", "--case", "2"], "continue\nquit\n").says("(Pdb) 50");
        std::fs::remove_file(folder.path("input.txt")).unwrap();
        assert_eq!(typed(&folder, &["exec", "a.py"], "4 5\n").exits(0).stdout.trim(), "9");
        assert!(!folder.path("input.txt").exists());
    }
}

#[test]
fn no_source_is_blamed_for_downloads_that_may_not_pair_up() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    for (source, number) in [("sum.py", ""), ("add.py", " (1)"), ("total.py", " (2)")] {
        folder.file(source, format!("import sys\nsys.stdin = open('input{number}.txt')\n{ADD}"));
        folder.file(&format!("input{number}.txt"), "1 2");
    }
    folder.file("output.txt", "3").file("output (1).txt", "another answer");
    let outcome = report(&folder, &["sum.py", "add.py", "total.py"]);
    outcome.exits(2).gives("sum.py", "AC").gives("add.py", "SKIP").gives("total.py", "JE");
    folder.file("input (3).txt", "1 2").file("output (3).txt", "4");
    judge(&folder, &["sum.py"]).exits(2).says("input (3).txt: not judged");
}
