//! The testset: its tests, and their groups and points.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::Arc;

use roxmltree::Node;

use super::xml::{all, inside, numbered, text};
use crate::formats::package::PackageReader;
use crate::formats::package::requirements::close_requirements;
use crate::language::Outline;
use crate::model::{Aggregate, Case, CaseOptions, ScorePolicy, Scoring, Source};
use crate::support::error::{Error, Result};
use crate::support::paths;

const MOST_TESTS: usize = 100_000;

pub fn read(package: &mut PackageReader, testset: Node) -> Result<()> {
    let tests = all(testset, "tests/test");
    let count = text(testset, "test-count").map_or(Ok(tests.len()), str::parse).ok();
    let count = count.filter(|count| (1..=MOST_TESTS).contains(count));
    let count = count.ok_or_else(|| Error::new(format!("<test-count> must be from 1 to {MOST_TESTS}")))?;
    let inputs = text(testset, "input-path-pattern")?;
    let answers = text(testset, "answer-path-pattern")?;
    if tests.len() > count {
        let cause = format!("<test-count> is {count}, but <tests> lists {}", tests.len());
        return Err(Error::new(cause).advice("fix it"));
    }
    let next = inside(package, &numbered(inputs, count + 1)?)?;
    if next.is_file() {
        package.note(&next, &format!("not judged, since <test-count> in problem.xml is {count}"));
    }
    let tells_checker = package.problem.helpers.checkers.iter().any(asks_for_group);
    let mut points = BTreeMap::new();
    for number in 1..=count {
        let input = numbered(inputs, number)?;
        let answer = numbered(answers, number)?;
        let input_file = inside(package, &input)?;
        let answer_file = inside(package, &answer)?;
        let expected = Some(answer_file).filter(|file| file.is_file());
        if !input_file.is_file() || (expected.is_none() && package.problem.settings.expected_files) {
            let missing = if input_file.is_file() { answer } else { input };
            let cause = format!("{missing} is not in the package");
            let advice = "download the full (Linux) package, which holds generated tests";
            return Err(Error::new(cause).advice(advice));
        }
        let attribute = |name| tests.get(number - 1).and_then(|test| test.attribute(name));
        let group = attribute("group").filter(|group| !group.is_empty());
        let name = format!(
            "{}{}",
            group.map_or(String::new(), |group| format!("{group}/")),
            paths::file_name(&input_file)
        );
        let worth = attribute("points").map(points_of).transpose()?;
        points.extend(worth.map(|worth| (name.clone(), worth)));
        let score_policy = worth.map_or(ScorePolicy::AsGiven, ScorePolicy::UpTo);
        let mut options =
            CaseOptions { score_policy, ..validator_options(package, testset.attribute("name"), group) };
        if tells_checker {
            options.checker_args = group_flags(testset.attribute("name"), group);
        }
        let options = Some(Arc::new(options));
        package.problem.cases_folder = paths::parent(&input_file).to_owned();
        package.problem.cases.push(Case { options, ..Case::new(name, input_file, expected) });
    }
    package.problem.scoring = scoring(testset, points)?;
    Ok(())
}

/// testlib's validators read these, and may hold each testset and group to bounds of its own.
pub fn validator_options(package: &PackageReader, testset: Option<&str>, group: Option<&str>) -> CaseOptions {
    CaseOptions {
        validator_args: vec![group_flags(testset, group); package.problem.helpers.validators.len()],
        ..CaseOptions::default()
    }
}

fn group_flags(testset: Option<&str>, group: Option<&str>) -> Vec<OsString> {
    let mut flags = vec!["--testset".into(), testset.unwrap_or("tests").into()];
    if let Some(group) = group {
        flags.extend(["--group".into(), group.into()]);
    }
    flags
}

/// Only such a checker gets the flags, since older versions of testlib refuse them.
fn asks_for_group(checker: &Source) -> bool {
    let outline = Outline::read(&checker.path);
    outline.has(&["checker", ".", "group"]) || outline.has(&["checker", ".", "testset"])
}

fn points_of(text: &str) -> Result<f64> {
    let points = text.parse().ok().filter(|points: &f64| points.is_finite());
    points.ok_or_else(|| Error::new(format!("points=\"{text}\" is not a number")).advice("fix it"))
}

fn scoring(testset: Node, mut points: BTreeMap<String, f64>) -> Result<Option<Scoring>> {
    let mut groups = Vec::new();
    for group in all(testset, "groups/group") {
        let name = group.attribute("name").unwrap_or("").to_owned();
        let case_points: BTreeMap<_, _> = points
            .extract_if(.., |case, _| case.rsplit_once('/').is_some_and(|(group, _)| group == name))
            .collect();
        let whole = match group.attribute("points-policy") {
            Some("complete-group") => true,
            Some("each-test") | None => false,
            Some(other) => {
                return Err(Error::new(format!("points-policy=\"{other}\" is unknown"))
                    .advice("use complete-group or each-test"));
            }
        };
        let given = group.attribute("points").map(points_of).transpose()?;
        let dependencies = all(group, "dependencies/dependency");
        groups.push(Scoring {
            name,
            points: if whole && given.is_some() { given } else { Some(case_points.values().sum()) },
            aggregate: if whole { Aggregate::PassFail } else { Aggregate::Sum },
            breaks: whole,
            requires: dependencies.iter().filter_map(|on| on.attribute("group")).map(str::to_owned).collect(),
            case_points,
            ..Scoring::default()
        });
    }
    let is_group = |name: &&String| groups.iter().any(|group| group.name == **name);
    if let Some(name) = groups.iter().flat_map(|group| &group.requires).find(|name| !is_group(name)) {
        let cause = format!("a <dependency> names the group `{name}`, which is not under <groups>");
        return Err(Error::new(cause).advice("fix it"));
    }
    let total: f64 = groups.iter().filter_map(|group| group.points).chain(points.values().copied()).sum();
    let mut scoring = Scoring {
        points: Some(total),
        groups,
        aggregate: Aggregate::Sum,
        case_points: points,
        ..Scoring::default()
    };
    close_requirements(&mut scoring);
    Ok((total > 0.0).then_some(scoring))
}
