//! Polygon packages.

use super::*;

const CHECKER: &str = r#"read a < "$2"; read b < "$3"; [ "$a" = "$b" ] && exit 0; echo "wrong answer $a is not $b" >&2; exit 1"#;

/// With the tests 1 to 3. `testset` and `assets` go into those elements.
fn polygon(testset: &str, assets: &str, solutions: &[(&str, &str)]) -> Option<Package> {
    let package = Package::empty()?;
    let mut listed = String::new();
    for (number, (tag, text)) in solutions.iter().enumerate() {
        package.put(&format!("solutions/{number}.sh"), text);
        listed += &format!(r#"<solution tag="{tag}"><source path="solutions/{number}.sh"/></solution>"#);
    }
    for n in 1..=3 {
        package
            .put(&format!("tests/0{n}"), format!("{n}\n"))
            .put(&format!("tests/0{n}.a"), format!("{}\n", n * 2));
    }
    let xml = format!(
        r#"<?xml version="1.0"?><problem><judging input-file="" output-file=""><testset name="tests">
        <time-limit>2500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        {testset}</testset></judging><assets><checker><source path="files/check.sh"/></checker>{assets}
        <solutions>{listed}</solutions></assets></problem>"#
    );
    package.put("problem.xml", xml).put("files/check.sh", CHECKER);
    Some(package)
}

#[test]
fn tags_say_what_each_solution_must_get() {
    let solutions = [
        ("main", DOUBLE),
        ("wrong-answer", "echo 2"),
        ("rejected", "exit 1"),
        ("time-limit-exceeded-or-accepted", DOUBLE),
        ("wrong-answer", "exit 1"),
        ("memory-limit-exceeded", DOUBLE),
        ("do-not-run", ""),
    ];
    let Some(package) = polygon("", "", &solutions) else { return };
    let outcome = package.verify(&[]);
    outcome.exits(1).says("256 MiB, time limit 2.5 s").says("2 is not 4").says("6.sh: left out");
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|number| as_expected(&outcome, &format!("{number}.sh"))),
        [true, true, true, true, false, false]
    );
}

#[test]
fn the_checker_judges_what_the_interactor_logs() {
    let interactor = r#"<interactor><source path="files/talk.sh"/></interactor>"#;
    let Some(package) = polygon("", interactor, &[("main", DOUBLE), ("wrong-answer", "read n; echo 2")])
    else {
        return;
    };
    let outcome = package.put("files/talk.sh", r#"cat "$1"; read a; echo $a > "$2""#).verify(&[]);
    assert_eq!(verdicts(outcome.exits(0), "1.sh"), "AC WA WA");
}

#[test]
fn groups_are_scored_and_told_to_the_validator() {
    let testset = r#"<tests><test group="a" points="10"/><test group="a" points="10"/><test group="b" points="80"/></tests>
        <groups><group name="a" points-policy="each-test"/><group name="b" points="80" points-policy="complete-group">
        <dependencies><dependency group="a"/></dependencies></group></groups>"#;
    let validator = r#"<validators><validator><source path="files/v.sh"/></validator></validators>"#;
    let solutions = [
        ("main", DOUBLE),
        ("wrong-answer", &except(&[(1, "echo 0")])),
        ("wrong-answer", &except(&[(3, "echo 0")])),
    ];
    let Some(package) = polygon(testset, validator, &solutions) else { return };
    let outcome = package.put("files/v.sh", "exit 0").verify(&[]);
    assert_eq!(
        ["0.sh", "1.sh", "2.sh"].map(|source| outcome.exits(0).solution(source)["score"].clone()),
        [100.0, 10.0, 20.0]
    );
    package
        .put("files/v.sh", r#"[ "$4" = a ] || exit 3"#)
        .verify(&[])
        .exits(2)
        .says("tests/03: invalid")
        .never_says("tests/02");
}

#[test]
fn a_broken_package_is_named_with_the_cause() {
    let Some(package) = polygon("", "", &[("main", DOUBLE)]) else { return };
    let (xml, deep) = (package.read("p/problem.xml"), "<a>".repeat(100_000));
    let table = [
        (">3<", ">4<", "tests/04 is not in the package; download the full"),
        ("2500", "soon", "<time-limit> must be"),
        ("files/check.sh", "../judge.toml", "leads out of the package"),
        ("</problem>", "", "fix the XML"),
        ("<assets>", &deep, "nest more than"),
    ];
    for (old, new, cause) in table {
        package
            .put("problem.xml", xml.replace(old, new))
            .verify(&[])
            .exits(2)
            .says("p/problem.xml: ")
            .says(cause);
    }
}

#[test]
fn tests_past_the_count_do_not_vanish() {
    let Some(package) = polygon("", "", &[("main", DOUBLE)]) else { return };
    package.put("tests/04", "4\n").verify(&[]).exits(0).says("tests/04: not judged");
    let listed = format!("<tests>{}</tests>", "<test/>".repeat(4));
    let Some(package) = polygon(&listed, "", &[("main", DOUBLE)]) else { return };
    package.verify(&[]).exits(2).says("<test-count> is 3, but <tests> lists 4");
}

#[test]
fn the_checker_and_the_validator_are_held_to_their_tests() {
    let validator = r#"<validators><validator><source path="files/v.sh"/><testset>
        <input-path-pattern>v/%d</input-path-pattern>
        <tests><test verdict="valid"/><test verdict="invalid" group="g"/></tests></testset></validator></validators>"#;
    let Some(package) = polygon("", validator, &[("main", DOUBLE)]) else { return };
    let tests = r#"<testset><input-path-pattern>c/%d</input-path-pattern><output-path-pattern>c/%d.o</output-path-pattern>
        <answer-path-pattern>c/%d.a</answer-path-pattern><tests><test verdict="wrong-answer"/></tests></testset></checker>"#;
    package.put("problem.xml", package.read("p/problem.xml").replace("</checker>", tests));
    package
        .put("c/1", "not even valid")
        .put("c/1.a", "2")
        .put("c/1.o", "3")
        .put("v/1", "1\r\n")
        .put("v/2", "1\n");
    package.put("files/v.sh", r#"grep -qx '[1-3]' && [ "$4" != g ] || exit 3"#).verify(&[]).exits(0);
    package.put("files/v.sh", "exit 0").put("files/check.sh", "exit 0");
    package
        .verify(&[])
        .exits(2)
        .says("p/c/1.o: the output must get WA")
        .says("p/v/2: no input validator rejects");
}

#[test]
fn a_checkers_points_count_and_full_points_pass() {
    let testset = format!("<tests>{}</tests>", r#"<test points="10"/>"#.repeat(3));
    let percent = r#"<judging treat-points-from-checker-as-percent="true" "#;
    for (judging, points, verdict, score) in [
        ("<judging ", 10, "AC", Some(30.0)),
        ("<judging ", 4, "WA", Some(12.0)),
        ("<judging ", 11, "JE", None),
        (percent, 100, "AC", Some(30.0)),
        (percent, 10, "WA", Some(3.0)),
    ] {
        let Some(package) = polygon(&testset, "", &[("main", DOUBLE)]) else { return };
        package.put("problem.xml", package.read("p/problem.xml").replace("<judging ", judging));
        let outcome = package.put("files/check.sh", format!("echo points {points} >&2; exit 7")).verify(&[]);
        assert_eq!(outcome.gives("0.sh", verdict).solution("0.sh")["score"].as_f64(), score);
    }
}

#[test]
fn a_tag_may_be_for_one_group_and_a_type_names_the_standard() {
    let testset = r#"<tests><test group="a"/><test group="b"/><test group="b"/></tests>"#;
    let Some(package) = polygon(testset, "", &[("main", DOUBLE), ("rejected", "echo 2")]) else { return };
    let xml = package.read("p/problem.xml");
    for (group, code) in [("a", 0), ("b", 1)] {
        let extra = format!(r#"1.sh"/><extra-tags><extra-tag group="{group}" tag="accepted"/></extra-tags>"#);
        package.put("problem.xml", xml.replace(r#"1.sh"/>"#, &extra)).verify(&[]).exits(code);
    }
    if have("g++") {
        package.put("solutions/old.c", "static_assert(__cplusplus == 201402L, \"\"); int main() {}");
        package.put("problem.xml", xml.replace(r#"1.sh""#, r#"old.c" type="cpp.g++14""#));
        package.verify(&[]).exits(0).says("1.sh: not judged, since problem.xml does not list it");
    }
}

#[test]
fn only_a_checker_that_asks_for_its_group_is_told_it() {
    let tests = r#"<tests><test group="a"/><test group="a"/><test group="a"/></tests>"#;
    let Some(package) = polygon(tests, "", &[("main", "echo 0")]) else { return };
    package.put("files/check.sh", "[ $# = 3 ]").verify(&[]).exits(0);
    let checker = ": checker.group\n[ \"$4 $5 $6 $7\" = '--testset tests --group a' ]";
    package.put("files/check.sh", checker).verify(&[]).exits(0);
}
