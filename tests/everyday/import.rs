//! `judge import`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{files, refuses, with_sum};

/// Content that starts with `->` makes a link.
fn zip(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        if let Some(target) = content.strip_prefix("->") {
            archive.add_symlink(*name, target, SimpleFileOptions::default()).unwrap();
        } else {
            archive.start_file(*name, SimpleFileOptions::default()).unwrap();
            archive.write_all(content.as_bytes()).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_zip_becomes_plain_pairs_once() {
    let workspace = with_sum();
    let entries = [
        ("data/in/01.txt", "1 2"),
        ("data/out/01.txt", "3"),
        ("data\\big\\a.in", "1 2"),
        ("data\\big\\a.ans", "3"),
        ("data/README.md", "text"),
        ("__MACOSX/data/._a.in", "temporary"),
    ];
    workspace.file("tests.ZIP", zip(&entries));
    workspace.judge(&["import", "sum", "tests.ZIP"]).exits(0).says("added 2 cases");
    workspace.judge(&["import", "sum", "tests.ZIP"]).exits(0).says("added nothing");
    assert_eq!(files(&workspace, "cases/sum"), "01.in 01.out big/a.in big/a.out");
    workspace.judge(&[]).exits(0);
}

fn zip_around(name: &str, inner: &[u8]) -> Vec<u8> {
    let pair = zip(&[("1.in", "1 2"), ("1.out", "3")]);
    let mut archive = ZipWriter::new_append(Cursor::new(pair)).unwrap();
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(inner).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_zip_in_a_zip_becomes_a_group_and_a_deeper_one_is_refused() {
    let workspace = with_sum();
    let inner = zip(&[("2.in", &"0".repeat(1500)), ("2.out", "0")]);
    workspace.file("a.zip", zip_around("middle.zip", &zip_around("hidden.zip", &inner)));
    refuses(&workspace, &["import", "sum", "a.zip"], "middle/hidden.zip");
    workspace.file("a.zip", zip_around("hidden.zip", &inner));
    refuses(&workspace, &["import", "sum", "a.zip", "--max-size", "1KiB"], "hidden.zip");
    workspace.judge(&["import", "sum", "a.zip"]).exits(0);
    assert_eq!(files(&workspace, "cases/sum"), "1.in 1.out hidden/2.in hidden/2.out");
}

#[test]
fn a_folder_never_replaces_a_case() {
    let workspace = with_sum();
    workspace.case("sum/1", "mine", "mine").case("sum/disputed", "7", "8").file("cases/sum/open.in", "5\r\n");
    for (name, text) in [("1", "theirs"), ("2", "other"), ("3", "5"), ("4", "7")] {
        workspace.file(&format!("from/input{name}.txt"), text).file(&format!("from/output{name}.txt"), text);
    }
    workspace.judge(&["import", "sum", "from"]).exits(0).says("input of case disputed but another answer");
    workspace.judge(&["import", "sum", "from"]).exits(0).says("added nothing");
    let contents = ["1.in", "2.in", "3.in", "open.out", "disputed.out"]
        .map(|file| workspace.read(&format!("cases/sum/{file}")));
    assert_eq!(contents, ["mine", "other", "theirs", "5", "8"]);
}

#[test]
fn reads_the_files_of_cph_and_cargo_compete() {
    let workspace = with_sum();
    let cph = r#"{"name":"A","timeLimit":3000,"tests":[{"id":1,"input":"1 2","output":"3"},{"input":"9","output":""}]}"#;
    workspace.file(".cph/.a.rs_1f.prob", format!("\u{feff}{cph}"));
    workspace
        .judge(&["import", "sum", ".cph/.a.rs_1f.prob"])
        .exits(0)
        .says("time_limit = \"3s\"")
        .says("judge bless");
    workspace.judge(&["list", "sum"]).says("3 s");
    let suite = "---\ntype: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    relative_error: 1e-6\n    absolute_error: ~\n\
        cases:\n  - name: ../up\n    in: |\n      4\n      5\n    out: 09.0\n";
    workspace.file("a.yml", suite.replace('\n', "\r\n"));
    workspace
        .judge(&["import", "sum", "a.yml"])
        .exits(0)
        .says("\"2.5s\"")
        .says("rel_tolerance")
        .never_says("abs_");
    workspace.judge(&["list", "sum"]).says("3 s").says("within 1e-6");
    assert_eq!(
        files(&workspace, "cases"),
        "sum/case/up.in sum/case/up.out sum/sample-1.in sum/sample-1.out sum/sample-2.in"
    );
    assert_eq!(
        [workspace.read("cases/sum/case/up.in"), workspace.read("cases/sum/case/up.out")],
        ["4\n5\n", "09.0\n"]
    );
    workspace.file(
        "b.yml",
        "type: Batch\ncases:\n  - {in: '7', out: '7'}\n  - {in: '8', out: '8', timelimit: 9s}\n",
    );
    workspace
        .judge(&["import", "sum", "b.yml"])
        .says("added 1 case")
        .says("case 2: left out")
        .says("`timelimit`");
}

#[test]
fn a_refused_archive_leaves_nothing() {
    let workspace = with_sum();
    let big = "0".repeat(3000);
    for (entry, words) in [
        (("../../up.in", "1"), "outside"),
        (("a\\..\\..\\up.in", "1"), "outside"),
        (("C:/up.in", "1"), "outside"),
        (("2.in", "->1.in"), "is a link"),
        (("2.in", &big), "--max-size"),
        (("2.out", "1"), "no input"),
        (("./1.in", "2"), "clashes"),
    ] {
        workspace.file("a.zip", zip(&[("1.in", "1"), ("1.out", "1"), entry]));
        refuses(&workspace, &["import", "sum", "a.zip", "--max-size", "2KiB"], words);
    }
    let absolute = workspace.path("up.in");
    refuses(
        workspace.file("a.zip", zip(&[(absolute.to_str().unwrap(), "1")])),
        &["import", "sum", "a.zip"],
        "outside",
    );
}

#[test]
fn an_archive_that_understates_its_size_is_refused() {
    let mut archive = zip(&[("1.in", &"0".repeat(70_000))]);
    while let Some(at) = archive.windows(4).position(|bytes| bytes == 70_000_u32.to_le_bytes()) {
        archive[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    refuses(with_sum().file("a.zip", archive), &["import", "sum", "a.zip", "--max-size", "2KiB"], "unpack");
}

#[test]
fn a_failure_halfway_takes_back_what_was_written() {
    let workspace = with_sum();
    workspace.file("cases/sum/z.md", "a file").file("from/a/1.in", "1").file("from/z.md/1.in", "2");
    refuses(&workspace, &["import", "sum", "from"], "z.md: is in the way");
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let workspace = with_sum();
    for (name, content, words) in [
        ("a.zip", "PK", "not a readable zip"),
        ("a.prob", "{", "not a cph problem file"),
        ("a.yml", "on: push", "not a cargo-compete"),
        ("b.yml", "type: Interactive", "is interactive"),
        ("c.yml", "type: Batch\ncases: []", "holds no cases"),
        ("a.tar", "", "unpack other archives"),
    ] {
        refuses(workspace.file(name, content), &["import", "sum", name], words);
    }
    refuses(&workspace, &["import", "sum", "gone"], "check the path");
    #[cfg(unix)]
    {
        workspace.file("from/1.in", "1");
        std::os::unix::fs::symlink(workspace.path("a.yml"), workspace.path("from/1.out")).unwrap();
        refuses(&workspace, &["import", "sum", "from"], "1.out is a link");
    }
}
