//! Scoring by group, in both versions of the Kattis format.

use super::*;

/// With `sample/1`, and the groups `secret/a` (2, 3) and `secret/b` (4, 5).
fn grouped(yaml: &str) -> Option<Package> {
    let package = Package::empty()?;
    package.put("problem.yaml", format!("{yaml}type: scoring\n")).put("submissions/accepted/ok.sh", DOUBLE);
    package
        .doubling("sample", 1)
        .doubling("secret/a", 2)
        .doubling("secret/a", 3)
        .doubling("secret/b", 4)
        .doubling("secret/b", 5);
    Some(package)
}

#[test]
fn the_legacy_grader_scores_groups_and_breaks_within_them() {
    let Some(package) = grouped(LEGACY) else { return };
    package.put("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\n");
    package.put("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n");
    package.put("data/secret/a/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 30\n");
    package.put("data/secret/b/testdata.yaml", "grader_flags: sum\naccept_score: 35\n");
    package.put("submissions/partially_accepted/b.sh", except(&[(1, "echo 0"), (2, "echo 0")]));
    package.put("submissions/partially_accepted/half.sh", except(&[(4, "echo 0")]));
    let outcome = package.verify(&[]);
    assert_eq!(verdicts(outcome.exits(0), "b.sh"), "WA WA SKIP AC AC");
    assert_eq!(
        ["ok.sh", "b.sh", "half.sh"].map(|source| outcome.solution(source)["score"].clone()),
        [100.0, 70.0, 65.0]
    );

    package
        .put("submissions/partially_accepted/all.sh", DOUBLE)
        .put("submissions/partially_accepted/none.sh", "echo 0");
    package.verify(&[]).exits(1).says("but it got the best one").says("grading rejects it");

    package.put("data/secret/b/testdata.yaml", "grading: custom\n").put("graders/g.sh", "");
    let outcome = package.verify(&[]);
    outcome.exits(2).says("a custom grader").gives("half.sh", "SKIP").gives("ok.sh", "AC");
    assert!(outcome.solution("ok.sh")["score"].is_null());
}

#[test]
fn modern_groups_share_out_their_scores_and_may_require_others() {
    let Some(package) = grouped(MODERN) else { return };
    package.put("data/secret/a/test_group.yaml", "max_score: 40\n");
    package.put(
        "data/secret/b/test_group.yaml",
        "max_score: 60\nscore_aggregation: sum\nrequire_pass: sample\n",
    );
    for (name, fails) in [("sample", 1), ("a", 3), ("b", 5)] {
        package.put(&format!("submissions/wrong_answer/{name}.sh"), except(&[(fails, "echo 0")]));
    }
    let rules = "accepted: {score: 100}\n'*/sample.sh': {score: 40}\n'*/a.sh': {score: [55, 65]}\n'*/b.sh':\n  score: 70\n  secret/b: {score: 30}\n";
    package.put("submissions/submissions.yaml", rules).verify(&[]).exits(0);
    package.put("submissions/submissions.yaml", rules.replace("30", "31").replace("55", "61"));
    package
        .verify(&[])
        .exits(1)
        .says("score of 31 for secret/b, but it got 30")
        .says("score of 61 to 65, but it got 60");
}

#[test]
fn a_validators_score_counts_only_within_the_rules() {
    // What the validator writes, its exit code, and the score; none for a JE.
    let table = [
        ("echo 10 > $3score.txt", 42, Some(40.0)),
        ("echo 0.5 > $3score_multiplier.txt", 42, Some(50.0)),
        (":", 42, Some(100.0)),
        ("echo 26 > $3score.txt", 42, None),
        ("echo nan > $3score.txt", 42, None),
        ("echo 1 > $3score.txt", 43, None),
        ("echo 1 > $3score.txt; echo 1 > $3score_multiplier.txt", 42, None),
        ("echo 1 > $3nextpass.in", 42, None),
    ];
    let Some(package) = grouped(MODERN) else { return };
    for (writes, code, score) in table {
        let outcome = package.put("output_validator/v.sh", format!("{writes}; exit {code}")).verify(&[]);
        outcome.exits(if score.is_some() { 0 } else { 2 });
        assert_eq!(outcome.solution("ok.sh")["score"].as_f64(), score, "{writes}");
    }
    package.put("problem.yaml", format!("{LEGACY}type: scoring\nvalidation: custom score\n"));
    package.put("output_validator/v.sh", "exit 42").verify(&[]).exits(2).says("without writing score.txt");
    let outcome = package.put("output_validator/v.sh", "echo 1.5 > $3score.txt; exit 42").verify(&[]);
    assert_eq!(outcome.exits(0).solution("ok.sh")["score"], 7.5);
}

#[test]
fn requirements_are_followed_through_and_must_point_back() {
    let Some(package) = grouped(MODERN) else { return };
    package.put("data/secret/a/test_group.yaml", "max_score: 40\nrequire_pass: sample\n");
    package.put("data/secret/b/test_group.yaml", "max_score: 60\nrequire_pass: secret/a\n");
    package.put("submissions/wrong_answer/a.sh", except(&[(1, "echo 0")]));
    assert_eq!(package.verify(&[]).exits(0).solution("a.sh")["score"], 0.0);
    package.put("data/secret/a/test_group.yaml", "max_score: 40\nrequire_pass: secret/b\n");
    package.verify(&[]).exits(2).says("`secret/b` must come before this group");
}

#[test]
fn a_score_outside_its_range_is_an_error() {
    let Some(package) = grouped(MODERN) else { return };
    package
        .put("data/secret/a/test_group.yaml", "max_score: 60")
        .put("data/secret/b/test_group.yaml", "max_score: 60");
    package.verify(&[]).exits(2).says("scores 120 in data/secret, whose range is 0 to 100");
    let Some(package) = grouped(LEGACY) else { return };
    package
        .put("data/secret/b/testdata.yaml", "range: 3 9")
        .verify(&[])
        .exits(2)
        .says("scores 2 in data/secret/b");
}
