//! The Markdown report.

use super::fixture;

/// The lines that a renderer reads as Markdown, by CommonMark's rule for fences.
fn outside_fences(markdown: &str) -> Vec<&str> {
    let (mut lines, mut open) = (Vec::new(), None);
    for line in markdown.split(['\n', '\r']) {
        let ticks = line.trim_start().bytes().take_while(|&byte| byte == b'`').count();
        match open {
            None if ticks >= 3 => open = Some(ticks),
            None => lines.push(line),
            Some(length) if ticks >= length && ticks == line.trim().len() => open = None,
            Some(_) => {}
        }
    }
    assert_eq!(open, None, "{markdown}");
    lines
}

#[test]
fn failures_come_first_with_their_diffs() {
    let markdown = fixture::mixed().judge(&["--markdown", "-", "--color", "always"]).exits(1).stdout.clone();
    let mut rest = markdown.as_str();
    for words in [
        "## ❌ Failed: 3 of 7 solutions passed, 4 failed",
        "| ❌ **CE** | `problems/echo/solutions/broken.toy` |",
        "| ❌ **AC**, not as expected | `problems/echo/solutions/lucky.toy` | 4/4 |",
        "| ❌ **WA** | `problems/echo/solutions/one.toy` | 1/4 |",
        "broken.toy:7: no",
        "│ - 2\n",
        "<summary>3 other solutions</summary>",
        "| ✅ WA, as expected | `problems/parts/main.toy` | 3/4 |",
        "| 30/100 |",
    ] {
        rest =
            rest.split_once(words).unwrap_or_else(|| panic!("{words:?} is out of place in:\n{markdown}")).1;
    }
    assert!(!markdown.contains("\\x1b") && !markdown.contains('\x1b'));
}

#[test]
fn output_and_names_stay_text() {
    let markdown = fixture::hostile().judge(&["--markdown", "-"]).exits(1).stdout.clone();
    assert!(markdown.contains("<img src=x"));
    for line in outside_fences(&markdown) {
        assert!(!line.contains("<img") && !line.contains("<b "), "{line}");
        assert!(!line.starts_with('|') || line.matches('|').count() == 6, "{line}");
    }
}

#[test]
fn a_huge_run_fits_a_comment_and_says_what_is_left_out() {
    let workspace = fixture::empty();
    fixture::write_big_report(&workspace, 1500, 2, 1);
    let markdown = workspace.judge(&["merge", "big.json", "--markdown", "-"]).exits(1).stdout.clone();
    assert!(markdown.len() <= 60_000, "{}", markdown.len());
    let rows = outside_fences(&markdown).iter().filter(|line| line.starts_with("| ❌")).count();
    let left_out = format!("and {} more solutions", 1500 - rows);
    assert!(rows > 100 && markdown.replace(',', "").contains(&left_out), "{markdown}");
    assert!(markdown.contains("### WA `problems/p0.rs`"));
}
