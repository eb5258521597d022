//! `problems/examples`: the default run shows that they accept; these show that they also reject.

use std::fs;
use std::process::Output;

use super::programs::Program;

const OK: (i32, &str) = (0, "ok ");
const WRONG_ANSWER: (i32, &str) = (1, "wrong answer ");
const WRONG_FORMAT: (i32, &str) = (2, "wrong output format ");
const FAIL: (i32, &str) = (3, "FAIL ");

/// Calls a helper with one argument for each of `files`, which holds that text.
fn call(helper: &Program, files: &[&[u8]], stdin: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = (0..files.len()).map(|index| folder.path().join(index.to_string())).collect();
    for (path, contents) in paths.iter().zip(files) {
        fs::write(path, contents).unwrap();
    }
    helper.run(&paths, stdin.as_bytes())
}

#[track_caller]
fn assert_verdict(output: &Output, (code, prefix): (i32, &str)) {
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    assert!(output.stderr.starts_with(prefix.as_bytes()), "{output:?}");
}

#[test]
fn the_checker_accepts_any_right_pair_and_nothing_else() {
    let checker = Program::build("examples/pair-sum/checker.rs");
    let check = |output: &[u8], answer: &[u8]| call(&checker, &[b"5 8\n1 4 5 7 3\n", output, answer], "");
    assert_verdict(&check(b"5 3\n", b"1 4\n"), OK);
    for wrong in ["1 2", "2 2", "NONE"] {
        assert_verdict(&check(wrong.as_bytes(), b"1 4\n"), WRONG_ANSWER);
    }
    for malformed in [&b""[..], b"1", b"0 4", b"1 6", b"1 4 4", b"1 \xff"] {
        assert_verdict(&check(malformed, b"1 4\n"), WRONG_FORMAT);
    }
    assert_verdict(&check(b"1 4\n", b"NONE\n"), FAIL);
    assert_verdict(&call(&checker, &[], ""), FAIL);
}

#[test]
fn the_interactor_allows_thirty_guesses() {
    let interactor = Program::build("examples/guess/interactor.rs");
    let play = |guesses: &str| call(&interactor, &[b"10 7\n", b""], guesses);
    assert_eq!(play("5\n8\n7\n").stdout, b"10\nhigher\nlower\ncorrect\n");
    assert_verdict(&play(&("1\n".repeat(29) + "7\n")), OK);
    assert_verdict(&play(&("1\n".repeat(30) + "7\n")), WRONG_ANSWER);
    for malformed in ["", "5\n", "11\n7\n", "seven\n"] {
        assert_verdict(&play(malformed), WRONG_FORMAT);
    }
    assert_verdict(&call(&interactor, &[b"10 11\n", b""], "7\n"), FAIL);
}

#[test]
fn bad_input_is_refused() {
    Program::build("examples/pair-sum/main.rs").assert_refuses("2 3\n1 2\n", &["1 2\n1\n", "2 3\n0 3\n"]);
    Program::build("examples/perimeter/main.rs")
        .assert_refuses("3\n0 0\n1 0\n0 1\n", &["2\n0 0\n1 1\n", "3\n0 0\n1 0\n0 -10001\n"]);
}
