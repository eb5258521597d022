//! The JUnit report.

use roxmltree::{Document, Node};

use super::fixture;

fn children<'a>(node: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    node.children().filter(Node::is_element).collect()
}

fn attributes(node: Node) -> String {
    let mut names: Vec<_> = node.attributes().map(|attribute| attribute.name()).collect();
    names.sort_unstable();
    names.join(" ")
}

/// Checks the shape that Ant's and Jenkins' schemas share, and the totals.
/// Gives each test as `CLASS NAME ELEMENT TYPE`, with its body.
fn tests(xml: &str) -> Vec<(String, String)> {
    let document = Document::parse(xml).unwrap_or_else(|error| panic!("{error}:\n{xml}"));
    let root = document.root_element();
    assert_eq!((root.tag_name().name(), &*attributes(root)), ("testsuites", ""));
    let mut tests = Vec::new();
    for suite in children(root) {
        assert_eq!(
            attributes(suite),
            "errors failures hostname id name package skipped tests time timestamp"
        );
        let parts = children(suite);
        let [properties, cases @ .., out, err] = &parts[..] else { panic!("{xml}") };
        let frame = [&suite, properties, out, err].map(|node| node.tag_name().name());
        assert_eq!(frame, ["testsuite", "properties", "system-out", "system-err"]);
        for (total, element) in
            [("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")]
        {
            let count = suite.descendants().filter(|node| node.has_tag_name(element)).count();
            assert_eq!(suite.attribute(total), Some(&*count.to_string()));
        }
        for &case in cases {
            assert_eq!(attributes(case), "classname name time");
            assert!(case.attribute("time").unwrap().parse::<f64>().unwrap().is_sign_positive());
            assert!(children(case).len() <= 1);
            let result = case.first_element_child();
            let words = [
                case.attribute("classname").and_then(|class| class.rsplit('.').next()),
                case.attribute("name"),
                result.map(|node| node.tag_name().name()),
                result.and_then(|node| node.attribute("type")),
            ];
            let body = result.and_then(|node| node.text()).unwrap_or("");
            tests.push((words.into_iter().flatten().collect::<Vec<_>>().join(" "), body.to_owned()));
        }
    }
    tests
}

#[track_caller]
fn body<'a>(tests: &'a [(String, String)], test: &str) -> &'a str {
    tests
        .iter()
        .find(|(name, _)| name == test)
        .map_or_else(|| panic!("no {test} in {tests:#?}"), |(_, body)| body)
}

#[test]
fn failures_stand_apart_from_errors_and_from_what_was_expected() {
    let workspace = fixture::mixed();
    workspace.file("cases/parts/easy/3.in", "\n").case("stray/1", "", "");
    let tests = tests(&workspace.judge(&["--junit", "-", "--color", "always"]).exits(2).stdout);
    for passed in ["main_toy 1", "one_toy 1", "known_toy 1", "main_toy hard/2", "broken_toy 1 skipped"] {
        assert_eq!(body(&tests, passed), "");
    }
    let diff = body(&tests, "one_toy 2 failure WA");
    assert!(diff.contains("│ - 2\n") && diff.contains("│ + 1\n") && diff.ends_with("--case 2"), "{diff}");
    assert!(body(&tests, "crash_toy 4 failure RE").contains("boom"));
    assert!(body(&tests, "broken_toy (build) failure CE").contains("broken.toy:7: no"));
    assert!(body(&tests, "lucky_toy (expectation) failure expectation").contains("expected TLE"));
    assert!(body(&tests, "main_toy easy/3 error JE").contains("easy/3"));
    assert!(body(&tests, "judge (error 1) error JE").contains("stray"));
}

#[test]
fn any_bytes_and_names_leave_it_well_formed() {
    let workspace = fixture::hostile();
    workspace.case("evil/2", (0..=255).collect::<Vec<u8>>(), (0..=255).rev().collect::<Vec<u8>>());
    let tests = tests(&workspace.judge(&["--junit", "-"]).exits(1).stdout);
    for test in ["main_toy 1 failure WA", "crash_toy 1 failure RE", "broken_toy (build) failure CE"] {
        assert!(body(&tests, test).contains("]]> & \""), "{test}");
        assert!(body(&tests, test).contains("##[error]owned"), "{test}");
    }
}

#[test]
fn a_run_without_results_still_has_a_test_that_says_why() {
    let workspace = fixture::passing(1);
    let names = |args: &[&str], code| {
        let tests = tests(&workspace.judge(&[args, &["--junit", "-"]].concat()).exits(code).stdout);
        tests.into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!(names(&[], 0), ["main_toy 1"]);
    assert_eq!(names(&["--shard", "2/2"], 0), ["judge (nothing to judge) skipped"]);
    assert_eq!(names(&["nothing"], 2), ["judge (error 1) error JE"]);
}

#[test]
fn a_package_program_that_cannot_run_here_is_skipped() {
    let workspace = fixture::empty();
    fixture::add_package(&workspace);
    let tests = tests(
        &workspace.judge(&["verify", "pack", "-t", "5", "--allow-skips", "--junit", "-"]).exits(0).stdout,
    );
    assert_eq!(body(&tests, "old_cob (build) skipped"), "");
    assert!(tests.iter().all(|(_, body)| body.is_empty()), "{tests:#?}");
}
