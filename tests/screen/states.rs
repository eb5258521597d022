//! What the screen shows as files come, change and go.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use super::terminal::Terminal;
use super::{RIGHT, WRONG, folder, make_old, watch};
use crate::support::{Workspace, have, send};

#[test]
fn starts_with_the_newest_file_and_follows_each_save() {
    if !have("python3") {
        return;
    }
    let workspace = folder();
    let terminal = watch(&workspace, &[]);
    terminal.shows("wrong-answer", "[b.py WA]");
    workspace.file("a.py", "import os\nos._exit(3)\n");
    terminal.shows("crash", "[a.py RE]");
    workspace.file("a.py", RIGHT);
    terminal.shows("pass", "[a.py AC]");
    // A verdict that is not shown goes too, once it is stale.
    workspace.file("tests/b/2.out", "6\n");
    terminal.until("b.py -");
    workspace.file("c.py", RIGHT);
    terminal.shows("no-cases", "[c.py no cases]");
    fs::remove_file(workspace.path("c.py")).unwrap();
    terminal.wait_for("no c.py", |text| !text.contains("c.py"));
}

#[test]
fn a_contest_arrives_from_the_browser_and_is_not_started() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file("judge.toml", "language = 'python'\n");
    let terminal = watch(&workspace, &["--listen", "--port", "0"]);
    let text = terminal.until("green plus").until("listening on").text();
    let port: u16 = text.split("listening on ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    for letter in ["a", "b"] {
        let message = json!({
            "name": format!("{letter} - 합"), "group": "AtCoder - ABC 300", "timeLimit": 2000, "memoryLimit": 256,
            "url": format!("https://atcoder.jp/contests/abc300/tasks/abc300_{letter}"),
            "tests": [{"input": "1 2\n", "output": "3\n"}], "batch": {"id": "round", "size": 2},
        });
        let body = message.to_string();
        let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        let head = "POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json";
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
    terminal.until("[a not started] b not started").shows("arrived", "created problems/abc300/b/main.py");
    workspace.file("problems/abc300/b/main.py", RIGHT);
    terminal.until(" a not started [b AC]");
}

#[test]
fn a_template_is_not_started_and_a_broken_setting_is_shown() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.judge(&["new", "sum", "--lang", "python"]).exits(0);
    workspace.case("sum/1", "1 2\n", "3\n");
    let terminal = watch(&workspace, &[]);
    terminal.shows("not-started", "[sum not started]");
    workspace.file("problems/sum/main.py", RIGHT);
    terminal.until("[sum AC]");
    workspace.file("problems/sum/problem.toml", "time_limt = '1s'\n");
    terminal.shows("broken-setting", "[sum error]");
    workspace.file("problems/sum/problem.toml", "time_limit = '3s'\n");
    terminal.until("[sum AC]").until("of 3 s");
}

#[test]
fn tells_a_pass_that_was_luck_and_a_compile_error() {
    if !have("gcc") {
        return;
    }
    let workspace = Workspace::bare();
    let source = "int printf(const char *, ...), scanf(const char *, ...);\nint a[5], b[5];\nint main() {\n    int n;\n    \
                  scanf(\"%d\", &n);\n    printf(\"%d\\n\", a[n] > 1 << 30);\n}\n";
    workspace.file("a.c", source).file("a.in", "5\n").file("a.ans", "0\n");
    let terminal = watch(&workspace, &[]);
    terminal.shows("luck", "passes, but");
    workspace.file("a.c", source.replace("a[5]", "a[6]"));
    terminal.until("[a.c AC]").until("checks clean");
    workspace.file("a.c", source.replace("a[n]", "missing"));
    terminal.until("[a.c CE]").until("a.c:6:20: error:");
}

#[test]
fn shows_only_the_failing_test_of_many() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::bare();
    let source = "import sys\nfor _ in range(int(input())):\n    a, b = map(int, input().split())\n    \
                  print('\\033[91ma is', a, '\\033[0m', file=sys.stderr)\n    print(a + b - (a == 2))\n";
    workspace.file("a.py", source).file("a.in", "3\n1 1\n2 1\n3 1\n").file("a.ans", "2\n3\n4\n");
    let terminal = watch(&workspace, &[]);
    terminal.shows("one-test-of-many", "test 2 of 3");
    terminal.press("v").shows("all-tests", "a is 3");
}

#[test]
fn lines_up_hangul_follows_a_resize_and_lets_no_escape_through() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::bare();
    workspace.file("인사.py", "print('안녕')\nprint('\\033]0;title\\007')\n");
    workspace.file("인사.in", "가나다\nabc\n").file("인사.ans", "안녕\n잘 가\n");
    let terminal = watch(&workspace, &[]);
    terminal.shows("hangul", "[인사.py WA]");
    terminal.resize(44, 22).shows("narrow", " input │ 가나다");
    terminal.resize(3, 2).resize(80, 24).shows("hangul", "q quit");
    assert!(!terminal.raw().contains("\x1b]0;"));
}

#[test]
fn a_long_strip_shows_the_neighbours() {
    let workspace = Workspace::bare();
    for number in 1..=200 {
        workspace.file(&format!("p{number}.py"), "");
        if number != 100 {
            make_old(&workspace, &format!("p{number}.py"));
        }
    }
    watch(&workspace, &[]).shows("long-strip", "[p100.py");
}

#[test]
fn restores_the_terminal_however_it_ends() {
    let workspace = Workspace::bare();
    for (key, code) in [("q", 0), ("\x03", 130)] {
        let mut terminal = watch(&workspace, &[]);
        terminal.shows("empty", "no solution yet").press(key);
        terminal.ends_restored(code);
    }
    let mut terminal = watch(&workspace, &[]);
    send("-TERM", &terminal.until("no solution yet").judge);
    terminal.ends_restored(143);
}

#[test]
fn the_log_and_other_commands_break_long_lines_between_words() {
    if !have("python3") {
        return;
    }
    let workspace = folder();
    watch(&workspace, &[".", "--log"]).until("Watching: 1 passing");
    workspace.judge(&["watch", "--listen"]).exits(2).says("only the full screen can receive problems");
    workspace.file("long_name_of_a_source.py", RIGHT);
    let terminal = Terminal::start(workspace.command(&["long_name_of_a_source.py"]));
    terminal.shows("wrapped-error", "--page -`");
}

#[test]
fn follows_a_file_that_only_a_run_names() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::bare();
    let source = format!("print(open('{}/' + 'elbat'[::-1]).read())\n", workspace.path("data").display());
    workspace.file("a.py", source).file("data/table", "1").file("a.in", "0\n").file("a.ans", "1\n");
    let terminal = watch(&workspace, &[]);
    terminal.until("[a.py AC]");
    workspace.file("data/table", "2");
    terminal.until("expected 1, found 2");
}

#[test]
fn a_copy_of_the_folders_own_template_is_not_started() {
    let workspace = Workspace::bare();
    workspace.file("template.py", "import sys\n").file("a.py", "import sys\r\n");
    workspace.file("a.in", "1\n").file("a.ans", "1\n");
    watch(&workspace, &[]).until("[a.py not started]");
}

#[test]
fn a_template_leaves_the_screen_once_the_solution_is_written_in_another_language() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.judge(&["new", "sum", "--lang", "cpp"]).exits(0);
    workspace.case("sum/1", "1 2\n", "3\n").file("problems/sum/main.py", "");
    let terminal = watch(&workspace, &[]);
    terminal.until("main.cpp not started");
    workspace.file("problems/sum/main.py", RIGHT);
    assert!(!terminal.until("[sum AC]").text().contains("main.cpp"));
    workspace.judge_with_stdin(&["exec", "sum"], "20 22\n").exits(0).says("42");
    assert!(workspace.path("problems/sum/main.cpp").exists());
}

#[test]
fn a_narrow_screen_cuts_no_hint() {
    if !have("python3") {
        return;
    }
    let workspace = folder();
    let terminal = watch(&workspace, &[]);
    terminal.until("[b.py WA]").resize(40, 24).press("y").until("Esc cancel");
    let words: Vec<_> = terminal.text().split_whitespace().map(str::to_owned).collect();
    assert!(words.join(" ").contains("Enter keep this output as a right answer"), "{}", terminal.text());
}

#[test]
fn a_save_keeps_the_verdict_of_a_neighbour_that_only_has_a_variable_of_its_name() {
    if !have("python3") {
        return;
    }
    let workspace = folder();
    workspace.file("c.py", "").file("c.in", "1 2\n").file("c.ans", "3\n");
    let terminal = watch(&workspace, &[]);
    terminal.until("q quit");
    workspace.file("c.py", "import a\n");
    terminal.until("[c.py AC]");
    workspace.file("b.py", format!("{WRONG}\n"));
    terminal.until("[b.py WA]");
    workspace.file("a.py", format!("{RIGHT}\n")).file("notes.txt", "");
    terminal.until("[a.py AC] b.py WA  c.py -");
}

#[test]
fn a_checkers_refusal_shows_each_answer_once() {
    if !have("python3") {
        return;
    }
    let workspace = folder();
    workspace.file("tests/b/checker.py", "import sys\nsys.stderr.write('bad sum')\nsys.exit(1)\n");
    let text = watch(&workspace, &[]).until("bad sum").text();
    assert_eq!([text.matches("│ expected").count(), text.matches("│ output").count()], [1, 1], "{text}");
}
