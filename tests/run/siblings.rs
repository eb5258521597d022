//! The toolchain chooses which other sources of a program are built.

use super::echo::needs;
use crate::support::{Outcome, Workspace};

/// Judges one student's folder, whose program should print 3.
fn judge_submission(files: &[(&str, &str)]) -> Outcome {
    let workspace = Workspace::bare();
    workspace.file("tests/1.in", "").file("tests/1.out", "3\n");
    for (name, text) in files {
        workspace.file(&format!("class/kim/{name}"), text);
    }
    workspace.judge(&["--cases", "tests", "--solution", "class", "--no-sandbox", "-t", "10", "-v"])
}

#[test]
fn c_links_only_the_siblings_that_it_needs() {
    needs!("gcc", "ar");
    let main = ("main.c", "#include <stdio.h>\nint root(int);\nint main() { printf(\"%d\\n\", root(9)); }");
    let root = "#include <math.h>\nint root(int n) { return sqrt(n); }\n#ifdef TEST\nint main() {}\n#endif";
    let unused = [
        ("scratch.c", "int idea("),
        ("empty.c", ""),
        ("other.c", "int main() { return 1; }"),
        ("later.c", "int missing(void); int later() { return missing(); }"),
    ];
    judge_submission(&[&[main, ("maths.c", root)], &unused[..]].concat()).exits(0);
    let typo = ("maths.c", "int root(int n) { return nn; }");
    judge_submission(&[&[main, typo], &unused[..]].concat())
        .exits(1)
        .says("maths.c:1")
        .never_says("scratch.c");
}

#[test]
fn c_and_cpp_run_no_start_up_code_of_an_unrelated_sibling() {
    needs!("gcc", "g++", "ar");
    let main = "#include <stdio.h>\nextern int n;\nint main() { printf(\"%d\\n\", n); }";
    let noise = "#include <stdio.h>\n__attribute__((constructor)) void greet() { puts(\"hi\"); }";
    judge_submission(&[("main.c", main), ("n.c", "int n = 3;"), ("noise.c", noise)]).exits(0);
    let noise = ("noise.cpp", "#include <cstdio>\nint greeting = printf(\"hi\");");
    let main = ("main.cpp", "#include <cstdio>\nint n;\nint main() { printf(\"%d\\n\", n); }");
    judge_submission(&[main, noise, ("set.cpp", "extern int n;\nstatic int done = n = 3;")]).exits(0);
}

#[test]
fn a_shared_word_does_not_link_a_cpp_sibling() {
    needs!("g++");
    let start = "#include \"cstdio\"\n#define rep(n) for (int i = 0; i < n; i++)\n";
    let main = format!(
        "{start}int count = 3;\nint solve();\nint main() {{ printf(\"%d\", solve()); }}\nint solve() {{ return count; }}"
    );
    let noise = format!(
        "{start}int count(int n) {{ return n; }}\nint solve(int) {{ return puts(\"hi\"); }}\nint noise = solve(1);"
    );
    judge_submission(&[("main.cpp", &main), ("noise.cpp", &noise)]).exits(0);
}

#[test]
fn go_takes_the_one_sibling_that_fits_where_several_declare_a_name() {
    needs!("go");
    let main = ("main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(add(1, 2)) }");
    let right = ("util.go", "package main\nfunc add(a, b int) int { return a + b }");
    judge_submission(&[main, right, ("old.go", "package main\nfunc add(a int) int { return a }")]).exits(0);
    let main = ("main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(len(\"abc\")) }");
    judge_submission(&[main, ("list.go", "package main\nfunc len(a []int) int { return 0 }")]).exits(0);
}

#[test]
fn go_runs_init_only_in_related_siblings() {
    needs!("go");
    judge_submission(&[
        ("main.go", "package main\nimport \"fmt\"\nvar (\nn int\n)\nfunc main() { fmt.Println(n) }"),
        ("set.go", "package main\nfunc init() { n = 3 }"),
        ("noise.go", "package main\nimport \"fmt\"\nfunc init() { fmt.Println(\"hi\") }"),
    ])
    .exits(0);
}

#[test]
fn java_finds_classes_by_name_and_in_files_of_other_names() {
    needs!("javac");
    let main = "import java.util.*;\npublic class Main { public static void main(String[] a) {\n\
        Queue<Integer> q = new ArrayDeque<>(); System.out.println(Util.two() + One.VALUE); } }";
    let util = "public class Util { static int two() { return 2; } public static void main(String[] a) {} }";
    let others = [
        ("Main.java", main),
        ("Numbers.java", "class One { static int VALUE = 1; }"),
        ("Queue.java", "public class Queue { public static void main(String[] a) {} }"),
        ("Scratch.java", "class Scratch { int idea("),
        ("ArrayDeque.java", ""),
    ];
    judge_submission(&[&others[..], &[("Util.java", util)]].concat()).exits(0);
    let typo = util.replace("return 2", "return too");
    judge_submission(&[&others[..], &[("Util.java", &typo)]].concat()).exits(1).says("Util.java:1");
}

#[test]
fn go_leaves_out_broken_siblings_and_takes_any_file_name() {
    needs!("go");
    let others = [
        ("main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(three()) }"),
        ("scratch.go", "package main\nfunc idea("),
        ("notes.go", "package notes"),
        ("empty.go", ""),
    ];
    let helper = "package main\nfunc three() int { return 3 }";
    judge_submission(&[&others[..], &[("[1] sum.go", helper)]].concat()).exits(0);
    let typo = helper.replace('3', "tree");
    judge_submission(&[&others[..], &[("sum.go", &typo)]].concat()).exits(1).says("│ sum.go:2");
}

#[test]
fn kotlin_leaves_out_a_broken_sibling_and_uses_one_with_main() {
    needs!("kotlinc");
    judge_submission(&[
        ("main.kt", "fun main() = println(three())"),
        ("Util.kt", "fun three() = 3\nfun main() = println(0)"),
        ("Scratch.kt", "fun idea("),
    ])
    .exits(0);
}

#[test]
fn only_a_python_programs_own_module_hides_a_standard_one() {
    needs!("python3");
    let main = ("main.py", "from queue import Queue\nimport random\nprint(Queue().qsize() + 3)");
    let solution = "class Queue: pass\nprint(input())";
    judge_submission(&[main, ("queue.py", solution), ("bisect.py", "def idea(")]).exits(0);
    let module = "class Queue:\n    def qsize(self): return 1";
    judge_submission(&[main, ("queue.py", module)]).exits(1).says("found 4");
}
