//! Verdicts, messages and diffs for chosen outputs.

use Mode::{Exact, Json, Lines, Tokens, Unordered};

use super::*;

/// Each row is the expected file, the output and the message, which is empty for a pass.
#[track_caller]
fn assert_messages(rules: Comparison, rows: &[(&str, &str, &str)]) {
    for (expected, found, message) in rows {
        let said = judge(rules, expected, found).map(|mismatch| mismatch.message).unwrap_or_default();
        assert_eq!(said, *message, "{expected:?} against {found:?}");
    }
}

#[test]
fn lines_names_the_first_difference() {
    assert_messages(
        mode(Lines),
        &[
            ("\u{feff}1 2\r\n3", "1 2 \n3\t\n\n \n", ""),
            ("1 4", "1 3", "line 1, column 3: expected 4, found 3"),
            ("a\n가나다", "a\n가나닥", "line 2, column 3: expected 가나다, found 가나닥"),
            ("4", "", "line 1, column 1: expected 4, but the output is empty"),
            ("1\n2", "1", "line 2, column 1: expected 2, but the output ends here"),
            ("1", "1\n\n5", "line 3, column 1: expected the end of the output, found 5"),
            ("", "5", "line 1, column 1: expected no output, found 5"),
            ("1 2\n3", "1\n2 3", "line 1, column 2: expected 2, found the end of the line"),
            ("1\n2", "1\n\n2", "line 2, column 1: expected 2, found an empty line"),
            ("1 2", "1  2", "line 1, column 3: expected a space, found 2 spaces"),
            ("1", "\t1", "line 1, column 1: expected no space, found a tab"),
            ("1 2", "1\u{a0}2", r"line 1, column 2: expected 1, found 1\u{a0}2"),
            ("ok", "\x1b[2Jok", r"line 1, column 1: expected ok, found \x1b[2Jok"),
            ("cat", "сat", "line 1, column 1: expected cat, found сat (U+0441 in place of U+0063)"),
        ],
    );
}

#[test]
fn raw_and_exact_see_every_byte() {
    assert_messages(mode(Exact), &[("1\r\n2", "\u{feff}1\n2\n", "")]);
    assert_messages(
        Comparison { raw: true, ..mode(Exact) },
        &[
            ("1\n", "1", "line 1, column 2: expected a newline, found the end of the output"),
            ("1\n", "1\n\n", "line 2, column 1: expected the end of the output, found an empty line"),
            (
                "1\n",
                "1\r\n",
                "line 1, column 2: expected no space at the end of the line, found a carriage return",
            ),
        ],
    );
}

#[test]
fn a_tolerance_takes_only_finite_decimals() {
    assert_messages(
        within(1e-6, mode(Tokens)),
        &[
            ("0.5 1000000 0 nan 1e999", ".5000001\n1.0000005E6 -1e-4000 nan 1e999", ""),
            ("x 0.5", "x 0.51", "line 1, column 3: expected 0.5, found 0.51 (error 0.01, allowed 1e-6)"),
            ("1", "nan", "line 1, column 1: expected 1, found nan (not a finite decimal number)"),
            ("16", "0x10", "line 1, column 1: expected 16, found 0x10 (not a finite decimal number)"),
            ("1e999", "2e999", "line 1, column 1: expected 1e999, found 2e999"),
            ("inf", "infinity", "line 1, column 4: expected inf, found infinity"),
        ],
    );
    assert_messages(
        Comparison { exact_integers: true, ..within(1e-6, mode(Tokens)) },
        &[("2.0", "2", ""), ("2", "2.0", "line 1, column 1: expected 2, found 2.0 (exact_integers is set)")],
    );
    let absolute = Comparison { abs_tolerance: Some(0.5), ..mode(Tokens) };
    assert!(judge(absolute, "1", "1.5").is_none());
    assert!(judge(absolute, "9007199254740993", "9007199254740992").is_some());
}

#[test]
fn unordered_names_a_missing_or_extra_line() {
    let padded = format!("b{}\na", " ".repeat(20_000));
    assert_messages(
        mode(Unordered),
        &[
            ("a\nb", &padded, ""),
            ("a\nb", "b", r#"the output lacks "a" (line 1 of the expected file)"#),
            ("a\nb", "b\na\na", r#"line 3: found "a", more often than expected"#),
            ("a\nb", "b\n\na", "line 2: found an empty line, which is not expected"),
        ],
    );
    assert!(judge(mode(Unordered), "a\nb", padded.replace('\n', "x\n")).is_some());
}

#[test]
fn json_compares_values() {
    assert_messages(
        mode(Json),
        &[
            (
                r#"{"a":[1,100,0,0.1],"é":"\ud800"} 2"#,
                "{\"\\u00e9\": \"\\uD800\", \"a\": [1.0, 1e2, -0, 0.10000000000000001]}\n2",
                "",
            ),
            ("[[],[],[4]]", "[[], [], [3]]", "at [2][0]: expected 4, found 3"),
            (
                "18446744073709551617",
                "18446744073709551616.0",
                "expected 18446744073709551617, found 18446744073709551616.0",
            ),
            ("1e999", "2e999", "expected 1e999, found 2e999"),
            ("1e-999", "2e-999", "expected 1e-999, found 2e-999"),
            ("1 [true]", "1 [1]", "at value 2 [0]: expected true, found 1"),
            ("[1,2]", "[1]", "expected 2 items, found 1; the first one missing is 2"),
            ("1", "1 2", "expected 1 value, found 2; the first one extra is 2"),
            ("1", "", "expected 1, but the output is empty"),
            (r#"{"k":{"a":1}}"#, r#"{"k":{}}"#, r#"at ["k"]: the key "a" is missing"#),
            (r#"{"a":2}"#, r#"{"a":1,"a":2}"#, r#"found the key "a" twice"#),
            (
                "[true]",
                "[\n True]",
                "line 2, column 2: the output is not valid JSON near True] (expected value)",
            ),
        ],
    );
    assert_messages(within(1e-6, mode(Json)), &[("[0.5]", "[0.5000001]", "")]);
}

#[test]
fn json_refuses_what_it_cannot_judge() {
    let refusal =
        |expected: &str, found: &str| try_judge(mode(Json), expected, found).unwrap_err().to_string();
    let nested = |depth: usize, core: &str| "[".repeat(depth) + core + &"]".repeat(depth);
    assert!(refusal("[1,", "[1,").contains("the expected file is not valid JSON"));
    assert!(refusal(r#"{"a":1,"a":2}"#, r#"{"a":1}"#).contains("repeats the key"));
    assert!(refusal(&nested(257, "1"), &nested(257, "1.0")).contains("more than 256 deep"));
    assert!(judge(mode(Json), nested(256, "1"), nested(256, "1.0")).is_none());
    assert!(judge(mode(Json), "[[1]]", nested(100_000, "1")).is_some());
}

#[test]
fn hints_hold_for_the_whole_output() {
    for (rules, expected, found, settings) in [
        (Exact, "1\n2", "1 \n2", Some(r#"compare = "lines""#)),
        (Exact, "1\n2 3", "1 \n2\n3", Some(r#"compare = "tokens""#)),
        (Lines, "Yes 0.5", "YES 0.5000001", Some("ignore_case = true with tolerance = 1e-6")),
        (Unordered, "a\nB", "b\na", Some("ignore_case = true")),
        (Json, r#"["a",0.5]"#, r#"["A",0.5000001]"#, Some("ignore_case = true with tolerance = 1e-6")),
        (Json, r#"["a",1]"#, r#"["A",2]"#, None),
        (Lines, "Yes\n1", "YES\n2", None),
        (Lines, "1000000007", "1000000008", None),
    ] {
        let hints = judge(mode(rules), expected, found).unwrap().hints;
        let advice = hints.first().and_then(|hint| hint.split_once(": ")?.1.strip_suffix(" would accept it"));
        assert_eq!(advice, settings, "{expected:?} against {found:?}");
    }
}

#[test]
fn the_message_names_a_foreign_encoding() {
    for rules in [Lines, Exact, Tokens, Unordered].map(mode) {
        let message = |expected: &[u8], found| judge(rules, expected, found).unwrap().message;
        assert!(message(b"\xC7\xD1\xB1\xDB", "한글").contains("the expected file is not UTF-8"));
        assert!(message(b"caf\xE9", "café").contains("the expected file is not UTF-8"));
        assert!(message(b"4\x002\0\r\0\n\0", "42").contains("UTF-16 without a byte order mark"));
        assert!(!message("한글".as_bytes(), "한국").contains("UTF"));
    }
}

#[test]
fn diffs_mark_only_what_the_rules_reject() {
    let diff = |rules, expected, found| drawn(&judge(rules, expected, found).unwrap());
    assert_eq!(
        diff(mode(Lines), "a\n1 2 3\nb", "a \n1 5 3 \nb \n\n"),
        [" 1 a ", "-2 1 [2] 3", "+2 1 [5] 3 ", " 3 b "]
    );
    assert_eq!(diff(mode(Lines), "a\nb\nc", "debug\na\nb\nc"), ["+1 [debug]", " 2 a", " 3 b"]);
    assert_eq!(diff(mode(Lines), "..#..#..", "..#.##.#"), ["-1 ..#.[.]#.[.]", "+1 ..#.[#]#.[#]"]);
    assert_eq!(diff(mode(Exact), "1 2", "1\t2 "), ["-1 1[·]2", r"+1 1[\t]2[·]"]);
    assert_eq!(
        diff(Comparison { raw: true, ..mode(Exact) }, "1\n", "1"),
        ["-1 1", "+1 1[ (no final newline)]"]
    );
    assert_eq!(diff(Comparison { raw: true, ..mode(Exact) }, "1", "2"), ["-1 [1]", "+1 [2]"]);
    assert_eq!(diff(mode(Tokens), "1 2 3", "1\n5\n3"), [" 1 1", "-1 1 [2] 3", "+2 [5]"]);
    assert_eq!(
        diff(within(0.01, mode(Tokens)), "1 2\n3", "1.001 5\n3.001"),
        ["-1 1 [2]", "+1 1.001 [5]", " 2 3.001"]
    );
    assert_eq!(diff(mode(Json), "[1,2]", "[\n1,\n3\n]"), ["-1 [1,[2]]", "+3 [3]"]);
}

#[test]
fn large_outputs_give_the_exact_place_in_a_small_report() {
    let lines = "1\n".repeat(300_000);
    let mismatch = judge(mode(Lines), lines.repeat(2), lines.clone() + &lines.replace('1', "2")).unwrap();
    assert_eq!(mismatch.message, "line 300001, column 1: expected 1, found 2");
    let diff = mismatch.diff;
    assert_eq!(
        (diff.lines_before, diff.lines.len(), diff.expected_after, diff.found_after),
        (299_998, 18, 299_992, 299_992)
    );

    for filler in ["x", "한", "7 "] {
        let half = filler.repeat(300_000);
        let mismatch = judge(mode(Lines), format!("{half}a{half}"), format!("{half}b{half}")).unwrap();
        assert!(mismatch.message.starts_with(&format!("line 1, column {}: ", half.chars().count() + 1)));
        assert!(mismatch.message.len() < 200 && !mismatch.message.contains("UTF"));
        let shown = &drawn(&mismatch)[1];
        assert!(
            shown.starts_with("+1 …") && shown.contains("[b") && shown.ends_with('…') && shown.len() < 130,
            "{shown}"
        );
    }

    let spaces = " ".repeat(600_000);
    assert!(judge(mode(Lines), "a\nb", format!("a{spaces}\nb")).is_none());
    let mismatch = judge(mode(Lines), "a b", format!("a{spaces}b")).unwrap();
    assert_eq!(mismatch.message, "line 1, column 3: expected a space, found a long run of whitespace");
    assert!(drawn(&mismatch)[1].contains("[····"));
}

#[test]
fn json_finds_a_difference_under_deep_nesting() {
    let nested = |last: u8| {
        format!(
            "{}{}{last}{}",
            "[{\"k\": ".repeat(124) + "[",
            "1,".repeat(50_000),
            "]".to_owned() + &"}]".repeat(124)
        )
    };
    assert_eq!(judge(mode(Json), nested(1), nested(1).replace(' ', "")), None);
    let message = judge(mode(Json), nested(1), nested(2)).unwrap().message;
    assert!(message.ends_with("[50000]: expected 1, found 2"), "{message}");
}
