//! `judge debug`, with the debugger's commands on stdin.

use crate::support::{Workspace, have};

#[test]
fn pdb_gets_the_terminal_and_the_solution_the_case_that_failed() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file("problems/p.py", "n = int(input())\nprint(10 // (n - 7))\n");
    workspace.case("p/1", "8\n", "10\n").case("p/2", "7\r\n", "0\n");
    workspace
        .judge_with_stdin(&["debug", "p"], "quit\n")
        .says("case 1, since no case failed in an earlier run");
    workspace.judge(&[]).exits(1);
    let session = workspace.judge_with_stdin(&["debug", "p"], "continue\np n * 111\nquit\n");
    session.says("on case 2").says("ZeroDivisionError").says("777");
    workspace.judge(&["debug", "p", "--case", "9"]).exits(2);

    workspace.file("problems/f/main.py", "def f(a, b):\n    print('got', a * b)\n");
    workspace.file("problems/f/problem.toml", "function = 'f'").case("f/1", "a = 7, b = 111\n", "0\n");
    workspace.judge_with_stdin(&["debug", "f"], "continue\nquit\n").says("got 777");
}

#[test]
#[cfg(target_os = "linux")]
fn gdb_starts_the_program_on_the_chosen_case() {
    if !have("gdb") || !have("gcc") {
        return;
    }
    let workspace = Workspace::new();
    let source = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  return 0;\n}\n";
    workspace.file("problems/p.c", source).case("p/1", "1\n", "").case("p/2", "7\n", "");
    workspace
        .judge_with_stdin(&["debug", "p", "--case", "2"], "break 5\nrun\nprint n * 111\nquit\n")
        .says("= 777");
}

#[test]
#[cfg(target_os = "linux")]
fn gdb_stops_at_a_panic_by_the_command_that_the_note_gives() {
    if !have("gdb") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file("problems/p.rs", "fn main() {\n    panic!();\n}\n").case("p/1", "", "");
    let session = workspace.judge_with_stdin(&["debug", "p"], "b rust_panic\nrun\nbt\nquit\n");
    session.says("`b rust_panic`").says("Breakpoint 1, ").says("main () at problems/p.rs:2");
}
