//! The assets: checker, interactor, validators, and solutions with what their tags ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use roxmltree::Node;

use super::xml::{all, existing_file};
use crate::formats::package::PackageReader;
use crate::formats::package::programs::ProgramOptions;
use crate::language::package::{named_by_polygon, preferred_by_polygon};
use crate::model::{Expectation, Role, Rule, Source};
use crate::support::error::{Error, Result};
use crate::support::names::is_within;
use crate::verdict::Verdict::{Mle, Tle, Wa};

pub fn validators<'a, 'input>(root: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
    [all(root, "assets/validators/validator"), all(root, "assets/validator")].concat()
}

pub fn read_helpers(package: &mut PackageReader, root: Node, file: &Path) -> Result<()> {
    for checker in all(root, "assets/checker") {
        let (path, program) = program(package, checker)?;
        let checker = package.judge_program(&path, program);
        package.problem.helpers.checkers.extend(checker);
    }
    for interactor in all(root, "assets/interactor") {
        let (path, program) = program(package, interactor)?;
        package.problem.helpers.interactor = package.judge_program(&path, program);
        let settings = &mut package.problem.settings;
        settings.expected_files = false;
        settings.input_file = None;
        settings.output_file = None;
    }
    for validator in validators(root) {
        let (path, program) = program(package, validator)?;
        package.add_validator(&path, program);
    }
    if all(root, "assets/checker").is_empty() && all(root, "assets/interactor").is_empty() {
        package.note(file, "no checker, so outputs are compared word by word");
    }
    if validators(root).is_empty() {
        package.note(file, "no validator, so the inputs are not checked");
    }
    for asset in all(root, "assets").iter().flat_map(Node::children).filter(Node::is_element) {
        let name = asset.tag_name().name();
        if !["checker", "interactor", "validator", "validators", "solutions"].contains(&name) {
            package.note(file, &format!("the asset <{name}> is not used"));
        }
    }
    let is_for_solutions = |file: &Node| {
        all(*file, "assets/asset").iter().any(|asset| asset.attribute("name") == Some("solution"))
    };
    if all(root, "files/resources/file").iter().any(is_for_solutions) {
        package.obstacle =
            Some("Polygon graders, which are compiled with each solution, are not supported".into());
    }
    Ok(())
}

pub fn read_solutions(package: &mut PackageReader, root: Node, testset: Option<&str>) -> Result<()> {
    let mut solutions = all(root, "assets/solutions/solution");
    solutions.sort_by_key(|solution| solution.attribute("tag") != Some("main"));
    let folder = package.place.folder.join("solutions");
    if solutions.first().is_none_or(|first| first.attribute("tag") != Some("main")) {
        package.note(&folder, "no solution has the tag `main`, which marks the one that made the answers");
    }
    let mut unlisted = package.entries(&folder)?;
    for solution in solutions {
        let (path, program) = program(package, solution)?;
        unlisted.retain(|other| *other != path);
        if solution.attribute("tag") == Some("do-not-run") {
            package.note(&path, "left out, as its tag asks");
            continue;
        }
        match expectation(package, solution, testset) {
            Ok(expectation) => package.add_submission(&path, program, expectation),
            Err(reason) => package.skip(&path, Role::Submission, &reason.to_string()),
        }
    }
    for path in unlisted {
        if package.project.config.languages.of(&path, None).is_some() {
            package.note(&path, "not judged, since problem.xml does not list it");
        }
    }
    Ok(())
}

/// An `<extra-tag>` adds a rule for one group or testset.
fn expectation(package: &PackageReader, solution: Node, testset: Option<&str>) -> Result<Expectation> {
    let mut expectation = Expectation::of(rule(solution)?);
    for extra in all(solution, "extra-tags/extra-tag") {
        if extra.attribute("testset").is_some_and(|name| Some(name) != testset)
            || extra.attribute("tag") == Some("do-not-run")
        {
            continue;
        }
        let group = extra.attribute("group").unwrap_or("");
        let names = package.problem.cases.iter().map(|case| case.name.clone());
        let mut names: Vec<_> = names.filter(|name| is_within(name, group)).collect();
        if names.is_empty() {
            let cause = format!("it has a tag for the group `{group}`, which has no test");
            return Err(Error::new(cause));
        }
        names.sort();
        expectation.rules.push(Rule { cases: Some(names), ..rule(extra)? });
    }
    Ok(expectation)
}

fn rule(tagged: Node) -> Result<Rule> {
    Ok(match tagged.attribute("tag").unwrap_or("") {
        "main" | "accepted" => Rule::new(&[], &[]),
        "wrong-answer" | "presentation-error" => Rule::new(&[Wa], &[Wa]),
        "time-limit-exceeded" => Rule::new(&[Tle], &[Tle]),
        "memory-limit-exceeded" => Rule::new(&[Mle], &[Mle]),
        "time-limit-exceeded-or-accepted" => Rule::new(&[Tle], &[]),
        "time-limit-exceeded-or-memory-limit-exceeded" => Rule::new(&[Tle, Mle], &[Tle, Mle]),
        "rejected" => Rule::new(&Rule::ANY, Rule::FAILURES),
        tag => return Err(Error::new(format!("the tag `{tag}` names no verdict that a solution can get"))),
    })
}

/// The path of an asset, and its source or the reason for skipping it.
fn program(package: &PackageReader, asset: Node) -> Result<(PathBuf, Result<Source>)> {
    let source = all(asset, "source").first().copied();
    let name = source.and_then(|source| source.attribute("path"));
    let name = name.ok_or_else(|| {
        Error::new(format!("a <{}> has no <source path=...>", asset.tag_name().name())).advice("add it")
    })?;
    let path = existing_file(package, name)?;
    let kind = source.and_then(|source| source.attribute("type")).unwrap_or("");
    // The type decides, not the extension: a `.c` file may be sent as C++.
    let family = kind.split('.').next().filter(|family| ["c", "cpp"].contains(family));
    let language = named_by_polygon(kind).or(family);
    let preferred =
        preferred_by_polygon(kind, &package.project.root).or(package.problem.settings.language.as_deref());
    let program = package.program(&path, ProgramOptions { language, preferred, ..ProgramOptions::default() });
    Ok((path, program.map(|source| with_standard(source, kind))))
}

/// A type such as `cpp.g++17`, `cpp.ms2017` or `cpp.gcc14-64-msys2-g++23` ends in its C++ standard.
fn with_standard(mut source: Source, kind: &str) -> Source {
    // Compilers knew C++23 by its draft's name for years.
    let standards = [("11", "11"), ("14", "14"), ("17", "17"), ("20", "20"), ("23", "2b")];
    let standard = standards.iter().find(|(year, _)| kind.starts_with("cpp.") && kind.ends_with(year));
    if let Some((_, standard)) = standard
        && source.language.built_in
    {
        let words = Arc::make_mut(&mut source.language).compile.iter_mut();
        words
            .filter(|word| word.starts_with("-std="))
            .for_each(|word| *word = format!("-std=gnu++{standard}"));
    }
    source
}
