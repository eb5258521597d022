//! Interactors, by each protocol, and who is to blame.

use super::echo::{assert_first_case, needs};
use crate::support::{Outcome, Workspace};

/// Tells the case's number, and wants it back doubled. The protocol's own part defines the rest.
const GAME: &str = "
number = int(case.read())
print(number, file=mouth, flush=True)
end(ear.readline().strip() == str(2 * number))";

const STREAMS: &str = "case, ear, mouth = open(argv[1]), stdin, stdout\n";
const TESTLIB: &str =
    "def end(right): stderr.write('ok' if right else 'wrong answer not double'); exit(not right)";
const RIGHT: &str = "print(2 * int(input()), flush=True)";

fn play(settings: &str, interactor: &str, solutions: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", settings).file("cases/p/1.in", "21\n");
    workspace.file("problems/p/interactor.py", format!("from sys import *\n{interactor}"));
    for (name, source) in solutions {
        workspace.file(&format!("problems/p/solutions/{name}.py"), format!("import os, sys, time\n{source}"));
    }
    workspace
}

#[test]
fn each_protocol_accepts_and_rejects() {
    needs!("python3");
    let kattis =
        "def end(right): open(argv[3] + 'judgemessage.txt', 'w').write('not double'); exit(43 - right)";
    let cms = "case, ear, mouth = stdin, open(argv[1]), open(argv[2], 'w')
def end(right): print(int(right)); stderr.write('not double')";
    let mut protocols = vec![
        ("testlib", format!("{STREAMS}{TESTLIB}")),
        ("exit-code", format!("{STREAMS}def end(right): stderr.write('not double'); exit(not right)")),
        ("kattis", format!("{STREAMS}{kattis}")),
    ];
    protocols.extend(cfg!(unix).then(|| ("cms", cms.to_owned())));
    for (protocol, interactor) in protocols {
        let settings = format!("protocol = '{protocol}'\nexpected_files = false");
        let outcome = play(&settings, &(interactor + GAME), &[("right", RIGHT), ("wrong", "print(input())")])
            .report(&[]);
        assert_first_case(&outcome.exits(1).gives("right.py", "AC").solution("wrong.py"), "WA", "not double");
    }
}

#[test]
fn whoever_goes_wrong_first_is_to_blame() {
    needs!("python3");
    let rows = [
        ("dies-after-rejection", "input(); print(7007, flush=True); input()", "WA", "not double"),
        ("spins-after-rejection", "print(0, flush=True)\nwhile True: pass", "WA", "not double"),
        ("floods-after-rejection", "while True: print(0, flush=True)", "WA", "not double"),
        ("leaves-at-once", "", "WA", "not double"),
        ("crashes-first", "input(); 1 / 0", "RE", "ZeroDivisionError"),
        ("closes-then-crashes", "os.close(1); time.sleep(0.2); os._exit(3)", "RE", "exit code 3"),
        (
            "crashes-after-acceptance",
            "print(42, flush=True); sys.stdin.read(); sys.exit(3)",
            "RE",
            "exit code 3",
        ),
        ("spins-first", "while True: pass", "TLE", "CPU time"),
        ("spins-after-acceptance", "print(42, flush=True)\nwhile True: pass", "TLE", "CPU time"),
        ("never-flushes", "out = open(1, 'w'); out.write('42\\n'); sys.stdin.read()", "TLE", "deadlock"),
    ];
    let solutions = rows.map(|(name, source, ..)| (name, source));
    let workspace =
        play("expected_files = false\ntime_limit = 0.5", &format!("{STREAMS}{TESTLIB}{GAME}"), &solutions);
    let outcome = workspace.report(&[]);
    for (name, _, verdict, words) in rows {
        assert_first_case(&outcome.solution(&format!("/{name}.py")), verdict, words);
    }
    assert!(outcome.exits(1).stderr.contains("7007") && outcome.stderr.contains("flush after each line"));
}

#[test]
fn a_faulty_interactor_is_je_whatever_the_solution_then_does() {
    needs!("python3");
    for interactor in
        ["1 / 0", "exit(0)", "stderr.write('FAIL'); exit(3)", "print(1, flush=True)\nwhile True: pass"]
    {
        let workspace =
            play("expected_files = false\nhelper_time_limit = 0.5", interactor, &[("right", RIGHT)]);
        assert_first_case(&workspace.report(&[]).exits(2).solution("right.py"), "JE", "interactor.py");
    }
}

#[test]
fn under_testlib_the_log_is_then_compared_or_checked() {
    needs!("python3");
    let logger = "print(open(argv[1]).read().strip(), flush=True); open(argv[2], 'w').write(input()); stderr.write('ok')";
    let workspace = play("", logger, &[("double", RIGHT), ("same", "print(input())")]);
    workspace
        .file("cases/p/1.out", "42\n")
        .report(&[])
        .gives("double.py", "AC")
        .gives("same.py", "WA")
        .says("its log");

    let checker = "from sys import *\nsame = int(open(argv[2]).read()) == 21
stderr.write('ok' if same else 'wrong answer'); exit(not same)";
    workspace
        .file("problems/p/checker.py", checker)
        .report(&[])
        .gives("double.py", "WA")
        .gives("same.py", "AC");
}

#[test]
fn a_missing_flush_fails_whatever_the_environment_says() {
    needs!("python3");
    let forgetful = [("forgetful", "print(2 * int(input())); sys.stdin.read()")];
    let workspace =
        play("expected_files = false\ntime_limit = 0.5", &format!("{STREAMS}{TESTLIB}{GAME}"), &forgetful);
    Outcome::from(workspace.command(&[]).env("PYTHONUNBUFFERED", "1").output().unwrap())
        .exits(1)
        .says("deadlock");
}
