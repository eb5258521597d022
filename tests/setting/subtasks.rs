//! `[groups]`, `[expect]` by group and by score, and what `validate` names.

use super::problem;
use crate::support::Workspace;

const GROUPS: &str = "[groups.a]\nscore = 20\n[groups.b]\nscore = 30\n[groups.c]\nscore = 50\n";

/// Group `a` asks about 1 and 2, `b` about 3 and 4, and `c` about 5 and 6.
fn three_groups() -> Option<Workspace> {
    let workspace = problem(GROUPS)?;
    for (group, n) in ["a", "a", "b", "b", "c", "c"].into_iter().zip(1..) {
        workspace.case(&format!("p/{group}/{n}"), format!("{n}\n"), format!("{}\n", 2 * n));
    }
    Some(workspace)
}

fn wrong_on(numbers: &str) -> String {
    format!("read n; case $n in [{numbers}]) echo 0;; *) echo $((n * 2));; esac")
}

#[test]
fn a_group_earns_by_its_scoring_and_only_with_all_that_it_needs() {
    let Some(workspace) = three_groups() else { return };
    for (b, c, wrong, score) in [
        ("", "", "3", 70.0),
        ("scoring = \"sum\"", "", "3", 85.0),
        ("scoring = \"min\"", "", "3", 70.0),
        ("scoring = \"min\"", "", "1", 80.0),
        ("", "needs = [\"b\"]", "1", 80.0),
        ("needs = [\"a\"]", "needs = [\"b\"]", "1", 0.0),
    ] {
        let settings = GROUPS.replace("= 30", &format!("= 30\n{b}")) + c;
        workspace.file("problems/p/problem.toml", &settings).file("problems/p/main.sh", wrong_on(wrong));
        assert_eq!(workspace.report(&[]).exits(1).solution("main.sh")["score"], score, "{settings}");
    }
}

#[test]
fn a_partial_score_counts_in_every_protocol_that_has_one() {
    let Some(workspace) = three_groups() else { return };
    // A case outside all groups gets the partial score too, and must earn nothing by it.
    workspace.case("p/sample", "3\n", "6\n");
    let testlib = "echo ok >&2";
    for (protocol, full, part, by_sum, by_min, by_all) in [
        ("cms", "echo 1", "echo 0.5", 92.5, 85.0, 70.0),
        ("testlib", testlib, "echo 'partially correct (50)' >&2; exit 50", 92.5, 85.0, 70.0),
        ("testlib", testlib, "echo points 6 >&2; exit 7", 91.0, 76.0, 70.0),
        // Here a partial answer is AC, which is all that `all` asks.
        ("kattis", "exit 42", "echo 0.5 > \"$3\"score_multiplier.txt; exit 42", 92.5, 85.0, 100.0),
    ] {
        workspace.file(
            "problems/p/checker.sh",
            format!("if grep -qs '[a-z]' \"$2\" \"$3\" -; then exit 9; fi; read n < \"$1\"; if [ $n = 3 ]; then {part}; else {full}; fi"),
        );
        for (scoring, score) in [("sum", by_sum), ("min", by_min), ("all", by_all)] {
            let groups = GROUPS.replace("= 30", &format!("= 30\nscoring = \"{scoring}\""));
            workspace.file("problems/p/problem.toml", format!("protocol = \"{protocol}\"\n{groups}"));
            assert_eq!(workspace.report(&[]).solution("main.sh")["score"], score, "{part} under {scoring}");
        }
    }
}

#[test]
fn a_solution_that_loses_or_gains_points_is_not_as_expected() {
    let Some(workspace) = three_groups() else { return };
    for (expect, wrong, code, words) in [
        ("{ score = 20 }", "35", 0, "score 20/100"),
        ("{ score = 20 }", "135", 1, "expected a score of 20, but it got 0"),
        ("{ score = 20 }", "5", 1, "but it got 50"),
        ("{ a = \"AC\", c = \"WA\" }", "5", 0, "as expected"),
        ("{ a = \"AC\", c = \"WA\" }", "15", 1, "expected AC, but case a/1 got WA"),
        ("{ c = \"WA\" }", "35", 1, "expected AC, but case b/3 got WA"),
        ("{ b = \"WA\", c = \"WA\" }", "5", 1, "no case of group b got that"),
        ("{ a = \"AC\" }", "35", 0, "as expected"),
    ] {
        workspace.file("problems/p/problem.toml", format!("{GROUPS}[expect]\n\"main.sh\" = {expect}\n"));
        workspace.file("problems/p/main.sh", wrong_on(wrong));
        workspace.judge(&[]).exits(code).says(words);
        for part in ["1", "2"] {
            workspace.judge(&["--shard", &format!("{part}/2"), "--json", &format!("{part}.json")]);
        }
        workspace.judge(&["merge", "1.json", "2.json"]).exits(code);
    }
}

#[test]
fn the_table_has_the_groups_in_the_order_of_the_settings() {
    let Some(workspace) = three_groups() else { return };
    workspace.file(
        "problems/p/problem.toml",
        "[groups.c]\nscore = 1\n[groups.a]\nscore = 2\n[groups.b]\nscore = 4\n",
    );
    workspace.file("problems/p/main.sh", wrong_on("5")).case("p/b/deep/7", "7", "14");
    workspace.judge(&[]).says("c     a     b     slowest").says("main.sh  WA    AC    AC  ");
}

#[test]
fn bounds_hold_for_given_and_for_generated_inputs() {
    let settings =
        "[groups.s]\nscore = 1\nbounds = { n = 1e3 }\n[[generate]]\nname = \"s/most\"\nmax = true\n";
    let Some(workspace) = problem(settings) else { return };
    workspace.case("p/s/big", "5000\n", "10000\n").case("p/1", "1\n", "2\n");
    let outcome = workspace.judge(&["validate"]);
    outcome.exits(1).says("1 of 3 inputs").says("cases/p/s/big.in: past the bounds of group s");
    workspace.case("p/s/big", "1000\n", "2000\n");
    workspace.judge(&["validate"]).exits(0).says("case s/most has the same input as s/big");
    workspace.file("problems/p/problem.toml", settings.replace("max = true", "run = [\"gen.sh\", \"1001\"]"));
    workspace.judge(&["bless"]).exits(2).says("past the bounds of group s");
}

#[test]
fn validate_names_the_bounds_that_no_case_reaches() {
    let Some(workspace) = problem("[groups.s]\nscore = 1\nbounds = { n = 10 }\n") else { return };
    workspace.case("p/s/1", "1\n", "2\n");
    let outcome = workspace.judge(&["validate"]);
    outcome
        .exits(0)
        .says("no case reaches the upper bound")
        .says("no case of group s reaches")
        .never_says("lower");
    workspace.case("p/s/2", "10\n", "20\n").case("p/3", "5000\n", "10000\n");
    workspace.judge(&["validate"]).exits(0).never_says("reaches");
    workspace.judge(&["validate", "--case", "3"]).exits(0).never_says("reaches");
}

#[test]
fn settings_that_can_never_hold_are_errors() {
    let Some(workspace) = three_groups() else { return };
    for (more, cause) in [
        ("needs = [\"d\"]", "needs `d`, which has no cases"),
        ("needs = [\"c\"]", "needs itself"),
        ("scoring = \"mean\"", "scoring cannot be"),
        ("[expect]\n\"main.sh\" = { d = \"AC\" }", "names no group `d`"),
        ("[expect]\n\"main.sh\" = { score = 101 }", "more than the 100 points"),
        ("[expect]\nmain.sh = \"WA\"", "put the file name in quotes"),
    ] {
        workspace.file("problems/p/problem.toml", format!("{GROUPS}{more}\n"));
        workspace.judge(&[]).exits(2).says("problem.toml:").says(cause);
    }
    workspace.file("problems/p/problem.toml", "[expect]\n\"main.sh\" = { score = 0 }\n");
    workspace.judge(&[]).exits(2).says("no group has one");
    workspace.file("problems/p/problem.toml", format!("{GROUPS}bounds = {{ m = 1 }}\n"));
    workspace.judge(&["validate"]).exits(2).says("has no variable with this name");
}
