//! Compile errors, and builds that are reused until anything that went into them changes.

use std::fs;

use super::echo::needs;
use crate::support::{Outcome, SUM, Workspace};

/// Each folder that holds a build.
fn builds(workspace: &Workspace) -> Vec<String> {
    let entries = fs::read_dir(workspace.path("target/judge/build")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The problem prints 1 until `file` gets `content`, and then 2.
#[track_caller]
fn is_reused_until_changed(workspace: &Workspace, file: &str, content: &str) {
    workspace.case("p/1", "", "1\n");
    // A file saved in the clock tick in which its build began is not trusted, so the first build may not be kept.
    workspace.judge(&[]).exits(0);
    workspace.judge(&[]).exits(0);
    let before = builds(workspace);
    workspace.judge(&[]).exits(0);
    assert!(builds(workspace).iter().all(|build| before.contains(build)), "it was built again");

    // Neither size nor time gives the change away.
    let modified = fs::metadata(workspace.path(file)).unwrap().modified().unwrap();
    workspace.file(file, content);
    fs::File::options().write(true).open(workspace.path(file)).unwrap().set_modified(modified).unwrap();
    workspace.judge(&[]).exits(1).says("expected 1, found 2");
}

#[test]
fn a_broken_solution_is_ce_and_its_older_program_never_runs() {
    let workspace = Workspace::new();
    workspace
        .file("problems/a.rs", SUM)
        .file("problems/b.rs", SUM)
        .case("a/1", "1 2", "3")
        .case("b/1", "1 2", "3");
    workspace.judge(&[]).exits(0);
    workspace.file("problems/a.rs", "fn main() { undefined }");
    for _ in 0..2 {
        let outcome = workspace.report(&[]);
        outcome
            .exits(1)
            .gives("a.rs", "CE")
            .gives("b.rs", "AC")
            .says("cannot find value")
            .says("problems/a.rs:1:13");
        assert_eq!(outcome.cases(), ["1 SKIP", "1 AC"]);
    }
}

#[test]
fn rust_follows_its_modules() {
    let workspace = Workspace::new();
    workspace.file("problems/p/main.rs", r#"mod part; fn main() { println!("{}", part::shared::N) }"#);
    workspace.file("problems/p/part.rs", r#"#[path = "../_lib/shared.rs"] pub mod shared;"#);
    workspace.file("problems/_lib/shared.rs", "pub const N: u8 = 1;");
    is_reused_until_changed(&workspace, "problems/_lib/shared.rs", "pub const N: u8 = 2;");
}

#[test]
fn rust_uses_dependencies_and_the_edition_and_pins_them() {
    let workspace = Workspace::new();
    workspace.file("judge.toml", "[rust]\nedition = 2024\n[rust.dependencies]\nmy-lib = { path = 'lib' }");
    workspace.file("lib/Cargo.toml", "[package]\nname = 'my-lib'\nversion = '0.1.0'\nedition = '2021'");
    workspace.file("lib/src/lib.rs", "pub const N: Option<u8> = Some(1);");
    let let_chain = r#"fn main() { if let Some(n) = my_lib::N && n > 0 { println!("{n}") } }"#;
    workspace.file("problems/p.rs", let_chain).case("p/1", "", "1").judge(&[]).exits(0);
    assert!(workspace.read("judge.lock").contains("my-lib"));
    let manifest = workspace.read("target/judge/rust/Cargo.toml");
    assert!(manifest.contains("p.rs") && manifest.contains("my-lib"), "{manifest}");

    workspace
        .file("lib/src/lib.rs", "pub const N: Option<u8> = Some(2);")
        .judge(&[])
        .exits(1)
        .says("found 2");
    workspace
        .file("lib/src/lib.rs", "broken")
        .report(&[])
        .exits(2)
        .gives("p.rs", "JE")
        .says("[rust.dependencies]");
}

#[test]
fn c_follows_its_headers() {
    needs!("gcc");
    let workspace = Workspace::new();
    workspace.file("problems/p.c", "#include <stdio.h>\n#include \"_my lib/n.h\"\nint main() { puts(N); }");
    workspace.file("problems/_my lib/n.h", "#define N \"1\"");
    is_reused_until_changed(&workspace, "problems/_my lib/n.h", "#define N \"2\"");
}

#[test]
fn a_new_file_that_gets_in_the_way_of_an_included_one_is_noticed() {
    needs!("gcc");
    let judged_twice = |workspace: &Workspace| {
        workspace.case("p/1", "", "1\n").judge(&[]).exits(0);
        workspace.judge(&[]).exits(0);
    };
    let asking = "#if __has_include(<n.h>)\n#include <n.h>\n#else\n#define N \"1\"\n#endif";
    let large = format!("{asking}{}", " ".repeat(5 << 20));
    for (header, rival) in
        [("#include \"old.h\"", "problems/_lib/old.h"), (asking, "problems/n.h"), (&large, "problems/n.h")]
    {
        let workspace = Workspace::new();
        workspace.file("problems/p.c", "#include <stdio.h>\n#include \"_lib/a.h\"\nint main() { puts(N); }");
        workspace.file("problems/_lib/a.h", header).file("problems/old.h", "#define N \"1\"");
        judged_twice(&workspace);
        workspace.file(rival, "#define N \"2\"").judge(&[]).exits(1).says("expected 1, found 2");
    }
    for (module, rival) in [("part.rs", "part/mod.rs"), ("part/mod.rs", "part.rs")] {
        let workspace = Workspace::new();
        workspace.file("problems/p/main.rs", r#"mod part; fn main() { println!("{}", part::N) }"#);
        judged_twice(workspace.file(&format!("problems/p/{module}"), "pub const N: u8 = 1;"));
        workspace.file(&format!("problems/p/{rival}"), "").report(&[]).exits(1).gives("main.rs", "CE");
    }
}

#[test]
fn rust_follows_the_variables_that_it_reads_while_compiling() {
    let workspace = Workspace::new();
    workspace.file("problems/p.rs", r#"fn main() { println!("{}", option_env!("ANSWER").unwrap_or("1")) }"#);
    workspace.case("p/1", "", "1");
    for (value, code) in [(None, 0), (None, 0), (Some("2"), 1), (Some("1"), 0), (Some(""), 1), (None, 0)] {
        let mut command = workspace.command(&["--cached"]);
        Outcome::from(command.envs(value.map(|value| ("ANSWER", value))).output().unwrap()).exits(code);
    }
}

#[test]
fn java_follows_the_other_classes_of_its_folder() {
    needs!("javac");
    let workspace = Workspace::new();
    workspace.file(
        "problems/p/Main.java",
        "class Main { public static void main(String[] a) { System.out.print(Part.N); } }",
    );
    workspace.file("problems/p/Part.java", "class Part { static final int N = 1; }");
    is_reused_until_changed(&workspace, "problems/p/Part.java", "class Part { static final int N = 2; }");
}

#[test]
fn python_follows_its_modules() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.file("problems/p/main.py", "import part").file("problems/p/part.py", "print(1)");
    is_reused_until_changed(&workspace, "problems/p/part.py", "print(2)");
    assert!(!workspace.path("problems/p/__pycache__").exists());
}

#[cfg(unix)]
#[test]
fn a_build_follows_its_source_its_command_and_its_compiler() {
    use std::os::unix::fs::PermissionsExt;
    let row = |word: &str| {
        format!(
            "[languages.x]\nextensions = ['x']\ncompile = ['./xc', '{{source}}', '{word}', '{{program}}']\nrun = ['cat', '{{program}}']"
        )
    };
    let compiler = |factor: u8| format!("#!/bin/sh\necho $(($(cat \"$1\") * $2 * {factor})) > \"$3\"");
    for (file, content) in [("problems/p.x", "2".to_owned()), ("judge.toml", row("2")), ("xc", compiler(2))] {
        let workspace = Workspace::new();
        workspace.file("problems/p.x", "1").file("judge.toml", row("1")).file("xc", compiler(1));
        fs::set_permissions(workspace.path("xc"), fs::Permissions::from_mode(0o755)).unwrap();
        is_reused_until_changed(&workspace, file, &content);
        fs::remove_dir_all(workspace.path("target")).unwrap();
        workspace.judge(&[]).exits(1).says("found 2");
    }
}

#[test]
fn a_build_is_bounded_in_time() {
    needs!("sleep");
    let workspace = Workspace::new();
    workspace.file("judge.toml", "build_time_limit = '200ms'\n[languages.c]\ncompile = ['sleep', '30']");
    workspace.file("problems/p.c", "").case("p/1", "", "");
    workspace.report(&[]).exits(1).gives("p.c", "CE").says("build_time_limit");
}

#[test]
fn a_compiler_that_cannot_start_is_no_fault_of_the_source() {
    needs!("sh");
    let workspace = Workspace::new();
    workspace.file("judge.toml", "[languages.c]\ncompile = ['sh', '-c', 'no-such-compiler']");
    workspace.file("problems/p.c", "").case("p/1", "", "").report(&[]).exits(2).gives("p.c", "JE");
}

#[test]
fn python_in_a_legacy_encoding_is_ce_unless_it_says_so() {
    needs!("python3");
    let workspace = Workspace::new();
    workspace.case("p/1", "", "1").file("problems/p/main.py", b"print(1)\n# \xc7\xd1\n");
    workspace.file("problems/p/solutions/declared.py", b"# coding: cp949\nprint(1)\n# \xc7\xd1\n");
    workspace.report(&[]).gives("main.py", "CE").says("main.py:2: not UTF-8").gives("declared.py", "AC");
}
