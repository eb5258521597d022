//! Case files as sites name them and as people save them.

use super::echo::{assert_first_case, needs, utf16};
use crate::support::Workspace;

/// Input, expected file, and the name of their case.
const SCHEMES: &[(&str, &str, &str)] = &[
    ("x.in", "x.out", "x"),
    ("x.in", "x.ans", "x"),
    ("x.in", "x.sol", "x"),
    ("x.in", "x.ok", "x"),
    ("x.in", "x.expected", "x"),
    ("x.in.txt", "x.out.txt", "x"),
    ("x.input", "x.output", "x"),
    ("in1.txt", "out1.txt", "1"),
    ("input1.txt", "output1.txt", "1"),
    ("input1.txt.txt", "output1.txt", "1"),
    ("input_1.txt", "expected_1.txt", "1"),
    ("sample_input.txt", "sample_output.txt", "sample"),
    ("input.txt", "output.txt", "1"),
    ("01", "01.a", "01"),
    ("input/input00.txt", "output/output00.txt", "00"),
    ("in/max_2.txt", "out/max_2.txt", "max_2"),
    ("in/1.in", "out/1.in", "1"),
    ("test_in/x", "test_out/x", "x"),
    ("task.in.1a", "task.out.1a", "task.1a"),
    ("task.dummy.in.1", "task.dummy.out.1", "task.dummy.1"),
    ("i.1", "o.1", "1"),
    ("a.in1", "a.ans1", "a1"),
    ("7/input.txt", "7/output.txt", "7"),
    ("large/deep/7.in", "large/deep/7.out", "large/deep/7"),
    ("input1.xml", "output1.xml", "1.xml"),
    ("readme.in", "readme.out", "readme"),
];

#[test]
fn every_naming_scheme_pairs_in_any_letter_case() {
    needs!("cat");
    let [same, upper]: [fn(&str) -> String; 2] = [str::to_owned, str::to_uppercase];
    for (of_input, of_expected) in [(same, same), (upper, upper), (same, upper)] {
        let workspace = Workspace::new();
        for (index, (input, expected, _)) in SCHEMES.iter().enumerate() {
            workspace.problem(&index.to_string(), "");
            workspace.file(&format!("cases/{index}/{}", of_input(input)), "input\n");
            workspace.file(&format!("cases/{index}/{}", of_expected(expected)), "answer\n");
        }
        let outcome = workspace.echo(&[]);
        let names: Vec<_> = SCHEMES.iter().map(|(.., name)| format!("{} WA", of_input(name))).collect();
        assert_eq!(outcome.exits(1).cases(), names);
        for index in 0..SCHEMES.len() {
            assert_first_case(&outcome.problem(&index.to_string()), "WA", "expected answer, found input");
        }
    }
}

#[test]
fn cases_come_in_natural_order() {
    needs!("cat");
    let workspace = Workspace::new();
    let names = ["1", "2", "10", "large/9", "large/11", "sample-2", "sample-10"];
    for name in names {
        workspace.problem("p", "").case(&format!("p/{name}"), "", "");
    }
    assert_eq!(workspace.echo(&[]).exits(0).cases(), names.map(|name| format!("{name} AC")));
}

#[test]
fn temporary_files_are_ignored() {
    needs!("cat");
    let workspace = Workspace::new();
    let temporary = "__MACOSX/._1.in .DS_Store ._1.in Thumbs.db desktop.ini 1.in~ #1.in# .1.in.swp 1.out.bak README \
        README.md readme.txt 1.desc 1.png description.txt testdata.yaml data.zip gen.py ideas.txt _old/9.in";
    for name in temporary.split(' ') {
        workspace
            .file(&format!("cases/p/{name}"), "temporary")
            .file(&format!("cases/p/sub/{name}"), "temporary");
    }
    if cfg!(unix) {
        workspace.file("cases/p/input1.txt:Zone.Identifier", "[ZoneTransfer]");
    }
    workspace.passing("p", "").file("cases/README.md", "").file("cases/.DS_Store", "");
    assert_eq!(workspace.echo(&[]).exits(0).cases(), ["1 AC"]);
}

#[test]
fn half_cases_and_ambiguous_ones_are_errors_that_name_the_files() {
    needs!("cat");
    let rows: &[(&[&str], &str)] = &[
        (&["2.in"], "cases/p/2.in has no expected file; add 2.out"),
        (&["in/2.txt"], "cases/p/in/2.txt has no expected file"),
        (&["02"], "cases/p/02 has no expected file; add 02.a"),
        (&["2.ans"], "cases/p/2.ans: an expected file with no input"),
        (&["2.inn", "2.out"], "cases/p/2.out: an expected file with no input"),
        (&["test2.txt"], "cases/p/test2.txt: looks like a case"),
        (&["big.dat", "big.res"], "cases/p/big.dat and cases/p/big.res: look like a case"),
        (&["inputA.txt", "outputA.txt"], "cases/p/inputA.txt: looks like a case"),
        (&["ask.txt", "reply.txt"], "cases/p/ask.txt and cases/p/reply.txt: look like a case"),
        (&["x.in", "x.key"], "cases/p/x.key: may be the expected file of cases/p/x.in"),
        (&["2.in.gz", "2.out.gz"], "cases/p/2.in.gz: a compressed case"),
        (&["1.ans"], "two expected files that differ, cases/p/1.ans and cases/p/1.out"),
        (&["input1.txt"], "cases/p/1.in and cases/p/input1.txt are both the input of case 1"),
        (&["../2.in"], "cases/2.in: belongs to no problem"),
    ];
    for (files, error) in rows {
        let workspace = Workspace::new();
        for file in *files {
            workspace.passing("p", "").file(&format!("cases/p/{file}"), "2\n");
        }
        workspace.echo(&[]).exits(2).says(error);
    }
}

#[test]
fn two_expected_files_that_agree_are_one() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.passing("p", "").file("cases/p/1.ans", utf16("1\n"));
    assert_eq!(workspace.echo(&[]).exits(0).cases(), ["1 AC"]);
}

#[test]
fn files_saved_in_any_way_are_read_as_clean_ones() {
    needs!("cat");
    let text = "1 2\n한글\n";
    let big_endian = utf16(text).chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    let saved = [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.trim_end().into(),
        utf16(text),
        big_endian,
    ];
    let workspace = Workspace::new();
    workspace.problem("p", "compare = 'exact'");
    for (index, bytes) in saved.iter().enumerate() {
        workspace.case(&format!("p/input-{index}x"), bytes, text).case(&format!("p/{index}"), text, bytes);
    }
    assert_eq!(workspace.echo(&[]).exits(0).cases().len(), 2 * saved.len());
    assert_eq!(std::fs::read(workspace.path("cases/p/3.out")).unwrap(), utf16(text));
}

#[test]
fn a_program_sees_the_clean_input_unless_raw_is_set() {
    needs!("wc");
    let workspace = Workspace::new();
    workspace.file("judge.toml", "compare = 'tokens'");
    workspace.problem("clean", "").case("clean/1", utf16("ab"), "3").case("clean/empty", "", "0");
    workspace.problem("raw", "raw = true").case("raw/1", utf16("ab"), "6");
    workspace.judge(&["*", "--command", "wc -c"]).exits(0).says("3 cases in");
}

#[test]
fn a_mismatch_from_a_legacy_encoding_says_so() {
    needs!("cat");
    for (text, legacy) in [("한글\n", &b"\xc7\xd1\xb1\xdb\n"[..]), ("café\n", b"caf\xe9\n")] {
        let workspace = Workspace::new();
        workspace.problem("p", "").case("p/1", text, legacy).case("p/same-bytes", legacy, legacy);
        assert_eq!(workspace.echo(&[]).exits(1).says("UTF-8").cases(), ["1 WA", "same-bytes AC"]);
    }
}

#[test]
fn a_failure_on_lines_that_end_in_cr_alone_says_so() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace.problem("p", "").case("p/1", "1\r2\r", "1\n2\n").case("p/2", "1\r\n2\r\n", "1\n3\n");
    workspace.echo(&["--case", "1"]).exits(1).says("1.in end in CR alone");
    workspace.echo(&["--case", "2"]).exits(1).never_says("CR alone");
}

#[test]
fn hangul_matches_whether_composed_or_decomposed() {
    needs!("cat");
    let (composed, decomposed) = ("합", "\u{1112}\u{1161}\u{11b8}");
    let workspace = Workspace::new();
    workspace.problem(composed, "");
    workspace.file(&format!("cases/{decomposed}/{composed}.in"), "1");
    workspace.file(&format!("cases/{decomposed}/{decomposed}.out"), "1");
    for name in [composed, decomposed] {
        assert_eq!(workspace.report(&[name, "--case", name, "--command", "cat"]).exits(0).cases(), ["합 AC"]);
    }
}
