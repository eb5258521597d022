use std::collections::BTreeSet;
use std::fs;

use crate::support::{Workspace, have};

const BRUTE: &str = "print(input())\n";
/// Counts up with each input, so that a failure comes long after the runs have become warm.
const GENERATOR: &str = "import os\nprint(os.path.getsize(COUNT))\nopen(COUNT, 'a').write('x')\n";

fn counting_problem() -> Workspace {
    let workspace = Workspace::new();
    let count = workspace.temp().join("count");
    fs::write(&count, "").unwrap();
    workspace
        .file("judge.toml", "time_limit = \"30s\"\n")
        .file("problems/echo/generator.py", GENERATOR.replace("COUNT", &format!("{count:?}")))
        .file("problems/echo/brute.py", BRUTE)
        .case("echo/1", "1\n", "1\n");
    workspace
}

/// The program is always wrong on 20. It is wrong on 15 only in a new process, which shows that the search was
/// warm by then. And it is wrong on 35 only in a host.
fn finds_only_the_real_failure(workspace: &Workspace, file: &str, source: &str) {
    workspace.file(&format!("problems/echo/{file}"), source);
    let words = ["stress", "echo", "-j", "1", "--runs", "30", "--no-save", "--shrink-duration", "1ms"];
    workspace.judge(&words).exits(1).says("wrong20");
    workspace.judge(&words).exits(0);
}

#[test]
fn a_warm_failure_is_only_a_candidate() {
    if !have("python3") || !have("node") || !have("gcc") {
        return;
    }
    let script = r#"require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
            globalThis.n = (globalThis.n ?? 0) + Number(line);
            const isWarm = typeof URL === "undefined";
            console.log(n === 20 || n === (isWarm ? 35 : 15) ? "wrong" + n : n);
            process.exit(0);
        });"#;
    finds_only_the_real_failure(&counting_problem(), "main.js", script);
    let native = r#"#include <stdio.h>
        #include <stdlib.h>
        int n;
        int main(void) {
            int read;
            scanf("%d", &read);
            n += read;
            printf(n == 20 || n == (getenv("LD_BIND_NOW") ? 35 : 15) ? "wrong%d\n" : "%d\n", n);
        }"#;
    finds_only_the_real_failure(&counting_problem(), "main.c", native);
}

#[test]
fn a_javascript_function_runs_warm() {
    if !have("python3") || !have("node") {
        return;
    }
    let workspace = counting_problem();
    workspace
        .file("problems/echo/problem.toml", "function = \"f\"\n")
        .file("problems/echo/brute.py", "def f(n): return n");
    let source = r#"let total = 0;
        function f(n) {
            console.log("noise");
            total += n;
            return total === 20 || total === (typeof URL === "undefined" ? 35 : 15) ? "wrong" + n : n;
        }"#;
    finds_only_the_real_failure(&workspace, "main.js", source);
}

/// Searches with a program that is right in a new process, and returns in how many processes its 20 runs were made.
fn processes_of(source: &str) -> usize {
    let workspace = counting_problem();
    let log = workspace.temp().join("log");
    let note = format!("import os\nwith open({log:?}, 'a') as log: print(os.getpid(), file=log)\n");
    workspace.file("problems/echo/main.py", note + source);
    workspace.judge(&["stress", "echo", "-j", "1", "--runs", "20", "--no-save"]).exits(0);
    let log = fs::read_to_string(log).unwrap();
    assert_eq!(log.lines().count(), 20, "a warm run failed: {source}");
    log.lines().collect::<BTreeSet<_>>().len()
}

#[test]
fn a_copy_of_python_serves_a_search_until_a_run_changes_it() {
    if !have("python3") {
        return;
    }
    let tidy = [
        "import sys\nassert sys.getrecursionlimit() < 5000 and 'n' not in dir()\n\
         sys.setrecursionlimit(5000)\nn = input()\nprint(n)\nexit()",
        "file = open(0)\nprint(file.read(), end='')",
    ];
    for source in tidy {
        assert!(processes_of(source) < 10, "{source}");
    }
    let untidy = [
        "import math\nmath.n = getattr(math, 'n', 0) + int(input())\nprint(math.n)",
        "out = open(1, 'w')\nout.write(input())",
        "import decimal\nassert decimal.getcontext().prec == 28\ndecimal.getcontext().prec = 5\nprint(input())",
    ];
    for source in untidy {
        assert_eq!(processes_of(source), 20, "{source}");
    }
}

#[test]
fn an_input_that_has_passed_is_run_again_only_now_and_then() {
    if !have("python3") {
        return;
    }
    let runs = |most: u32| {
        let workspace = Workspace::new();
        let log = workspace.temp().join("log");
        workspace
            .file("judge.toml", "time_limit = \"30s\"\n")
            .file("problems/p/input.spec", format!("n: int(1, {most})\n"))
            .file("problems/p/main.py", format!("with open({log:?}, 'a') as log: print(input(), file=log)"));
        workspace.judge(&["stress", "p", "-j", "1", "--seed", "1", "--runs", "1500", "--no-save"]).exits(0);
        let log = fs::read_to_string(log).unwrap();
        (log.lines().count(), log.lines().collect::<BTreeSet<_>>().len())
    };
    assert_eq!(runs(3), (1500, 3));
    let (all, different) = runs(1_000_000_000);
    assert!(different > 200 && all > different && all < 1200, "{all} runs of {different} inputs");
}

#[test]
fn a_search_runs_warm_with_new_random_numbers_and_several_hash_seeds() {
    if !have("python3") {
        return;
    }
    let workspace = counting_problem();
    let log = workspace.temp().join("log");
    let source =
        format!("import random\nprint(input())\nprint(hash('a'), random.random(), file=open({log:?}, 'a'))");
    workspace.file("problems/echo/main.py", source);
    workspace.judge(&["stress", "echo", "-j", "1", "--runs", "60", "--no-save"]).exits(0);

    let log = fs::read_to_string(log).unwrap();
    let (hashes, numbers): (BTreeSet<_>, BTreeSet<_>) =
        log.lines().filter_map(|line| line.split_once(' ')).unzip();
    assert_eq!(numbers.len(), log.lines().count());
    assert!((4..15).contains(&hashes.len()), "{log}");
}

#[test]
fn no_solution_is_blamed_for_the_answer_of_a_warm_reference() {
    if !have("python3") {
        return;
    }
    let workspace = counting_problem();
    let brute = "n = input()\nprint(0 if 'judge_host' in open('/proc/self/cmdline').read() else n)";
    workspace.file("problems/echo/brute.py", brute).file("problems/echo/main.py", BRUTE);
    workspace.judge(&["stress", "echo", "-j", "1", "--runs", "8", "--no-save"]).exits(0);
}
