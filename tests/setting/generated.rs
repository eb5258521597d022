//! `[[generate]]`, `generated.lock` and `bless`.

use std::fs;

use super::{DOUBLE, problem};
use crate::support::{Workspace, have};

const TWO: &str = r#"
[[generate]]
name = "small"
count = 2
seed = 3
run = ["gen.sh", "{seed}"]

[[generate]]
name = "large/most"
max = true
"#;
const LOCK: &str = "cases/p/generated.lock";

/// The files of generated cases that are on disk, by name, each with its content.
fn made(workspace: &Workspace, extension: &str) -> Vec<String> {
    let files =
        walkdir::WalkDir::new(workspace.path("target/judge/generated")).sort_by_file_name().into_iter();
    let files = files.flatten().filter(|file| file.path().extension().is_some_and(|it| it == extension));
    files.map(|file| fs::read_to_string(file.path()).unwrap().trim().to_owned()).collect()
}

fn as_on_another_machine(workspace: &Workspace) {
    fs::remove_dir_all(workspace.path("target")).unwrap();
}

#[test]
fn a_case_counts_once_it_is_recorded_and_is_made_again_on_demand() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.report(&[]).exits(2).gives("main.sh", "JE").says("run `judge bless p`");
    workspace.judge(&["bless"]).exits(0).says("recorded small-2 from problems/p/main.sh");
    // The SHA-256 of "3\n" and of "6\n".
    let record = "\"small-1\" = { input = \"1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2\", \
                  answer = \"06e9d52c1720fca412803e3b07c4b228ff113e303f4c7ab94665319d832bbfb7\", by = \"main.sh\" }";
    assert!(workspace.read(LOCK).contains(record), "{}", workspace.read(LOCK));
    as_on_another_machine(&workspace);
    workspace.file(LOCK, format!("\u{feff}{}", workspace.read(LOCK).replace('\n', "\r\n")));
    assert_eq!(workspace.report(&[]).exits(0).cases(), ["large/most AC", "small-1 AC", "small-2 AC"]);
    assert_eq!([made(&workspace, "in"), made(&workspace, "out")], [["5000", "3", "4"], ["10000", "6", "8"]]);
    assert_eq!(fs::read_dir(workspace.path("cases/p")).unwrap().count(), 1);
}

#[test]
fn a_generator_runs_again_only_if_it_or_its_file_has_changed() {
    let Some(workspace) = problem(TWO) else { return };
    let log = workspace.temp().join("log");
    workspace.file("problems/p/gen.sh", format!("echo >> '{}'; echo $1", log.display()));
    workspace.judge(&["bless"]).exits(0);
    fs::remove_file(&log).unwrap();
    workspace.judge(&[]).exits(0).never_says("note:");
    assert!(!log.exists());
    let mut files = walkdir::WalkDir::new(workspace.path("target")).into_iter().flatten();
    fs::write(files.find(|file| file.file_name() == "small-1.in").unwrap().path(), "99\n").unwrap();
    workspace.judge(&[]).exits(0);
    assert_eq!(fs::read_to_string(&log).unwrap(), "\n");
}

#[test]
fn the_run_that_gives_an_answer_is_also_judged_but_only_within_the_limits() {
    let Some(workspace) = problem(TWO) else { return };
    let log = workspace.temp().join("log");
    workspace.file("problems/p/main.sh", format!("echo >> '{}'; {DOUBLE}", log.display()));
    workspace.judge(&["bless"]).exits(0);
    as_on_another_machine(&workspace);
    fs::remove_file(&log).unwrap();
    assert_eq!(workspace.report(&[]).exits(0).cases(), ["large/most AC", "small-1 AC", "small-2 AC"]);
    assert_eq!(fs::read_to_string(&log).unwrap().lines().count(), 3);
    as_on_another_machine(&workspace);
    workspace.file("problems/p/problem.toml", format!("output_limit = \"4B\"\n{TWO}"));
    assert_eq!(workspace.report(&[]).exits(1).cases(), ["large/most OLE", "small-1 AC", "small-2 AC"]);
    as_on_another_machine(&workspace);
    workspace.file("problems/p/problem.toml", TWO);
    workspace.file("problems/p/checker.sh", "echo wrong answer >&2; exit 1");
    workspace.report(&[]).exits(1).gives("main.sh", "WA");
}

#[test]
fn a_changed_generator_fails_the_gate_until_it_is_blessed_again() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.judge(&["bless"]).exits(0);
    workspace.judge(&["--cached"]).exits(0);
    let before = workspace.read(LOCK);
    workspace.file("problems/p/gen.sh", "echo $(($1 + 10))");
    let outcome = workspace.report(&["--cached"]);
    assert_eq!(outcome.exits(2).cases(), ["large/most AC", "small-1 JE", "small-2 JE"]);
    outcome.says("problems/p/gen.sh gives another input").says("--overwrite --case");
    workspace.judge(&["bless"]).exits(2).says("gives another input");
    assert_eq!(workspace.read(LOCK), before);
    workspace
        .judge(&["bless", "p", "--overwrite", "--case", "small-*"])
        .exits(0)
        .says("its input has changed");
    workspace.judge(&[]).exits(0);
}

#[test]
fn a_broken_solution_cannot_supply_its_own_answers() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.judge(&["bless"]).exits(0);
    workspace.file("problems/p/main.sh", "read n; echo $((n * 2 + n / 5000))");
    assert_eq!(workspace.report(&[]).exits(1).cases(), ["large/most WA", "small-1 AC", "small-2 AC"]);
    as_on_another_machine(&workspace);
    workspace.judge(&[]).exits(2).says("case large/most: problems/p/main.sh gives another answer");
    workspace.file("problems/p/main.sh", "exit 3");
    workspace.judge(&[]).exits(2).says("must give the answer, but gets RE");
}

#[test]
fn another_right_answer_is_noticed_before_another_machine_meets_it() {
    let Some(workspace) = problem(&format!("tolerance = 0.1\n{TWO}")) else { return };
    workspace.judge(&["bless"]).exits(0);
    workspace.file("problems/p/main.sh", "read n; echo $((n * 2)).0");
    workspace.judge(&[]).exits(2).says("gives another answer");
    workspace.file("problems/p/main.sh", "echo 0");
    workspace.report(&[]).exits(1).gives("main.sh", "WA");
}

#[test]
fn an_invalid_input_or_one_made_by_chance_is_never_recorded() {
    let Some(workspace) = problem(TWO) else { return };
    let counter = workspace.temp().join("counter");
    let by_chance = format!("echo >> '{0}'; wc -l < '{0}' | tr -d ' '", counter.display());
    for (generator, cause) in [
        ("echo 5001", "invalid by input.spec"),
        ("exit 4", "exited with 4"),
        (&by_chance, "another input on each run"),
    ] {
        workspace.file("problems/p/gen.sh", generator);
        workspace.judge(&["bless"]).exits(2).says(cause);
        assert!(!workspace.read(LOCK).contains("small"));
    }
    workspace.file("problems/p/gen.sh", "echo $1").judge(&["bless"]).exits(0);
    workspace.file("problems/p/validator.sh", "read n; [ $n != 4 ] || { echo FAIL four >&2; exit 3; }");
    workspace.judge(&[]).exits(2).says("case small-2").says("invalid by problems/p/validator.sh");
}

#[test]
fn the_main_solution_answers_past_the_brute_force_only_if_they_agree() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.file("problems/p/brute.sh", "read n; [ $n -lt 100 ] || exit 1; echo \"$((n + n)) \"");
    workspace.file("problems/p/main.sh", "read n; echo $((n * 2 + n % 2))");
    workspace.judge(&["bless"]).exits(1).says("one of the two is wrong").says("it is wrong on case small-1");
    assert!(!workspace.read(LOCK).contains("large") && !workspace.read(LOCK).contains("small-1"));
    workspace.file("problems/p/main.sh", DOUBLE);
    let outcome = workspace.judge(&["bless"]);
    outcome.exits(0).says("small-1 from problems/p/brute.sh").says("large/most from problems/p/main.sh");
    as_on_another_machine(&workspace);
    workspace.judge(&[]).exits(0);
}

#[test]
fn a_program_that_never_prints_is_refused_but_one_empty_answer_is_not() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.file("problems/p/main.sh", "read n").file("cases/p/1.in", "1\n");
    workspace.judge(&["bless"]).exits(1).says("like an empty template");
    assert!(!workspace.path(LOCK).exists() && !workspace.path("cases/p/1.out").exists());
    workspace.file("problems/p/main.sh", "read n; [ $n = 1 ] || echo $n");
    workspace.judge(&["bless"]).exits(0).says("which printed nothing");
}

#[test]
fn a_shard_makes_only_its_own_cases() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.judge(&["bless"]).exits(0);
    for part in ["1", "2"] {
        as_on_another_machine(&workspace);
        let outcome = workspace.report(&["--shard", &format!("{part}/2")]);
        let input_of = |case: &String| match case.as_str() {
            "large/most AC" => "5000",
            "small-1 AC" => "3",
            _ => "4",
        };
        let judged: Vec<_> = outcome.exits(0).cases().iter().map(input_of).collect();
        assert!(judged.len() < 3);
        assert_eq!(made(&workspace, "in"), judged);
        workspace.file(&format!("{part}.json"), &outcome.stdout);
    }
    workspace.judge(&["merge", "1.json", "2.json"]).exits(0).says("3 cases");
}

#[test]
fn other_commands_get_the_cases_too() {
    let Some(workspace) = problem(TWO) else { return };
    workspace.judge(&["bless"]).exits(0);
    let commands: [(&[&str], &str); 4] = [
        (&["validate"], "3 inputs"),
        (&["bench", "p"], "3 cases"),
        (&["shrink", "p", "small-1"], "small-1"),
        (&["exec", "p", "--case", "large/most"], "10000"),
    ];
    for (words, text) in commands {
        as_on_another_machine(&workspace);
        workspace.judge(words).exits(0).says(text);
    }
}

#[test]
fn mistakes_name_their_line_and_the_next_step() {
    let Some(workspace) = problem("") else { return };
    workspace.case("p/1", "1", "2");
    for (keys, advice) in [
        ("count = 2", "has no name"),
        ("name = \"../x\"", "use letters"),
        ("name = \"1\"", "there is a case 1 already"),
        ("name = \"a\"\ncount = 0", "from 1 to 10000"),
        ("name = \"a\"\nrun = [\"gem.sh\"]", "did you mean gen.sh?"),
        ("name = \"a\"\nrun = [\"gen.sh\"]\ncount = 2", "would be the same"),
        ("name = \"a\"\nrun = [\"gen.sh\"]\nmax = true", "cannot be used with run"),
    ] {
        workspace.file("problems/p/problem.toml", format!("[[generate]]\n{keys}\n"));
        workspace.judge(&[]).exits(2).says("problems/p/problem.toml:").says(advice);
    }
    workspace.file("problems/p/problem.toml", "[[generate]]\nname = \"a\"\nset = { m = 1 }\n");
    workspace.judge(&["bless"]).exits(2).says("has no variable with this name");
    workspace.file(LOCK, "<<<<<<< ours\n").judge(&["bless"]).exits(2).says("generated.lock: not valid TOML");
    assert_eq!(workspace.read(LOCK), "<<<<<<< ours\n");
}

#[test]
fn what_a_generator_or_a_validator_loads_counts_as_part_of_it() {
    let Some(workspace) = problem("[[generate]]\nname = 'a'\nrun = ['gen.py']\n").filter(|_| have("python3"))
    else {
        return;
    };
    workspace.file("problems/p/validator.py", "from bounds import MOST\nassert int(input()) <= MOST");
    workspace.file("problems/p/bounds.py", "MOST = 9");
    let from_data = "import os\nprint(open(os.path.join(os.path.dirname(__file__), 'n.txt')).read())";
    for (generator, file, before, after) in [
        ("from sizes import N\nprint(N)", "problems/_lib/sizes.py", "N = 1", "N = 2"),
        (from_data, "problems/p/n.txt", "3", "4"),
        ("print(5)", "problems/p/bounds.py", "MOST = 5", "MOST = 4"),
    ] {
        workspace.file("problems/p/gen.py", generator).file(file, before);
        workspace.judge(&["bless", "--overwrite"]).exits(0);
        workspace.judge(&["--cached"]).exits(0);
        workspace.file(file, after).report(&["--cached"]).exits(2).gives("main.sh", "JE");
    }
}

/// Each run of the helper adds a line to a file, so that retries show.
#[test]
fn a_broken_validator_or_generator_is_an_error_and_is_not_tried_with_other_seeds() {
    let spec_case = "helper_time_limit = \"300ms\"\n[[generate]]\nname = \"g\"\n";
    let program_case = format!("{spec_case}run = [\"gen.sh\"]\n");
    let every_command: &[&[&str]] = &[
        &["bless", "p"],
        &["validate", "p"],
        &["gen", "p"],
        &["stress", "p", "-j", "1"],
        &["stress", "p", "-j", "1", "--slowest"],
        &["bench", "p", "--max"],
        &["bench", "p", "--growth", "n"],
    ];
    for (helper, settings, fault, commands) in [
        ("validator.sh", spec_case, "kill -SEGV $$", every_command),
        ("validator.sh", spec_case, "while :; do :; done", &every_command[..1]),
        ("gen.sh", &program_case, "kill -SEGV $$", &every_command[..2]),
        ("generator.sh", spec_case, "kill -SEGV $$", &every_command[2..6]),
    ] {
        let Some(workspace) = problem(settings) else { return };
        let runs = workspace.temp().join("runs");
        // No entry runs it here, so it would be the generator.
        fs::remove_file(workspace.path("problems/p/gen.sh")).unwrap();
        workspace.file("problems/p/input.spec", "n: int(1, 5000)");
        workspace.file(&format!("problems/p/{helper}"), format!("echo >> '{}'; {fault}", runs.display()));
        for command in commands {
            fs::write(&runs, "").unwrap();
            workspace.judge(command).exits(2).says(&format!("{helper} failed")).never_says("invalid by");
            assert_eq!(fs::read_to_string(&runs).unwrap(), "\n", "{helper} under {command:?}");
        }
    }
}
