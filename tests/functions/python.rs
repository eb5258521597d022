//! The Python driver.

use super::{check_in_place, check_refusal, check_round_trip, problem};
use crate::support::{Outcome, Workspace, have};

#[test]
fn values_make_the_round_trip() {
    let source = r#"import os, sys
sys.setrecursionlimit(200_000)
def depth(n):
    return depth(n - 1) + 1 if n else 0
def solution(grid, text, real, flag):
    os.write(1, b"0\n")
    print(0, file=sys.__stdout__)
    if text == "exit":
        sys.exit(0)
    if text == "deep":
        depth(100_000)
    return (grid, text), [real, flag]
if __name__ == "__main__":
    raise SystemExit(1)
"#;
    if have("python3") {
        check_round_trip("main.py", source, false);
    }
}

#[test]
fn a_leetcode_method_works_in_place() {
    let source = "import steps
class Solution:
    def moveFirst(self, items: List[str]) -> None:
        queue = deque(items)
        queue.append(queue.popleft())
        items[:] = collections.deque(queue, pow(steps.THREE, 1, 5))
";
    if have("python3") {
        check_in_place("main.py", source, ("steps.py", "THREE = 3"), "line 5, in moveFirst");
    }
}

#[test]
fn a_forgotten_return_is_not_taken_for_work_in_place() {
    if have("python3") {
        let workspace = problem("solution", "main.py", "def solution(items):\n    items.sort()\n");
        workspace.case("p/1", "[2, 1]", "[1, 2]").report(&["run"]).gives("main.py", "WA");
    }
}

#[test]
fn a_legacy_encoding_works_if_declared_and_is_ce_if_not() {
    if have("python3") {
        let source = b"def solution(text): return text == '\xc7\xd1'";
        let workspace = problem("solution", "main.py", "");
        workspace.file("problems/p/main.py", source).case("p/1", "\"한\"", "true");
        workspace.file("problems/p/solutions/declared.py", [b"# coding: cp949\r\n", &source[..]].concat());
        workspace.report(&["run"]).gives("main.py", "CE").says("not UTF-8").gives("declared.py", "AC");
    }
}

/// As Python 3.14 has it for every function.
#[test]
fn annotations_that_fail_only_when_looked_at_are_no_fault() {
    let source = "class Late:
    __annotations__ = property(lambda self: Unknown)
    def __call__(self, n): return n
solution = Late()";
    if have("python3") {
        problem("solution", "main.py", source).case("p/1", "1", "1").report(&["run"]).gives("main.py", "AC");
    }
}

#[test]
fn what_cannot_be_called_is_explained() {
    if have("python3") {
        check_refusal("main.py", "other = 1", "defines no function `solution`");
        check_refusal("main.py", "def solution(n): return {n}", "cannot return the result of solution");
        check_refusal(
            "main.py",
            "def solution(n: Optional[TreeNode]): pass",
            "takes a TreeNode, but the input has 1",
        );
        check_refusal("main.py", "\ndef solution(:", "line 2");
    }
}

#[test]
fn a_function_finds_the_modules_of_pythonpath_after_its_own() {
    if !have("python3") {
        return;
    }
    let workspace = Workspace::new();
    workspace.file("problems/p/problem.toml", "function = true").case("p/1", "3\n", "15\n");
    workspace.file("problems/p/main.py", "import near, far\ndef solution(n): return n * near.N + far.N");
    workspace.file("problems/p/near.py", "N = 4").file("site/near.py", "N = 0").file("site/far.py", "N = 3");
    let mut command = workspace.command(&["p"]);
    Outcome::from(command.env("PYTHONPATH", workspace.path("site")).output().unwrap()).exits(0);
}
