//! `grader`: a source with `main` that goes with each solution of its language.

use crate::support::{Workspace, have};

/// `solution` has `* 2`, and `grader` has `+ 0`; a change to either must be seen.
fn judges_with(extension: &str, name: &str, grader: &str, solution: &str) -> Workspace {
    let workspace = Workspace::new();
    let (grader_file, main) =
        (format!("problems/p/{name}.{extension}"), format!("problems/p/solution.{extension}"));
    workspace
        .file("problems/p/problem.toml", format!("grader = \"{name}.{extension}\"\n"))
        .case("p/1", "4\n", "8\n");
    workspace.file(&grader_file, grader).file(&main, solution).judge(&["--cached"]).exits(0);
    workspace.file(&grader_file, grader.replace("+ 0", "+ 1")).judge(&["--cached"]).exits(1).says("WA");
    workspace.file(&grader_file, grader);
    let other = format!("mine/solution.{extension}");
    workspace
        .file(&other, solution.replace("* 2", "* 3"))
        .judge(&["p", "--solution", &other])
        .exits(1)
        .says("WA");
    workspace
}

#[test]
fn c_is_linked_with_it_and_sees_its_header() {
    if !have("gcc") {
        return;
    }
    let grader = "#include <stdio.h>\nint twice(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n) + 0); }\n";
    let workspace = judges_with("c", "grader", grader, "int twice(int n) { return n * 2; }\n");
    workspace.file("problems/p/solutions/a.c", "#include \"p.h\"\nint twice(int n) { return n * TWO; }\n");
    workspace
        .file("problems/p/grader.c", format!("#include \"zero.h\"\n{}", grader.replace("+ 0", "+ ZERO")));
    for (two, zero, code) in [(2, 0, 0), (3, 0, 1), (2, 0, 0), (2, 1, 1)] {
        workspace.file("problems/p/p.h", format!("#define TWO {two}\n"));
        workspace.file("problems/p/zero.h", format!("#define ZERO {zero}\n")).judge(&[]).exits(code);
    }
    workspace
        .file("problems/p/zero.h", "#define ZERO 0\n")
        .file("mine/a.c", workspace.read("problems/p/solutions/a.c"));
    workspace.judge(&["p", "--solution", "mine/a.c"]).exits(0);
}

#[test]
fn rust_has_the_solution_as_a_module() {
    let grader = "mod solution;\nfn main() { println!(\"{}\", solution::twice(4) + 0); }\n";
    let workspace = judges_with("rs", "grader", grader, "pub fn twice(n: i32) -> i32 { n * 2 }\n");
    workspace.file("problems/p/problem.toml", "grader = \"grade.rs\"\n");
    workspace.judge(&[]).exits(2).says("did you mean grader.rs?");
}

#[test]
fn python_imports_it_and_other_languages_stand_alone() {
    if have("python3") {
        let grader = "from solution import twice\nprint(twice(int(input())) + 0)\n";
        let workspace = judges_with("py", "grader", grader, "def twice(n: int) -> int:\n    return n * 2\n");
        workspace.file("problems/p/solutions/a.rs", "fn main() { println!(\"8\") }").judge(&[]).exits(0);
    }
}

#[test]
fn java_starts_in_it() {
    if have("javac") {
        let grader = "public class Grader { public static void main(String[] a) { System.out.println(Task.twice(4) + 0); } }";
        judges_with("java", "Grader", grader, "class Task { static int twice(int n) { return n * 2; } }");
    }
}
