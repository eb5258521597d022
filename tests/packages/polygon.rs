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
