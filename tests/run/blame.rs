//! Whose fault a failure is: the solution's, a helper's, or the machine's.

use super::echo::needs;
use crate::support::{Outcome, Workspace, have};

const JAVA: &str = "class A { public static void main(String[] a) { System.out.println(1); } }";

/// Each row is a protocol, a checker's extension and text, the output that it is shown, and the verdict.
fn assert_checked(rows: &[[&str; 5]]) {
    let workspace = Workspace::new();
    workspace.file("judge.toml", "[languages.sh]\nextensions = ['sh']\nrun = ['sh', '{source}']");
    for (index, [protocol, extension, checker, output, _]) in rows.iter().enumerate() {
        workspace.problem(&index.to_string(), &format!("protocol = '{protocol}'"));
        workspace.file(&format!("problems/{index}/checker.{extension}"), checker);
        workspace.case(&format!("{index}/1"), output, "");
    }
    let outcome = workspace.echo(&[]);
    for (index, row) in rows.iter().enumerate() {
        let solution = outcome.problem(&index.to_string());
        assert_eq!(solution["cases"][0]["verdict"], row[4], "{row:?}\n{solution:#}");
    }
}

#[test]
fn a_pass_says_that_a_thread_crashed() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    let source = "import threading\nthreading.Thread(target=lambda: (print(4), 1 / 0)).start()";
    workspace.file("problems/p.py", source).case("p/1", "", "4");
    workspace.judge(&[]).exits(0).says("a thread crashed");
}

#[test]
fn a_helpers_crash_is_told_from_its_verdict() {
    needs!("python3", "cat", "sh");
    let repeats = "import sys; sys.exit('got\\n' + open(sys.argv[2]).read())";
    let trace = "Traceback (most recent call last):\n  File \"a.py\", line 1\nValueError\n";
    let in_thread = |call| {
        format!("import sys, threading\nt = threading.Thread(target=lambda: {call})\nt.start(); t.join()\n")
    };
    let panics = "fn main() { let _ = std::thread::spawn(|| panic!()).join(); }";
    let catches = "fn main() { let _ = std::panic::catch_unwind(|| panic!()); std::process::exit(1) }";
    assert_checked(&[
        ["exit-code", "py", repeats, "SyntaxError: bad\n", "WA"],
        ["exit-code", "py", repeats, trace, "WA"],
        ["exit-code", "py", "import sys; int(open(sys.argv[2]).read())", trace, "JE"],
        ["exit-code", "py", "import sys; sys.stderr.write('half a line '); 1 / 0", "", "JE"],
        [
            "exit-code",
            "py",
            "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc(); exit(1)",
            "",
            "WA",
        ],
        ["exit-code", "py", "import traceback\n1 / 0", "", "JE"],
        ["exit-code", "py", &in_thread("sys.exit('wrong')"), "", "WA"],
        ["kattis", "py", &(in_thread("1 / 0") + "exit(42)"), "", "JE"],
        ["exit-code", "rs", panics, "", "JE"],
        ["exit-code", "rs", catches, "", "WA"],
        ["exit-code", "sh", "no_such_tool \"$2\" || exit 1", "", "JE"],
    ]);
}

#[test]
fn the_shells_variables_change_no_verdict() {
    needs!("python3", "node", "javac");
    let workspace = Workspace::new();
    let long = "import warnings; warnings.warn(''); print(int('9' * 5000) % 9 + 1)";
    workspace.file("problems/p/main.py", long).file("problems/p/main.js", "console.log(1)");
    workspace.file("problems/p/Main.java", JAVA).case("p/1", "", "1\n");
    let variables = [
        ("FORCE_COLOR", "1"),
        ("NODE_OPTIONS", "--require=missing"),
        ("_JAVA_OPTIONS", "-Xmx512m"),
        ("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"),
        ("PYTHONWARNINGS", "error"),
        ("PYTHONIOENCODING", "utf-16"),
    ];
    Outcome::from(workspace.command(&["-t", "10"]).envs(variables).output().unwrap()).exits(0);
}

#[test]
fn java_runs_the_first_main_in_the_file_and_a_runtime_that_cannot_start_is_je() {
    needs!("javac");
    let workspace = Workspace::new();
    workspace.file("problems/p.java", JAVA.replace("class A", "class Z") + &JAVA.replace('1', "2"));
    workspace.case("p/1", "", "1\n").judge(&["-t", "10"]).exits(0);
    workspace
        .file("judge.toml", "[languages.java]\nrun = ['java', '-XX:Nonsense', '-cp', '{dir}', '{class}']");
    workspace.judge(&[]).exits(2).says("did not start").says("Nonsense");
}

#[test]
fn a_compiler_that_can_build_nothing_is_je() {
    needs!("gcc");
    let workspace = Workspace::new();
    workspace.case("p/1", "", "").file("problems/p.c", "int missing(void); int main() { missing(); }");
    workspace.report(&[]).gives("p.c", "CE");
    workspace
        .file("judge.toml", "[languages.c]\ncompile = ['gcc', '-fnonsense', '-o', '{program}', '{source}']");
    workspace.report(&[]).gives("p.c", "JE").says("-fnonsense");
}

#[test]
fn the_words_of_a_system_error_in_a_source_are_no_fault_of_the_machine() {
    needs!("gcc");
    let workspace = Workspace::new();
    workspace.case("p/1", "", "").file("problems/p/main.c", "#include \"a.h\"\nint main() {}");
    workspace.file("problems/p/a.h", "#error File too large\n").report(&[]).gives("main.c", "CE");
}

#[test]
fn a_solution_that_reads_no_reply_is_not_blocked_by_them() {
    needs!("python3");
    let workspace = Workspace::new();
    let interactor = "for _ in range(3000): print(input() * 2, flush=True)\nexit(42)";
    workspace
        .file("problems/p/interactor.py", interactor)
        .file("problems/p/problem.toml", "protocol = 'kattis'");
    workspace.file("problems/p/main.py", "for _ in range(3000): print('x' * 1000, flush=True)");
    workspace.case("p/1", "", "").judge(&[]).exits(0);
}

#[test]
#[cfg(unix)]
fn neither_the_workspaces_path_nor_another_solution_changes_a_verdict() {
    needs!("javac");
    let workspace = Workspace::bare();
    for name in ["first", "second"] {
        let folder = format!("12:00/problems/p/solutions/{name}");
        workspace.file(&format!("{folder}/Main.java"), JAVA.replace('1', "Helper.ONE"));
        workspace.file(&format!("{folder}/Helper.java"), "class Helper { static int ONE = 1; }");
    }
    workspace.file("12:00/cases/p/1.in", "").file("12:00/cases/p/1.out", "1\n");
    let mut command = workspace.command(&["-C", "12:00", "-t", "10"]);
    Outcome::from(command.env("XDG_CACHE_HOME", workspace.path("cache")).output().unwrap()).exits(0);
}

#[test]
fn a_number_that_is_too_long_to_compare_is_called_so() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.problem("p", "tolerance = 1e-6").case(
        "p/1",
        format!("0.{}", "1".repeat(17_000)),
        "0.111111111",
    );
    workspace.echo(&[]).exits(1).says("over 16,000 characters");
}

#[test]
#[cfg(unix)]
fn checks_go_on_without_sanitizers_that_the_system_lacks() {
    needs!("gcc", "sh");
    let workspace = Workspace::new();
    let like_apple = "case \"$*\" in *=address*) echo 'ld: library not found for -lasan' >&2; exit 1; esac; exec gcc \"$@\"";
    workspace.file("cc.sh", format!("#!/bin/sh\n{like_apple}"));
    std::fs::set_permissions(workspace.path("cc.sh"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    workspace.file("judge.toml", "[languages.c]\ncompile = ['./cc.sh', '-o', '{program}', '{source}']");
    workspace.file("problems/p/main.c", "int main() {}").case("p/1", "", "");
    workspace.file("problems/p/solutions/wraps.c", "int main() { volatile int n = 2147483647; n++; }");
    workspace.report(&["--checked", "--no-explain"]).gives("main.c", "AC").gives("wraps.c", "RE");
}

#[test]
fn a_new_workspace_has_todays_standards() {
    needs!("g++");
    let workspace = Workspace::bare();
    workspace.judge(&["init", "--lang", "rust"]).exits(0);
    workspace
        .case("p/1", "", "")
        .file("problems/p/main.cpp", "static_assert(__cplusplus > 202002); int main() {}");
    workspace.file("problems/p/main.rs", "fn main() { if let Some(n) = Some(1) && n > 0 {} }");
    workspace.judge(&["p"]).exits(0);
}
