//! Each comparison setting reaches the comparer, from a file and from a flag.

use super::echo::{assert_first_case, needs};
use crate::support::Workspace;

/// Settings, output, expected file, verdict, and words of the message.
const ROWS: &[(&str, &str, &str, &str, &str)] = &[
    ("", "1 2 \t\r\n\n\n", "1 2\n", "AC", ""),
    ("", "1  2\n", "1 2\n", "WA", "line 1, column 3"),
    ("", "\n1\n", "1\n", "WA", "line 1"),
    ("", "1\n2\n", "1\n", "WA", "line 2"),
    ("", "1\n2\n", "1\r2\r", "WA", "the expected file has a lone CR"),
    ("", "1\r2\r", "1\n2\n", "WA", "the output has a lone CR"),
    ("", "", "0\n", "WA", ""),
    ("", "0\n", "", "WA", ""),
    ("", "1.0\n", "1\n", "WA", ""),
    ("compare = 'exact'", "1 \n", "1\n", "WA", ""),
    ("compare = 'exact'", "1\n\n", "1\n", "WA", ""),
    ("compare = 'exact'", "1\r\n2", "1\n2\n", "AC", ""),
    ("compare = 'exact'\nraw = true", "1\r\n", "1\n", "WA", ""),
    ("compare = 'exact'\nraw = true", "1", "1\n", "WA", ""),
    ("compare = 'tokens'", " 1\n\n2", "1 2\n", "AC", ""),
    ("compare = 'tokens'", "12", "1 2\n", "WA", ""),
    ("compare = 'unordered'", "b \na\n", "a\nb\n", "AC", ""),
    ("compare = 'unordered'", "a\na\nb\n", "a\nb\nb\n", "WA", ""),
    ("compare = 'json'", r#"{"b": 1, "a": [1.0]}"#, r#"{"a":[1],"b":1}"#, "AC", ""),
    ("compare = 'json'", "[9007199254740993]", "[9007199254740992]", "WA", "[0]"),
    ("compare = 'json'", "[1", "[1]", "WA", ""),
    ("compare = 'json'", "[1]", "[1", "JE", "1.out"),
    ("", "yes\n", "YES\n", "WA", ""),
    ("ignore_case = true", "yes\n", "YES\n", "AC", ""),
    ("tolerance = 1e-6", "0.5000001\n1", "0.5 1\n", "AC", ""),
    ("tolerance = 1e-6", "0.51\n", "0.5\n", "WA", "error 0.01, allowed 1e-6"),
    ("tolerance = 1e-6", "nan\n", "0.5\n", "WA", ""),
    ("tolerance = 1e-6", "nan inf\n", "nan inf\n", "AC", ""),
    ("tolerance = 1e-6", "inf\n", "1e308\n", "WA", ""),
    ("abs_tolerance = 0.1", "1001\n", "1000\n", "WA", ""),
    ("abs_tolerance = 0.1", "0.05\n", "0\n", "AC", ""),
    ("rel_tolerance = 0.1", "1001\n", "1000\n", "AC", ""),
    ("rel_tolerance = 0.1", "0.05\n", "0\n", "WA", ""),
    ("rel_tolerance = 0\ntolerance = 0.1", "1001\n", "1000\n", "WA", ""),
    ("tolerance = 0.1\nrel_tolerance = 0", "1001\n", "1000\n", "WA", ""),
    ("tolerance = 0.1\nexact_integers = true", "1001\n", "1000\n", "WA", ""),
    ("tolerance = 0.1\nexact_integers = true", "1001\n", "1000.0\n", "AC", ""),
];

#[test]
fn settings_choose_the_comparison() {
    needs!("cat");
    let workspace = Workspace::new();
    for (index, (settings, output, expected, ..)) in ROWS.iter().enumerate() {
        workspace.problem(&index.to_string(), settings).case(&format!("{index}/1"), output, expected);
    }
    let outcome = workspace.echo(&[]);
    for (index, (.., verdict, words)) in ROWS.iter().enumerate() {
        assert_first_case(&outcome.problem(&index.to_string()), verdict, words);
    }
}

#[test]
fn flags_override_the_comparison() {
    needs!("cat");
    let workspace = Workspace::new();
    workspace
        .problem("p", "compare = 'tokens'")
        .case("p/close", "0.51", "0.5")
        .case("p/spaced", "1  2", "1 2");
    assert_eq!(workspace.echo(&[]).cases(), ["close WA", "spaced AC"]);
    assert_eq!(workspace.echo(&["--compare", "lines"]).cases(), ["close WA", "spaced WA"]);
    assert_eq!(workspace.echo(&["--tolerance", "0.1"]).cases(), ["close AC", "spaced AC"]);
}
