//! Plain scripts as checkers and interactors, and the nonsense that they are tried on first.

use super::echo::{assert_first_case, needs};
use crate::support::{Workspace, have};

#[test]
fn a_plain_checker_needs_no_protocol_and_must_refuse_nonsense() {
    needs!("python3", "cat");
    let rows = [
        ("", "assert found == right", "1", "AC", ""),
        ("", "assert found == right", "2", "WA", "assert found == right"),
        ("", "assert found == right, 'not the same'", "2", "WA", "not the same"),
        ("", "exit(int(found) != int(right))", "1", "AC", ""),
        ("", "exit(int(found) != int(right))", "2", "WA", "rejected"),
        ("", "exit(int(found) != int(right))", "x", "JE", "exception"),
        ("", "pass", "2", "JE", "accepts nonsense"),
        ("", "stderr.write('ok')", "2", "JE", "accepts nonsense"),
        ("", "print(float(int(found) == int(right)))", "2", "JE", "may be a score"),
        ("", "print('AC' if int(found) == int(right) else 'WA')", "2", "JE", "says `WA`"),
        (
            "protocol = 'exit-code'",
            "print('OK' if int(found) == int(right) else 'Incorrect!')",
            "2",
            "JE",
            "exit with 1",
        ),
        ("protocol = 'exit-code'", "assert found == right", "2", "JE", "exception"),
        ("protocol = 'cms'", "print(1)", "2", "JE", "accepts nonsense"),
        ("compare = 'none'", "pass", "2", "AC", ""),
    ];
    let workspace = Workspace::new();
    for (index, (settings, check, output, ..)) in rows.iter().enumerate() {
        let checker =
            format!("from sys import *\nfound, right = (open(path).read() for path in argv[2:])\n{check}");
        workspace.problem(&index.to_string(), settings).case(&format!("{index}/1"), output, "1");
        workspace.file(&format!("problems/{index}/checker.py"), checker);
    }
    let outcome = workspace.echo(&[]);
    for (index, (.., verdict, words)) in rows.iter().enumerate() {
        assert_first_case(&outcome.problem(&index.to_string()), verdict, words);
    }
    assert_eq!(outcome.problem("13")["cases"][0]["checked"], false);
}

#[test]
fn a_failed_assertion_rejects_in_every_language() {
    needs!("cat");
    let checkers = [
        (
            "gcc",
            "checker.c",
            "#include <assert.h>\n#include <stdio.h>\nint main(int n, char **paths) { assert(fgetc(fopen(paths[2], \"r\")) == '1'); }",
        ),
        (
            "rustc",
            "checker.rs",
            "fn main() { assert_eq!(std::fs::read(std::env::args().nth(2).unwrap()).unwrap(), b\"1\\n\"); }",
        ),
        (
            "rustc",
            "checker.rs",
            "fn main() {\n let é = std::fs::read(std::env::args().nth(2).unwrap()); assert!(é.unwrap() == b\"1\\n\", \"not one\");\n}",
        ),
        ("node", "checker.js", "require('assert')(require('fs').readFileSync(process.argv[3]) == '1\\n')"),
        (
            "javac",
            "Checker.java",
            "class C { public static void main(String[] a) throws Exception { int n = new java.util.Scanner(new java.io.File(a[1])).nextInt(); assert n == 1; } }",
        ),
    ];
    for (_, file, checker) in checkers.into_iter().filter(|(tool, ..)| have(tool)) {
        let workspace = Workspace::new();
        workspace.passing("p", "").case("p/2", "2", "2").file(&format!("problems/p/{file}"), checker);
        assert_eq!(workspace.echo(&[]).cases(), ["1 AC", "2 WA"], "{file}");
    }
}

#[test]
fn another_panic_of_a_rust_checker_is_its_own_fault() {
    needs!("cat");
    let workspace = Workspace::new();
    let checker = "fn main() { assert!(std::env::args().nth(9).expect(\"not one\") == \"\"); }";
    workspace.passing("p", "").file("problems/p/checker.rs", checker);
    assert_eq!(workspace.echo(&[]).cases(), ["1 JE"]);
}

#[test]
fn an_interactive_problem_needs_only_its_interactor_and_an_input() {
    needs!("python3");
    let workspace = Workspace::new();
    let ask = "import sys\nsecret = open(sys.argv[1]).read().strip(); print(secret, flush=True)\n";
    workspace.file("cases/p/1.in", "7").file("problems/p/main.py", "print('! ' + input())");
    workspace.file("problems/p/interactor.py", format!("{ask}assert input() == '! ' + secret"));
    workspace.judge(&["--show"]).exits(0).says("interactor > 7").says("solution   > ! 7");

    workspace
        .file("problems/p/interactor.py", format!("{ask}input()"))
        .judge(&[])
        .exits(2)
        .says("accepts nonsense");
    let logger = format!("{ask}open(sys.argv[2], 'w').write(str(int(input()[2:])))");
    workspace.file("problems/p/interactor.py", logger).judge(&[]).exits(2).says("wrote a log");
}

#[test]
fn a_sample_dialogue_judges_nothing() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "interactive = true").case("p/1", "7", "? 1\n! 7");
    workspace.file("problems/p/main.py", "(").report(&[]).exits(1).gives("main.py", "CE");
    workspace.file("problems/p/main.py", "print('! 7')").report(&[]).exits(2).says("--helper interactor");
    workspace.file("problems/p/interactor.py", "assert input() == '! 7'").judge(&[]).exits(0);
}
