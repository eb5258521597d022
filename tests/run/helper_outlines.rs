//! `judge new --helper`.

use super::echo::needs;
use crate::support::{Workspace, have};

/// Does what the outline says: takes its example for the code, and removes the two lines that stop it.
fn fill_in(workspace: &Workspace, file: &str) {
    let outline = workspace.read(file);
    let mut lines = outline.lines();
    let mut text = String::new();
    while let Some(line) = lines.next() {
        if line.ends_with("Remove this line and the next.") {
            lines.next();
        } else {
            text += &format!("{}\n", line.replacen("#     ", "", 1).replacen("//     ", "", 1));
        }
    }
    workspace.file(file, text);
}

#[test]
fn an_outline_passes_nothing_until_it_is_filled_in() {
    needs!("python3");
    for (tool, language, extension) in
        [("python3", "python", "py"), ("g++", "cpp", "cpp"), ("rustc", "rust", "rs")]
    {
        if !have(tool) {
            continue;
        }
        let workspace = Workspace::new();
        workspace
            .file("problems/split/main.py", "print(1, 3)")
            .case("split/1", "4", "2 2")
            .case("split/2", "6", "3 3");
        workspace.file(
            "problems/guess/main.py",
            "print('? 5', flush=True); print('!', 4 if input() == '<' else 5)",
        );
        workspace.file("cases/guess/1.in", "4").file("cases/guess/2.in", "6");
        workspace
            .file("problems/sum/main.py", "input(); print(sum(map(int, input().split())))")
            .case("sum/1", "1\n2", "2");
        let helpers = [("split", "checker"), ("guess", "interactor"), ("sum", "brute"), ("sum", "generator")];
        for (problem, role) in helpers {
            workspace.judge(&["new", problem, "--helper", role, "--lang", language]).exits(0);
        }
        // One language is enough to show that, and compiling is slow.
        if language == "python" {
            workspace.judge(&["new", "split", "--helper", "checker"]).exits(2).says("already");
            assert_eq!(
                workspace.report(&["guess", "split"]).says("still an outline").cases(),
                ["1 JE", "2 JE", "1 JE", "2 JE"]
            );
            workspace.judge(&["stress", "sum"]).exits(2).says("still an outline");
        }

        for (problem, role) in helpers {
            fill_in(&workspace, &format!("problems/{problem}/{role}.{extension}"));
        }
        let generator = format!("problems/sum/generator.{extension}");
        workspace.file(&generator, workspace.read(&generator) + "\n");
        // An input that the checker cannot read is not the solution's fault.
        workspace.case("split/3", "four", "2 2");
        assert_eq!(
            workspace.report(&["guess", "split"]).cases(),
            ["1 AC", "2 WA", "1 AC", "2 WA", "3 JE"],
            "{language}"
        );
        workspace.judge(&["stress", "sum", "--runs", "5"]).exits(0);
    }
}

#[test]
fn a_loose_source_gets_a_helper_that_its_neighbour_does_not() {
    needs!("python3");
    let folder = Workspace::bare();
    for name in ["a", "b"] {
        folder
            .file(&format!("{name}.py"), "print(1)")
            .file(&format!("{name}.in"), "")
            .file(&format!("{name}.out"), "1");
    }
    folder.judge(&["new", "b.py", "--helper", "checker"]).exits(0);
    folder.report(&["."]).gives("a.py", "AC").gives("b.py", "JE").says("still an outline");
}
