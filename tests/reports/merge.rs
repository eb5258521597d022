//! `judge merge`.

use serde_json::{Value, json};

use super::fixture::{self, read_json};
use crate::support::{JUDGE, Outcome, Workspace, have};

/// Writes `1.json` and so on, and gives the parts' exit codes.
fn run_parts(workspace: &Workspace, parts: usize, args: &[&str]) -> Vec<i32> {
    let run = |part| {
        let (shard, file) = (format!("{part}/{parts}"), format!("{part}.json"));
        workspace.judge(&[args, &["--shard", &shard, "--json", &file]].concat()).code.unwrap()
    };
    (1..=parts).map(run).collect()
}

fn merge(workspace: &Workspace, files: &str) -> Outcome {
    workspace.report(&["merge"].into_iter().chain(files.split(' ')).collect::<Vec<_>>())
}

fn edit(workspace: &Workspace, from: &str, change: impl FnOnce(&mut Value)) {
    let mut report = read_json(workspace, from);
    change(&mut report);
    workspace.file("edited.json", report.to_string());
}

fn without_measurements(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = without_measurements(item.take())),
        Value::Object(fields) => {
            fields
                .retain(|key, _| !["elapsed_ms", "cpu_ms", "wall_ms", "memory_kib"].contains(&key.as_str()));
            fields.values_mut().for_each(|field| *field = without_measurements(field.take()));
        }
        _ => {}
    }
    value
}

#[test]
fn three_shards_through_gnu_parallel_give_the_report_of_one_run() {
    if !have("parallel") {
        return;
    }
    let workspace = fixture::mixed();
    let mut parallel = std::process::Command::new("parallel");
    parallel.args([
        "-q",
        "-j3",
        JUDGE,
        "-q",
        "-j1",
        // Each part would look into its own first failure.
        "--no-explain",
        "--shard",
        "{}/3",
        "--json",
        "parts/{}.json",
        ":::",
        "1",
        "2",
        "3",
    ]);
    parallel
        .current_dir(workspace.root())
        .env("PARALLEL_HOME", workspace.temp())
        .env_remove("GITHUB_ACTIONS");
    Outcome::from(parallel.output().unwrap()).exits(3);
    let merged = merge(&workspace, "parts/3.json parts/1.json parts/2.json");
    assert_eq!(
        without_measurements(merged.exits(1).json()),
        without_measurements(workspace.report(&["--no-explain"]).json())
    );
    merged.says("case 2: line 1, column 1: expected 2, found 1").says("Failed: 3 of 7 solutions passed");
}

#[test]
fn any_number_of_parts_gives_the_report_of_one_run() {
    let workspace = fixture::mixed();
    workspace.case("stray/1", "", "");
    let whole = without_measurements(workspace.report(&[]).exits(2).json());
    for files in ["1.json", "2.json 1.json", "5.json 4.json 1.json 2.json 3.json"] {
        run_parts(&workspace, files.split(' ').count(), &[]);
        assert_eq!(without_measurements(merge(&workspace, files).exits(2).json()), whole);
    }
}

#[test]
fn expectations_and_scores_that_span_parts_are_settled() {
    let workspace = fixture::mixed();
    assert_eq!(run_parts(&workspace, 2, &["problems/echo/solutions/lucky.toy"]), [0, 0]);
    merge(&workspace, "1.json 2.json").exits(1).says("expected TLE, but no case got that");
    assert_eq!(run_parts(&workspace, 5, &["parts"]), [0; 5]);
    let merged = merge(&workspace, "1.json 2.json 3.json 4.json 5.json");
    assert_eq!(merged.exits(0).never_says("is empty").solution("main.toy")["score"], 30.0);
}

#[test]
fn missing_repeated_and_foreign_parts_are_refused() {
    let workspace = fixture::passing(6);
    let refuses =
        |files, words| assert_eq!(merge(&workspace, files).exits(2).says(words).json()["passed"], false);
    workspace.judge(&["--json", "whole.json"]).exits(0);
    workspace.judge(&["--shard", "3/4", "--json", "of-4.json"]).exits(0);
    workspace.judge(&["--shard", "3/3", "-t", "9", "--json", "slow.json"]).exits(0);
    run_parts(&workspace, 3, &[]);
    merge(&workspace, "1.json 2.json 3.json").exits(0);
    refuses("1.json 3.json", "part 2 of 3 is missing");
    refuses("2.json", "parts 1, 3 of 3 are missing");
    refuses("1.json 2.json 2.json", "part 2 of 3 is repeated");
    refuses("1.json 2.json 3.json 1.json", "part 1 of 3 is repeated");
    refuses("1.json 2.json of-4.json", "different runs");
    refuses("1.json 2.json slow.json", "different runs");
    refuses("1.json 2.json 3.json whole.json", "whole.json: is not from a run with --shard");
    refuses("whole.json whole.json", "is not from a run with --shard");
    edit(&workspace, "2.json", |report| report["shard"]["part"] = json!(3));
    refuses("1.json 2.json edited.json", "case 2 is repeated");
    edit(&workspace, "3.json", |report| report["shard"]["part"] = json!(4));
    refuses("1.json 2.json edited.json", "there is no part 4 of 3");
    edit(&workspace, "1.json", |report| report["shard"]["parts"] = json!(u32::MAX));
    refuses("edited.json", "are missing");
    workspace
        .file("problems/echo/main.toy", "echo again")
        .judge(&["--shard", "3/3", "--json", "3.json"])
        .exits(0);
    refuses("1.json 2.json 3.json", "different runs");
}

#[test]
fn a_part_that_did_not_pass_never_merges_into_a_pass() {
    let workspace = fixture::passing(4);
    run_parts(&workspace, 2, &[]);
    let with = |outcome: i32, pointer: &str, value: Value| {
        edit(&workspace, "2.json", |report| {
            (report["passed"], report["exit_code"]) = (json!(outcome == 0), json!(outcome));
            *report.pointer_mut(pointer).unwrap() = value;
        });
        merge(&workspace, "1.json edited.json")
    };
    with(130, "/notes", json!([])).exits(2).says("edited.json: was interrupted");
    with(2, "/errors", json!(["disk full"])).exits(2).says("disk full");
    with(1, "/solutions/0/as_expected", json!(false)).exits(2).says("did not pass");
    with(0, "/solutions/0/as_expected", json!(false)).exits(2).says("do not match its exit code");
    with(0, "/solutions/0/cases/0/verdict", json!("WA")).exits(1);
    with(0, "/solutions/0/cases/0/verdict", json!("SKIP")).exits(1);
    with(0, "/solutions/0/total_cases", json!(9)).exits(2).says("different runs");
    edit(&workspace, "2.json", |report| report["solutions"][0]["build_verdict"] = json!("CE"));
    merge(&workspace, "1.json edited.json").exits(2).says("compiles in some parts but not in others");
    workspace.judge(&["--json", "whole.json"]).exits(0);
    edit(&workspace, "whole.json", |report| report["solutions"][0]["cases"][0]["verdict"] = json!("WA"));
    merge(&workspace, "edited.json").exits(1);
    workspace.judge(&["--shard", "2/2", "nothing", "--json", "2.json"]).exits(2);
    merge(&workspace, "1.json 2.json").exits(2).says("2.json");
}

#[test]
fn a_report_is_read_however_it_was_saved() {
    let workspace = fixture::mixed();
    let whole = workspace.judge(&["--json", "whole.json"]).exits(1).text();
    let text = format!("\u{feff}{}", workspace.read("whole.json").trim_end().replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for saved in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let shown = workspace.file("saved.json", saved).judge(&["merge", "saved.json"]).exits(1).text();
        // The time at the very end may be that of merging.
        assert_eq!(shown.rsplit_once(" in ").unwrap().0, whole.rsplit_once(" in ").unwrap().0);
    }
}

#[test]
fn other_files_get_a_clear_error_and_are_left_alone() {
    let workspace = fixture::passing(1);
    let report = workspace.report(&[]).stdout;
    let nested = format!(r#""scoring": {}"rerun""#, r#"{"groups": ["#.repeat(50_000));
    for (content, words) in [
        ("", "empty or cut short"),
        (&report[..report.len() / 2], "empty or cut short"),
        ("<testsuites/>", "not a report"),
        ("{}", "not a report"),
        (&report.repeat(2), "not a report"),
        (&report.replace("\"AC\"", "\"OK\""), "not a report"),
        (&report.replace("\"rerun\"", &nested), "not a report"),
        (&report.replace("\"schema\": 1", "\"schema\": 2"), "has schema 2"),
    ] {
        workspace
            .file("bad.json", content)
            .judge(&["merge", "bad.json"])
            .exits(2)
            .says("bad.json: ")
            .says(words);
    }
    workspace
        .judge(&["merge", "absent.json", "cases"])
        .exits(2)
        .says("absent.json: ")
        .says("cases: is a folder");
    workspace
        .file("a.json", &report)
        .judge(&["merge", "a.json", "--json", "a.json"])
        .exits(2)
        .says("overwrite");
    assert_eq!(workspace.read("a.json"), report);
}

#[test]
fn any_text_or_figure_in_a_report_is_harmless() {
    fn poison(value: &mut Value, key: &str) {
        const KEPT: &str = "schema exit_code verdict build_verdict side permitted required aggregate";
        match value {
            _ if KEPT.split(' ').any(|kept| kept == key) => {}
            Value::String(text) => {
                *text = format!("::error::\x1b[2J\u{9b}\r{}", String::from_utf8_lossy(fixture::HOSTILE))
            }
            Value::Number(number) => *value = if number.is_f64() { json!(1e308) } else { json!(usize::MAX) },
            Value::Array(items) => items.iter_mut().for_each(|item| poison(item, key)),
            Value::Object(fields) => fields.iter_mut().for_each(|(key, field)| poison(field, key)),
            _ => {}
        }
    }
    let workspace = fixture::mixed();
    workspace.case("stray/1", "", "").judge(&["--json", "whole.json"]).exits(2);
    edit(&workspace, "whole.json", |report| poison(report, ""));
    for flag in ["--json", "--junit", "--html", "--markdown"] {
        let outcome = workspace.judge(&["merge", "-v", "edited.json", flag, "-"]);
        outcome
            .exits(2)
            .says("Incomplete: 3 of 7")
            .never_says("\x1b")
            .never_says("\u{9b}")
            .never_says("\r")
            .never_says("##[");
        assert!(!outcome.text().lines().any(|line| line.trim_start().starts_with("::")), "{flag}");
        assert!(!matches!(flag, "--junit" | "--html") || !outcome.stdout.contains("<b id=owned"), "{flag}");
    }
}

#[test]
fn the_parts_of_a_package_merge_too() {
    let workspace = fixture::empty();
    fixture::add_package(&workspace);
    let verify = ["verify", "pack", "-t", "5", "--allow-skips", "--all-cases"];
    assert_eq!(run_parts(&workspace, 2, &verify), [0, 0]);
    let merged = merge(&workspace, "1.json 2.json").exits(0).json();
    assert_eq!(without_measurements(merged), without_measurements(workspace.report(&verify).json()));
}
