use std::fs;
use std::process::Stdio;

use super::{CASES, can_confine, cold, echo_problem, judge_trials, warm, warm_count};
use crate::support::{eventually, have, send};

const ECHO: &str = "print(input())\n";

/// Prints its input, and then does `extra` if that is 9.
fn on_nine(imports: &str, extra: &str) -> String {
    format!(
        "import {imports}\nn = int(input())\nprint(n)\nif n == 9:\n    {}\n",
        extra.replace('\n', "\n    ")
    )
}

#[test]
fn every_way_to_read_and_print_works() {
    if !have("python3") {
        return;
    }
    let trials = [
        warm("open0.py", "AC", "print(open(0).read().strip())"),
        warm("raw.py", "AC", "import os\nos.write(1, os.read(0, os.fstat(0).st_size))"),
        warm("device.py", "AC", "open('/dev/stdout', 'w').write(open('/dev/stdin').read())"),
        warm("unflushed.py", "AC", "out = open(1, 'w')\nout.write(input())"),
        warm("at_exit.py", "AC", "import atexit\natexit.register(print, input())"),
        warm(
            "guard.py",
            "AC",
            "import sys\nif __name__ == '__main__' and sys.argv == [__file__]:\n print(input())\n exit()",
        ),
        warm("state.py", "AC", "import math\nmath.n = getattr(math, 'n', 0) + int(input())\nprint(math.n)"),
    ];
    judge_trials(&echo_problem(), &[], &trials);
}

#[test]
fn what_happens_at_the_exit_counts() {
    if !have("python3") {
        return;
    }
    let late_thread = "threading.stack_size(1 << 26)\nthreading.Timer(0.05, print, [0]).start()";
    let trials = [
        warm("at_exit.py", "WA", on_nine("atexit", "atexit.register(print, 0)")),
        warm("thread.py", "WA", on_nine("threading", late_thread)),
        warm("file.py", "WA", on_nine("os", "out = open(os.dup(1), 'w')\nout.write('0')")),
        warm("del.py", "WA", on_nine("sys", "class A:\n def __del__(self): print(0)\na = A()")),
        warm("kept.py", "WA", on_nine("math", "class A:\n def __del__(self): print(0)\nmath.a = A()")),
        warm("code.py", "RE", on_nine("sys", "sys.exit(3)")),
        warm("signal.py", "RE", on_nine("os", "print(end='', flush=True)\nos.abort()")),
    ];
    judge_trials(&echo_problem(), &[], &trials);
}

#[test]
fn a_program_that_may_vary_or_leave_something_starts_anew() {
    if !have("python3") {
        return;
    }
    let trials = [
        cold("hash.py", "AC", on_nine("sys", "hash('a')")),
        cold("braces.py", "AC", on_nine("sys", "list({'a', 'b'})")),
        cold("views.py", "AC", on_nine("sys", "a = {}\nlist(a.keys() | 'ab')")),
        cold("chance.py", "AC", on_nine("random", "pass")),
        cold("child.py", "AC", on_nine("os", "os.system('true')")),
        cold("leftover.py", "AC", "open('note', 'x')\nprint(input())"),
        warm("dict.py", "AC", "d = {1: int(input()) + 1}\nfor k, v in d.items(): print(v - k)"),
    ];
    judge_trials(&echo_problem(), &[], &trials);
}

#[test]
fn limits_are_decided_by_a_new_process() {
    if !have("python3") {
        return;
    }
    let workspace = echo_problem();
    let trials = [
        warm("memory.py", "MLE", on_nine("sys", "a = b'x' * (62 << 20)")),
        warm("output.py", "OLE", on_nine("sys", "print(' ' * 2000)")),
    ];
    workspace.file("problems/echo/problem.toml", "output_limit = \"1KiB\"\n");
    judge_trials(&workspace, &["-m", "64MiB"], &trials);
}

#[test]
fn pypy_functions_and_checkers_run_warm() {
    if !have("python3") || !have("pypy3") {
        return;
    }
    let workspace = echo_problem();
    workspace.file("problems/echo/problem.toml", "language = \"pypy\"\n");
    judge_trials(&workspace, &[], &[warm("main.py", "WA", on_nine("atexit", "atexit.register(print, 0)"))]);

    let workspace = echo_problem();
    workspace.file("problems/echo/problem.toml", "function = \"f\"\n");
    let method = "class Solution:\n def f(self, n): return floor(n) + (n == 9)";
    judge_trials(&workspace, &[], &[warm("main.py", "WA", method)]);

    let workspace = echo_problem();
    let parents = workspace.temp().join("parents");
    let checker = format!(
        "import sys\nopen({parents:?}, 'a').write(open('/proc/self/cmdline').read() + '\\n')\n\
         sys.exit(0 if open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split() else 1)"
    );
    workspace
        .file("problems/echo/checker.py", checker)
        .file("problems/echo/problem.toml", "protocol = \"exit-code\"\n");
    judge_trials(&workspace, &[], &[warm("main.py", "WA", on_nine("sys", "print(0)"))]);
    assert!(fs::read_to_string(parents).unwrap().contains("judge_host.py"));
}

#[test]
fn the_sandbox_holds_for_a_warm_run() {
    if !have("python3") || !can_confine() {
        return;
    }
    let workspace = echo_problem();
    let peek = format!("open({:?})", workspace.path("cases/echo/9.out"));
    let trials = [
        warm("peek.py", "RE", on_nine("sys", &peek)),
        warm("device.py", "AC", "print(open('/dev/stdin').read(), end='')"),
    ];
    judge_trials(&workspace, &["--sandbox"], &trials);
}

#[test]
fn solutions_that_follow_one_another_in_a_supervisor_share_nothing() {
    if !have("python3") || !can_confine() {
        return;
    }
    let workspace = echo_problem();
    let peek = format!("open({:?})", workspace.path("problems/echo/solutions/a.py"));
    let mut trials = Vec::from(["a.py", "b.py", "c.py", "d.py"].map(|name| warm(name, "AC", ECHO)));
    // The first host has rested long enough by now, so this one takes its place.
    trials.push(warm("peek.py", "RE", on_nine("sys", &peek)));
    judge_trials(&workspace, &["--sandbox"], &trials);
}

#[test]
fn the_switch_and_the_cache_keep_runs_cold() {
    if !have("python3") {
        return;
    }
    let workspace = echo_problem();
    workspace.file("problems/echo/main.py", ECHO);
    assert_eq!(warm_count(&workspace.report(&["run", "-j", "1"]), "main.py"), CASES - 1);
    let switched_off = workspace.command(&["run", "--json", "-"]).env("JUDGE_WARM", "0").output().unwrap();
    assert_eq!(warm_count(&switched_off.into(), "main.py"), 0);
    if process::can_observe() {
        assert_eq!(warm_count(&workspace.report(&["run", "--cached"]), "main.py"), 0);
    }
}

#[test]
fn a_killed_judge_leaves_no_host() {
    if !have("python3") {
        return;
    }
    let workspace = echo_problem();
    let note = workspace.temp().join("stat");
    let wait =
        format!("open({note:?}, 'w').write(open('/proc/self/stat').read())\nthreading.Event().wait(100)");
    workspace.file("problems/echo/main.py", on_nine("threading", &wait));
    let mut judge = workspace.command(&["run", "-j", "1"]).stdout(Stdio::null()).spawn().unwrap();
    eventually("the run waits", || fs::read_to_string(&note).is_ok_and(|stat| stat.ends_with('\n')));
    let stat = fs::read_to_string(&note).unwrap();
    let fields: Vec<_> = stat.split(' ').collect();
    let command_lines = [fields[0], fields[3]].map(|pid| format!("/proc/{pid}/cmdline"));
    let is_host = |path: &String| fs::read_to_string(path).is_ok_and(|words| words.contains("judge_host.py"));
    assert!(command_lines.iter().all(is_host));

    send("-KILL", &judge);
    judge.wait().unwrap();
    eventually("the host and its copy are gone", || !command_lines.iter().any(is_host));
}
