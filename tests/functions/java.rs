//! The Java driver.

use std::process::Command;

use super::{check_in_place, check_refusal, check_round_trip, problem};
use crate::support::have;

#[test]
fn values_make_the_round_trip_in_a_package() {
    let source = r#"package site.task;
import java.io.*;
public class Solution {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    public Object[][] solution(List<long[]> grid, String text, double real, Boolean flag) throws IOException {
        if (text.equals("deep")) depth(100_000);
        System.out.println(0);
        new FileOutputStream(FileDescriptor.out).write('0');
        if (text.equals("exit")) System.exit(0);
        return new Object[][] {{grid, text}, {real, flag}};
    }
    public static void main(String[] arguments) { throw new Error(); }
}"#;
    if have("javac") {
        check_round_trip("main.java", source, true);
    }
}

#[test]
fn a_static_method_works_in_place() {
    let source = "class Number {}
class Solution {
    static void moveFirst(char[] items) {
        char first = items[Steps.FIRST];
        System.arraycopy(items, 1, items, 0, items.length - 1);
        items[items.length - 1] = first;
    }
}";
    if have("javac") {
        let sibling = ("Steps.java", "public class Steps { static int FIRST = 0; }");
        check_in_place("Solution.java", source, sibling, "Solution.java:4");
    }
}

#[test]
fn the_driver_keeps_to_java_8() {
    // Java 8 itself lacks the option, and there every test checks this.
    let has_option =
        || Command::new("javac").args(["--release", "8", "-version"]).output().unwrap().status.success();
    if have("javac") && has_option() {
        let workspace =
            problem("solution", "main.java", "class Solution { int solution(int n) { return n; } }");
        let compile = "['javac', '--release', '8', '-encoding', 'UTF-8', '-d', '{dir}', '{source}']";
        workspace.file("judge.toml", format!("[languages.java]\ncompile = {compile}"));
        workspace.case("p/1", "1", "1").report(&["run"]).gives("main.java", "AC");
    }
}

#[test]
fn what_cannot_be_called_is_explained() {
    if have("javac") {
        check_refusal("main.java", "class Solution {}", "defines no function `solution`");
        let node = "class Node {} class Solution { int solution(Node node) { return 1; } }";
        check_refusal("main.java", node, "cannot pass a value of type Node");
        check_refusal("main.java", "class Solution {\nint solution(int n) { return m; } }", "main.java:2");
    }
}
