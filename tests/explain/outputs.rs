//! What the output tells: the failing test of many, common slips, and what was printed before a crash.

use super::{explained, first_case};
use crate::support::{Workspace, have};

/// Each test is a length and a list. The answer is the list's sum.
const TESTS: &str = "4\n1\n5\n2\n1 2\n3\n7 0 7\n1\n9\n";

fn summing(body: &str) -> Workspace {
    let workspace = Workspace::new();
    let source = format!(
        "kept = 0\nfor _ in range(int(input())):\n    input()\n    a = [*map(int, input().split())]\n    {body}\n"
    );
    workspace.file("problems/p/main.py", source).case("p/1", TESTS, "5\n3\n14\n9\n");
    workspace
}

#[test]
fn the_failing_test_of_many_is_shown_with_its_own_input() {
    if !have("python3") {
        return;
    }
    for body in ["print(sum(set(a)))", "print(sum(x * x // x for x in a))"] {
        let outcome = explained(&summing(body), &[]);
        outcome.says("test 3 of 4, which starts at line 6").says("input │ 3\n").never_says("alone");
        assert_eq!(first_case(&outcome)["test"], 3);
    }
    let forgetful = explained(&summing("kept += sum(a); print(kept)"), &[]);
    forgetful.says("test 2 of 4").says("is everything reset between tests?");
}

#[test]
fn a_spec_splits_what_the_shape_cannot_and_rows_are_not_tests() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let source =
        "for _ in range(int(input())):\n    kind = input()\n    print(input() if kind == 'a' else 0)\n";
    workspace.file("problems/p/main.py", source).case("p/1", "3\na\n4\nb\na\n5\n", "4\n1\n5\n");
    assert!(first_case(&explained(&workspace, &[]))["test"].is_null());
    let spec = "t: int(1, 9)\nrepeat t {\neither {\nchoice(\"a\")\nint(1, 9)\n} or {\nchoice(\"b\")\n}\n}\n";
    workspace.file("problems/p/input.spec", spec).judge(&["validate", "p"]).exits(0);
    assert_eq!(first_case(&explained(&workspace, &[]))["test"], 2);

    // The rank of each number depends on the others.
    let ranks = "a = [int(input()) for _ in range(int(input()))]\nfor x in a: print(sum(y > x for y in a))\n";
    workspace.file("problems/q.py", ranks).case("q/1", "3\n5\n7\n6\n", "3\n1\n2\n");
    assert!(first_case(&explained(&workspace, &["q"]))["test"].is_null());
}

#[test]
fn slips_and_plain_ends_are_named() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("p/1", "1\n", "0.333333\n2\n");
    for (source, words) in [
        ("input('Enter n: '); print(0.333333); print(2)", "among other text such as \"Enter n: 0.333333\""),
        ("print(0.33); print(2)", "too few digits: 0.33 for 0.333333"),
        ("print(2); print(0.333333)", "in another order"),
        ("def solution(n): return n", "set function = \"solution\""),
        ("import sys; sys.exit(3)", "the program itself ends with exit code 3"),
        ("print('so', 'far'); 1 / 0", "printed │ so far"),
    ] {
        explained(workspace.file("problems/p/main.py", source), &[]).exits(1).says(words);
    }
    workspace.file("problems/p/main.py", "print(7)").file("problems/p/README.md", "Do not print any spaces.");
    explained(&workspace, &[]).never_says("hint │");
    workspace.file("problems/p/README.md", "If there are several, print **any** of them.");
    explained(&workspace, &[]).says("only a checker can tell");
}

#[test]
#[cfg(target_os = "linux")]
fn void_main_is_blamed_only_for_an_exit_code_that_the_program_did_not_choose() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("p/1", "", "42\n");
    // The exit code is then what `printf` has returned.
    for (end, words) in [("", "`void main` returns no code"), ("exit(7);", "as by `return 7`")] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nvoid main() {{ printf(\"%d\\n\", 42); {end} }}"
        );
        explained(workspace.file("problems/p/main.c", source), &[]).exits(1).says(words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn c_shows_its_buffered_output_and_only_the_warnings_that_bear() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let source = "#include <stdio.h>\nint main(void) {\n  int unused;\n  long long n = 0;\n  scanf(\"%d\", &n);\n  \
        printf(\"%lld\\n\", n);\n}\n";
    let wrong = explained(workspace.file("problems/p.c", source).case("p/1", "-2\n", "-2\n"), &[]);
    wrong.says("warning │ problems/p.c:5:").says("int *").never_says("unused");
    assert!(first_case(&wrong)["location"].is_null());
    let source = "#include <stdio.h>\nint main(void) {\n  char word[9];\n  scanf(\"%s\", &word);\n  printf(\"%I64d\", 1LL);\n}\n";
    let wrong = explained(workspace.file("problems/p.c", source), &[]);
    wrong.says("p.c:5:").says("only on Windows; write %lld").never_says("p.c:4:");

    let source = "#include <stdio.h>\nvolatile int zero;\nint main(void) {\n  puts(\"so far\");\n  return 7 / zero;\n}\n";
    if cfg!(target_arch = "x86_64") {
        explained(workspace.file("problems/p.c", source), &[]).says("p.c:5:").says("printed │ so far");
    }
    explained(workspace.file("problems/p.c", "int main(void) { return 1; }"), &[]).says("`return 1` in main");
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_that_fails_is_named_unless_the_program_tests_for_it() {
    if !have("gcc") || !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("p/1", "12:30\n", "750\n");
    let judge = |file: &str, reading: &str| {
        let source = format!(
            "#include <stdio.h>\nint h, m;\nchar text[9];\nint main(void) {{\n  {reading}\n  printf(\"%d\\n\", h + m);\n}}\n"
        );
        explained(
            workspace.file(&format!("problems/p/{file}"), source),
            &[&format!("problems/p/{file}"), "-t", "300ms"],
        )
    };
    let mismatch = judge("main.c", r#"for (int i = 0; i < 1; i++) scanf("%d %*c%%%d", &h, &m);"#);
    mismatch.says("main.c:5: scanf cannot read value 2 of 2: the input has `3` there");
    assert_eq!(first_case(&mismatch)["location"]["line"], 5);
    judge("main.cpp", r#"scanf("%d %d", &h, &m);"#).says("main.cpp:5: scanf cannot read value 2");
    judge("main.c", r#"scanf("%d", &h, &m);"#).says("main.c:5:").says("too many arguments");

    // The judge's own library is in the trace, and its addresses must not be looked up in a program this large.
    let long = judge("main.c", &format!("scanf(\"%d %d\", &h, &m);\n{}", "fflush(0);".repeat(1000)));
    assert_eq!(
        first_case(&long)["detail"]["findings"][0]["lines"].as_array().unwrap().len(),
        1,
        "{}",
        long.stderr
    );

    let leftover = r#"freopen("in.txt", "r", stdin); scanf("%d:%d", &h, &m);"#;
    judge("main.c", leftover).says("main.c:5: freopen cannot open `in.txt`").says("`input_file`");
    let endless = r#"freopen("in.txt", "r", stdin); while (getchar() != ':') m++;"#;
    judge("main.c", endless).gives("main.c", "TLE").says("freopen cannot open").never_says("does it wait");
    let to_file = r#"freopen("out.txt", "w", stdout);"#;
    judge("main.c", to_file).says("main.c:5: freopen sends the output to `out.txt`");
    for harmless in [
        r#"while (scanf("%d", &h) == 1) m++;"#,
        r#"for (; scanf("%d", &h) == 1;) m++;"#,
        r#"scanf("%[a-z]", text); printf("", h);"#,
        r#"scanf("%d:%d%s", &h, &m, text);"#,
    ] {
        let outcome = judge("main.c", harmless);
        assert!(first_case(outcome.exits(1))["detail"]["findings"].is_null(), "{}", outcome.stderr);
    }
    workspace.file("problems/p/problem.toml", "input_file = \"in.txt\"\noutput_file = \"out.txt\"");
    judge("main.c", &format!("{leftover} {to_file}")).exits(1).never_says("freopen");
}

#[test]
#[cfg(target_os = "linux")]
fn an_array_that_is_never_set_is_blamed_only_if_the_answer_depends_on_the_build() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("p/1", "7\n", "42\n");
    let judge = |printed: &str| {
        let source = format!(
            "#include <stdio.h>\n#ifdef __OPTIMIZE__\n#define BUILD 1\n#else\n#define BUILD 2\n#endif\nint main(void) {{\n  \
            volatile int seen[200000], n = getchar();\n  n = seen[n] + seen[n + 1];\n  printf(\"%d\\n\", {printed});\n}}\n"
        );
        explained(workspace.file("problems/p.c", source), &[])
    };
    judge("BUILD").says("p.c:9:").says("variables that are never set: overflow");
    assert!(first_case(judge("1").exits(1))["location"].is_null());
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_return_is_blamed_for_a_time_limit_only_if_it_is_reached() {
    if !have("g++") {
        return;
    }
    let source = "#include <cstdio>\nvolatile int n;\nint half(int n) { if (n % 2 == 0) return n / 2; }\n\
        int main() {\n  n = half(getchar());\n  while (n) {}\n}\n";
    let workspace = Workspace::new();
    workspace.file("problems/p.cpp", source).case("p/even", "2", "1\n").case("p/odd", "3", "1\n");
    explained(&workspace, &["-t", "100ms", "--case", "even"]).says("p.cpp:6:").never_says("p.cpp:3:");
    explained(&workspace, &["-t", "100ms", "--case", "odd"]).says("p.cpp:3:").says("ends without a `return`");
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_signature_does_not_hide_the_failed_check() {
    if !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    let source = "#include <vector>\nint main() { return std::vector<long long>(3)[3]; }\n";
    workspace.file("problems/p.cpp", source).case("p/1", "", "");
    workspace.judge(&["--checked"]).exits(1).says("SIGABRT: Assertion");
}

#[test]
fn a_find_of_stress_is_explained() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace
        .file("problems/p/main.py", "print(input('Enter n: '))")
        .file("problems/p/brute.py", "print(input())")
        .file("problems/p/input.spec", "int(1, 1)\n");
    let mut stress = workspace.command(&["stress", "p", "--no-save"]);
    let outcome: crate::support::Outcome = stress.env_remove("JUDGE_EXPLAIN").output().unwrap().into();
    outcome.exits(1).says("print no prompts");
}
