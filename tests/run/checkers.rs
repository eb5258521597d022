//! Checkers, by each protocol.

use super::echo::{assert_first_case, needs, utf16};
use crate::support::Workspace;

/// Each accepts twice the answer, having made sure that the input is the input.
const PROTOCOLS: [(&str, &str); 4] = [
    (
        "testlib",
        "given, output, answer = (open(path).read() for path in argv[1:])
right = int(output) == 2 * int(answer) and given == output
print('ok fine' if right else 'wrong answer not double', file=stderr); exit(0 if right else 1)",
    ),
    (
        "exit-code",
        "given, output, answer = (open(path).read() for path in argv[1:])
right = int(output) == 2 * int(answer) and given == output
print('fine' if right else 'not double'); exit(0 if right else 1)",
    ),
    (
        "kattis",
        "given, answer, output = open(argv[1]).read(), open(argv[2]).read(), stdin.read()
right = int(output) == 2 * int(answer) and given == output
print('fine' if right else 'not double', file=open(argv[3] + 'judgemessage.txt', 'a'), flush=True)
exit(42 if right else 43)",
    ),
    (
        "cms",
        "given, answer, output = (open(path).read() for path in argv[1:])
right = int(output) == 2 * int(answer) and given == output
print(float(right)); print('fine' if right else 'not double', file=stderr)",
    ),
];

fn checked(workspace: &Workspace, problem: &str, settings: &str, checker: &str) {
    workspace.problem(problem, settings);
    workspace.file(&format!("problems/{problem}/checker.py"), format!("from sys import *\n{checker}"));
}

#[test]
fn each_protocol_gets_clean_files_in_its_order_and_its_message_is_reported() {
    needs!("python3", "cat");
    let workspace = Workspace::new();
    for (protocol, checker) in PROTOCOLS {
        checked(&workspace, protocol, &format!("protocol = '{protocol}'"), checker);
        workspace.case(&format!("{protocol}/1"), "4\n", "4\n").case(
            &format!("{protocol}/2"),
            utf16("4"),
            utf16("2"),
        );
    }
    let outcome = workspace.echo(&["-j1"]);
    for (protocol, _) in PROTOCOLS {
        let solution = outcome.exits(1).problem(protocol);
        assert_first_case(&solution, "WA", "not double");
        assert_eq!([&solution["cases"][1]["verdict"], &solution["cases"][1]["message"]], ["AC", "fine"]);
    }
}

#[test]
fn only_a_full_acceptance_within_the_protocol_passes() {
    needs!("python3", "cat");
    let rows = [
        ("testlib", "stderr.write('wrong output format x'); exit(2)", "WA", "wrong output format"),
        ("testlib", "stderr.write('partially correct (0) x')", "WA", "partially correct"),
        ("testlib", "stderr.write('points 0.5'); exit(7)", "WA", "points 0.5"),
        ("testlib", "stderr.write('FAIL bad jury'); exit(3)", "JE", "bad jury"),
        ("testlib", "stderr.write('wrong answer x')", "JE", "stderr"),
        ("testlib", "stderr.write('ok'); exit(1)", "JE", "stderr"),
        ("testlib", "print(0.0); stderr.write('translate:wrong')", "JE", "protocol = \"cms\""),
        ("testlib", "exit(42)", "JE", "protocol = \"kattis\""),
        ("testlib", "1 / 0", "JE", "exception"),
        ("exit-code", "1 / 0", "JE", "exception"),
        ("exit-code", "import threading; threading.Thread(target=lambda: 1 / 0).start()", "JE", "exception"),
        ("exit-code", "exit(2)", "JE", "exited with 2"),
        ("exit-code", "import os; os.abort()", "JE", "checker.py"),
        ("kattis", "exit(0)", "JE", "42 or 43"),
        ("cms", "print(0.5)", "WA", "0.5"),
        ("cms", "print('nan')", "JE", "a number from 0 to 1"),
        ("cms", "pass", "JE", "a number from 0 to 1"),
        ("cms", "print(1); exit(1)", "JE", "exited with 1"),
    ];
    let workspace = Workspace::new();
    for (index, (protocol, checker, ..)) in rows.iter().enumerate() {
        checked(&workspace, &index.to_string(), &format!("protocol = '{protocol}'"), checker);
        workspace.case(&format!("{index}/1"), "1\n", "1\n");
    }
    let outcome = workspace.echo(&[]);
    for (index, (.., verdict, words)) in rows.iter().enumerate() {
        assert_first_case(&outcome.exits(2).problem(&index.to_string()), verdict, words);
    }
}

#[test]
fn a_checker_that_hangs_or_does_not_compile_is_je() {
    needs!("python3", "cat");
    let workspace = Workspace::new();
    checked(&workspace, "hangs", "helper_time_limit = '200ms'", "while True: pass");
    checked(&workspace, "broken", "", "(");
    let outcome = workspace.case("hangs/1", "", "").case("broken/1", "", "").echo(&[]);
    assert_first_case(&outcome.exits(2).problem("hangs"), "JE", "helper_time_limit");
    assert_eq!(outcome.says("problems/broken/checker.py").problem("broken")["verdict"], "JE");
}

#[test]
fn an_uncaught_exception_in_java_or_node_is_no_rejection() {
    needs!("javac", "node", "cat");
    let workspace = Workspace::new();
    workspace.passing("java", "protocol = 'exit-code'").passing("node", "protocol = 'exit-code'");
    workspace.file(
        "problems/java/Checker.java",
        "class C { public static void main(String[] a) { a[9].trim(); } }",
    );
    workspace.file("problems/node/checker.js", "null.field");
    assert_eq!(workspace.echo(&[]).exits(2).cases(), ["1 JE", "1 JE"]);
}

#[test]
fn a_checker_may_need_no_expected_file_and_is_not_asked_after_a_crash() {
    needs!("python3", "cat", "false");
    let workspace = Workspace::new();
    checked(&workspace, "p", "protocol = 'exit-code'", "exit(open(argv[3]).read() != '')");
    workspace
        .file("cases/p/1.in", "1")
        .echo(&[])
        .exits(2)
        .says("has no expected file")
        .says("expected_files = false");
    workspace
        .file("problems/p/problem.toml", "protocol = 'exit-code'\nexpected_files = false")
        .echo(&[])
        .exits(0);
    workspace.report(&["--command", "false"]).exits(1).gives("false", "RE");
}

#[test]
fn a_header_beside_the_checker_is_found_by_either_kind_of_include() {
    needs!("g++", "cat");
    let workspace = Workspace::new();
    workspace
        .passing("p", "")
        .file("problems/p/testlib.h", "#pragma once\n#include <stdio.h>\n#define SAID \"ok found\"");
    let checker = "#include <testlib.h>\n#include \"testlib.h\"\nint main() { fputs(SAID, stderr); }";
    assert_first_case(
        &workspace.file("problems/p/checker.cpp", checker).echo(&[]).problem("p"),
        "AC",
        "found",
    );
}
