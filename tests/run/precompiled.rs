//! Precompiled headers come unasked, and change nothing but the wait.

use std::fs;
use std::path::PathBuf;

use crate::support::{Outcome, Workspace, have, skip};

/// Slow enough to be worth it, and far quicker than all of the library.
const START: &str = "#include <iostream>\n#include <regex>\n";

fn judge(workspace: &Workspace, source: &str, flags: &[&str]) -> Outcome {
    workspace.file("problems/a.cpp", source);
    let mut command = workspace.command(flags);
    command
        .env_remove("JUDGE_PRECOMPILE")
        .env("XDG_CACHE_HOME", workspace.path(".cache"))
        .output()
        .unwrap()
        .into()
}

fn made(workspace: &Workspace) -> Option<PathBuf> {
    let folders = fs::read_dir(workspace.path(".cache/judge/headers")).ok()?;
    folders.flatten().map(|entry| entry.path()).find(|folder| folder.join("inputs.json").is_file())
}

/// It is made at the lowest priority, so on a busy machine it may take minutes.
fn wait_for_header(workspace: &Workspace) -> PathBuf {
    for _ in 0..3000 {
        if let Some(folder) = made(workspace) {
            return folder;
        }
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    panic!("no header was made");
}

#[test]
fn a_header_is_made_after_the_first_run_and_changes_no_meaning() {
    if !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("a/1", "", "1\n");
    let program = |body: &str| format!("{START}int main() {{ {body} }}\n");
    judge(&workspace, &program("std::cout << 1;"), &[]).exits(0);
    let folder = wait_for_header(&workspace);

    // Each use renews the time of the record.
    let saved = std::time::UNIX_EPOCH;
    let record = fs::File::open(folder.join("inputs.json")).unwrap();
    record.set_modified(saved).unwrap();
    judge(&workspace, &program("std::cout << 2;"), &[]).exits(1).says("WA");
    assert!(record.metadata().unwrap().modified().unwrap() > saved, "the header was not used");

    let outcome = judge(&workspace, &program("std::mt19937 random; std::cout << 1;"), &[]);
    outcome.exits(1).says("CE").says("problems/a.cpp:3:").never_says("start.h");
    judge(&workspace, &program("std::cout << std::vector<int>() << 1;"), &[])
        .says("CE")
        .never_says("start.h");
    if cfg!(target_os = "linux") {
        let outcome = judge(&workspace, &program("std::cout << 1;"), &["--sandbox"]);
        if outcome.text().contains("the sandbox cannot confine") {
            return skip("this kernel has no sandbox");
        }
        outcome.exits(0);
    }

    // A power cut can leave zeros in a file whose size and time are right.
    let header = fs::File::options().write(true).open(folder.join("start.h.gch")).unwrap();
    let before = header.metadata().unwrap();
    header.set_len(before.len() / 4).unwrap();
    header.set_len(before.len()).unwrap();
    header.set_modified(before.modified().unwrap()).unwrap();
    judge(&workspace, &program("std::cout << 2 - 1;"), &[]).exits(0);
}

#[test]
fn pragmas_own_headers_and_ac_library_are_precompiled_with_the_same_meaning() {
    if !have("g++") {
        return;
    }
    let workspace = Workspace::new();
    workspace.case("a/1", "", "2\n");
    workspace.file(
        "problems/_lib/atcoder/all",
        "#pragma once\n#include <atcoder/string.hpp>\nconstexpr int library = 1;\n",
    );
    // One function is as in the real library, and the other takes its argument in another way.
    workspace.file(
        "problems/_lib/atcoder/string.hpp",
        "namespace atcoder {\nstd::vector<int> z_algorithm(const std::string& s) { return {1}; }\n\
         std::vector<int> suffix_array(std::string s) { return {0}; }\n}\n",
    );
    workspace.file(
        "problems/_mine.h",
        format!("#pragma once\n{START}#include <atcoder/all>\nconst int mine = 1;\n"),
    );
    let source = |comment: &str| {
        format!(
            "#pragma GCC optimize(\"Ofast\")\n#include \"_mine.h\"\n// {comment}\nint main() {{\n\
             #ifdef __FAST_MATH__\nstd::cerr << \"fast\" << \"-math\";\n#endif\n\
             std::cout << library + mine * atcoder::z_algorithm(\"\")[0] + atcoder::suffix_array(\"\")[0]; }}\n"
        )
    };
    let plain = judge(&workspace, &source("first"), &["--show"]);
    plain.exits(0);
    let folder = wait_for_header(&workspace);
    let header = fs::read_to_string(folder.join("start.h")).unwrap();
    assert!(
        header.contains("Ofast") && header.contains("<regex>") && header.contains("<atcoder/all>"),
        "{header}"
    );
    assert!(header.contains("inline std::vector<int> z_algorithm"), "{header}");

    let record = fs::File::open(folder.join("inputs.json")).unwrap();
    record.set_modified(std::time::UNIX_EPOCH).unwrap();
    let fast = judge(&workspace, &source("second"), &["--show"]);
    assert_eq!(fast.exits(0).text().contains("fast-math"), plain.text().contains("fast-math"));
    assert!(
        record.metadata().unwrap().modified().unwrap() > std::time::UNIX_EPOCH,
        "the header was not used"
    );

    let changed = workspace.read("problems/_lib/atcoder/all").replace("= 1;", "= 10;");
    workspace.file("problems/_lib/atcoder/all", changed);
    judge(&workspace, &source("second"), &[]).exits(1).says("found 11");
}
