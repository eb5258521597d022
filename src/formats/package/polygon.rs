//! Polygon packages: `problem.xml`, and the tests and programs that it names.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, bail};
use compare::clean::read_text;
use roxmltree::{Document, Node};

use super::Loader;
use super::programs::Wishes;
use crate::config::{Mode, Protocol};
use crate::language::package::{named_by_polygon, preferred_by_polygon};
use crate::model::{Aggregate, Case, CaseOptions, Expectation, Role, Rule, Scoring, Source, Stopping};
use crate::support::paths;
use crate::support::units::{MIB, parse_duration, parse_size};
use crate::support::verdict::Verdict::{Mle, Tle, Wa};

const MOST_TESTS: usize = 100_000;
const DEEPEST_XML: usize = 100;

pub fn load(loader: &mut Loader, file: &Path) -> Result<()> {
    let label = loader.label(file);
    let located = |cause: String| anyhow!("{label}: {cause}");
    let text = read_text(file, 16 * MIB).map_err(|error| located(format!("{error:#}")))?;
    if nests_too_deep(&text) {
        return Err(located(format!(
            "elements nest more than {DEEPEST_XML} deep; download the package again"
        )));
    }
    let document = Document::parse(&text).map_err(|error| located(format!("{error}; fix the XML")))?;
    read(loader, document.root_element(), file).map_err(|error| located(error.to_string()))
}

/// The parser recurses, so this is looked at first.
fn nests_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    text.split('<').skip(1).any(|tag| {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        depth > DEEPEST_XML
    })
}

fn read(loader: &mut Loader, root: Node, file: &Path) -> Result<()> {
    let testsets = all(root, "judging/testset");
    let testset =
        testsets.iter().find(|testset| testset.attribute("name") == Some("tests")).or(testsets.first());
    let testset = *testset.context("no <testset> under <judging>; is this a Polygon package?")?;
    for other in testsets.iter().filter(|other| **other != testset) {
        loader.note(file, &format!("the testset `{}` is not judged", other.attribute("name").unwrap_or("")));
    }
    let settings = &mut loader.problem.settings;
    settings.time_limit = parse_duration(&format!("{}ms", text(testset, "time-limit")?))
        .map_err(|_| anyhow!("<time-limit> must be a number of milliseconds"))?;
    settings.memory_limit = parse_size(&format!("{}b", text(testset, "memory-limit")?))
        .map_err(|_| anyhow!("<memory-limit> must be a number of bytes"))?;
    (settings.protocol, settings.comparison.mode) = (Protocol::Testlib, Mode::Tokens);
    let names = all(root, "names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english")).or(names.first());
    settings.title = name.and_then(|name| name.attribute("value")).map(str::to_owned);
    let named_file = |key: &str, stream: &str| {
        let name = testset.parent().and_then(|judging| judging.attribute(key));
        match name.filter(|name| !name.is_empty() && *name != stream) {
            Some(name) if paths::file_name(name.as_ref()) != name => {
                Err(anyhow!("{key} must be a plain file name"))
            }
            name => Ok(name.map(str::to_owned)),
        }
    };
    settings.input_file = named_file("input-file", "stdin")?;
    settings.output_file = named_file("output-file", "stdout")?;
    loader.problem.rules.stopping = Stopping::AtTimeout;
    loader.problem.rules.bare_exit_codes = true;
    if testset.parent().and_then(|judging| judging.attribute("run-count")).is_some_and(|count| count != "1") {
        loader.obstacle = Some("Polygon problems that run a solution twice are not supported".into());
    }
    read_programs(loader, root)?;
    read_tests(loader, testset)
}

fn read_programs(loader: &mut Loader, root: Node) -> Result<()> {
    for checker in all(root, "assets/checker") {
        let (path, program) = program(loader, checker)?;
        let checker = loader.judge_program(&path, program);
        loader.problem.helpers.checkers.extend(checker);
    }
    for interactor in all(root, "assets/interactor") {
        let (path, program) = program(loader, interactor)?;
        loader.problem.helpers.interactor = loader.judge_program(&path, program);
        let settings = &mut loader.problem.settings;
        (settings.expected_files, settings.input_file, settings.output_file) = (false, None, None);
    }
    for validator in [all(root, "assets/validators/validator"), all(root, "assets/validator")].concat() {
        let (path, program) = program(loader, validator)?;
        loader.add_validator(&path, program);
    }
    let is_for_solutions = |file: &Node| {
        all(*file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
    };
    if all(root, "files/resources/file").iter().any(is_for_solutions) {
        loader.obstacle =
            Some("Polygon graders, which are compiled with each solution, are not supported".into());
    }
    let mut solutions = all(root, "assets/solutions/solution");
    solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
    for solution in solutions {
        let (path, program) = program(loader, solution)?;
        let rule = match solution.attribute("tag").unwrap_or("") {
            "main" | "accepted" => Rule::new(&[], &[]),
            "wrong-answer" | "presentation-error" => Rule::new(&[Wa], &[Wa]),
            "time-limit-exceeded" => Rule::new(&[Tle], &[Tle]),
            "memory-limit-exceeded" => Rule::new(&[Mle], &[Mle]),
            "time-limit-exceeded-or-accepted" => Rule::new(&[Tle], &[]),
            "time-limit-exceeded-or-memory-limit-exceeded" => Rule::new(&[Tle, Mle], &[Tle, Mle]),
            "rejected" => Rule::new(&Rule::ANY, Rule::FAILURES),
            "do-not-run" => {
                loader.note(&path, "left out, as its tag asks");
                continue;
            }
            tag => {
                loader.skip(
                    &path,
                    Role::Submission,
                    &format!("the tag `{tag}` names no verdict that a solution can get"),
                );
                continue;
            }
        };
        loader.add_submission(&path, program, Expectation::of(rule));
    }
    Ok(())
}

/// The path of an asset, and its source or the reason for skipping it.
fn program(loader: &Loader, asset: Node) -> Result<(PathBuf, Result<Source>)> {
    let source = all(asset, "source").first().copied();
    let name = source.and_then(|source| source.attribute("path"));
    let name =
        name.ok_or_else(|| anyhow!("a <{}> has no <source path=...>; add it", asset.tag_name().name()))?;
    let path = inside(loader, name)?;
    if !path.is_file() {
        bail!("it names {name}, which is not in the package; download the package again");
    }
    let kind = source.and_then(|source| source.attribute("type")).unwrap_or("");
    let language = named_by_polygon(kind);
    let preferred =
        preferred_by_polygon(kind, &loader.project.root).or(loader.problem.settings.language.as_deref());
    let program = loader.program(&path, Wishes { language, preferred, ..Wishes::default() });
    Ok((path, program))
}

fn read_tests(loader: &mut Loader, testset: Node) -> Result<()> {
    let tests = all(testset, "tests/test");
    let count = text(testset, "test-count").map_or(Ok(tests.len()), str::parse).ok();
    let count = count.filter(|count| (1..=MOST_TESTS).contains(count));
    let count = count.ok_or(anyhow!("<test-count> must be from 1 to {MOST_TESTS}"))?;
    let (inputs, answers) = (text(testset, "input-path-pattern")?, text(testset, "answer-path-pattern")?);
    if tests.len() > count {
        bail!("<test-count> is {count}, but <tests> lists {}; fix it", tests.len());
    }
    let next = inside(loader, &numbered(inputs, count + 1)?)?;
    if next.is_file() {
        loader.note(&next, &format!("not judged, since <test-count> in problem.xml is {count}"));
    }
    let mut points = BTreeMap::new();
    for number in 1..=count {
        let (input, answer) = (numbered(inputs, number)?, numbered(answers, number)?);
        let [input_file, answer_file] = [inside(loader, &input)?, inside(loader, &answer)?];
        let expected = Some(answer_file).filter(|file| file.is_file());
        if !input_file.is_file() || (expected.is_none() && loader.problem.settings.expected_files) {
            let missing = if input_file.is_file() { answer } else { input };
            bail!(
                "{missing} is not in the package; download the full (Linux) package, which holds generated tests"
            );
        }
        let attribute = |name| tests.get(number - 1).and_then(|test| test.attribute(name));
        let group = attribute("group").filter(|group| !group.is_empty());
        let name = format!(
            "{}{}",
            group.map_or(String::new(), |group| format!("{group}/")),
            paths::file_name(&input_file)
        );
        if let Some(text) = attribute("points") {
            let number = text.parse().ok().filter(|points: &f64| points.is_finite());
            points.insert(
                name.clone(),
                number.ok_or_else(|| anyhow!("points=\"{text}\" is not a number; fix it"))?,
            );
        }
        // testlib's validators read these, and may hold each group to bounds of its own.
        let testset_name = testset.attribute("name").unwrap_or("tests");
        let args =
            group.iter().flat_map(|group| ["--testset", testset_name, "--group", group]).map(Into::into);
        let validator_args = vec![args.collect(); loader.problem.helpers.validators.len()];
        let options = Some(Arc::new(CaseOptions { validator_args, ..CaseOptions::default() }));
        loader.problem.cases_folder = paths::parent(&input_file).to_owned();
        loader.problem.cases.push(Case { options, ..Case::new(name, input_file, expected) });
    }
    loader.problem.scoring = scoring(testset, points);
    Ok(())
}

fn scoring(testset: Node, mut points: BTreeMap<String, f64>) -> Option<Scoring> {
    let mut groups = Vec::new();
    for group in all(testset, "groups/group") {
        let name = group.attribute("name").unwrap_or("").to_owned();
        let case_points: BTreeMap<_, _> = points
            .extract_if(.., |case, _| case.rsplit_once('/').is_some_and(|(group, _)| group == name))
            .collect();
        let whole = group.attribute("points-policy") == Some("complete-group");
        let given = group.attribute("points").and_then(|points| points.parse().ok());
        let dependencies = all(group, "dependencies/dependency");
        groups.push(Scoring {
            name,
            points: given
                .filter(|given: &f64| whole && given.is_finite())
                .or(Some(case_points.values().sum())),
            aggregate: if whole { Aggregate::PassFail } else { Aggregate::Sum },
            breaks: whole,
            requires: dependencies.iter().filter_map(|on| on.attribute("group")).map(str::to_owned).collect(),
            case_points,
            ..Scoring::default()
        });
    }
    let total: f64 = groups.iter().filter_map(|group| group.points).chain(points.values().copied()).sum();
    let aggregate = Aggregate::Sum;
    (total > 0.0).then_some(Scoring {
        points: Some(total),
        groups,
        aggregate,
        case_points: points,
        ..Scoring::default()
    })
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String> {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? });
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| anyhow!("the path pattern `{pattern}` needs a number such as %02d; fix it"))
}

fn inside(loader: &Loader, name: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    if relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        Ok(paths::absolute(&loader.site.folder, &relative))
    } else {
        Err(anyhow!("the path {name} leads out of the package; fix it"))
    }
}

/// The elements at a path such as `assets/checker`.
fn all<'a, 'input>(node: Node<'a, 'input>, path: &str) -> Vec<Node<'a, 'input>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

fn text<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str> {
    let text = all(node, name).first().and_then(Node::text).map(str::trim);
    text.ok_or_else(|| anyhow!("<{}> has no <{name}>; add it", node.tag_name().name()))
}
