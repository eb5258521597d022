//! The folder `submissions/`: each submission with what is expected of it.

use std::path::Path;

use super::expectations::{FOLDERS, SubmissionSettings, glob_of, of_comment, of_folder};
use super::layout::unread;
use super::metadata::Metadata;
use super::yaml::YamlTable;
use crate::formats::package::PackageReader;
use crate::formats::package::programs::{ProgramOptions, code_of, files_of, programs_in, submission};
use crate::formats::package::staging::staged;
use crate::formats::walk;
use crate::language::package::jury_language;
use crate::model::{Expectation, Origin, Problem, Role, Solution, TimeBound};
use crate::support::error::{At, Error, Result};
use crate::support::glob::Glob;
use crate::support::names::suggest;
use crate::support::paths;
use crate::verdict::Verdict;

/// A key of `submissions.yaml`, and what it says.
struct SubmissionRule {
    key: String,
    glob: Glob,
    table: YamlTable,
    used: bool,
}

pub fn read(package: &mut PackageReader, metadata: &Metadata, custom_grading: bool) -> Result<()> {
    let top = package.place.folder.join("submissions");
    let table = read_rules_file(package, metadata, &top)?;
    let mut entries = Vec::new();
    for key in table.keys() {
        let glob = glob_of(&table, key)?;
        entries.push(SubmissionRule { key: key.to_owned(), glob, table: table.table(key)?, used: false });
    }
    if package.problem.settings.language.is_none() {
        package.problem.settings.language = jury_language(&package.project.root).map(str::to_owned);
    }

    stage_include_folder(package, metadata)?;

    let mut any_accepted = false;
    for folder in programs_in(package, "submissions")? {
        if !folder.is_dir() {
            report_stray_file(package, &folder);
            continue;
        }
        let name = paths::file_name(&folder);
        let defaults = of_folder(&name, metadata.legacy);
        if let Some((proper, _)) = defaults.as_ref().filter(|(proper, _)| *proper != name) {
            package.note(&folder, &format!("taken as {proper}"));
        }
        for path in programs_in(package, &format!("submissions/{name}"))? {
            let mut expectation = defaults.clone().map(|(_, expectation)| expectation);
            if metadata.legacy && path.is_file() {
                expectation = of_comment(&path).or(expectation);
            }
            let mut wanted = SubmissionSettings { expectation, ..SubmissionSettings::default() };
            for entry in entries.iter_mut().filter(|entry| entry.glob.covers(&paths::label(&top, &path))) {
                entry.used = true;
                wanted.add(&entry.table, entry.key == name && defaults.is_some(), &package.problem.cases)?;
            }
            any_accepted |= wanted.expectation.as_ref().is_some_and(Expectation::is_all_ac);
            match wanted.expectation.take() {
                Some(expectation) if custom_grading && expectation.is_about_score() => {
                    package.skip(&path, Role::Submission, "a custom grader decides its score");
                }
                Some(expectation) => add(package, metadata, &path, &wanted, expectation)?,
                None => {
                    let advice = suggest(&name, FOLDERS, "rename it, or give it a rule in submissions.yaml");
                    package.skip(
                        &path,
                        Role::Submission,
                        &format!("the name of its folder is not that of a verdict; {advice}"),
                    );
                }
            }
        }
    }
    if !any_accepted {
        package.note(
            &top,
            "no submission is expected to pass, so nothing checks the answers; add one under accepted/",
        );
    }
    if metadata.legacy && package.problem.solutions.iter().any(|it| it.expectation.requires_timeout()) {
        package.self_check.notes.push(
            "not checked in legacy packages: time_safety_margin, if it is later than the time at which the judge stops a run"
                .into(),
        );
    }
    if let Some(entry) = entries.iter().find(|entry| !entry.used && of_folder(&entry.key, false).is_none()) {
        return Err(table.error(&entry.key, "matches no submission").advice("fix or remove it"));
    }
    Ok(())
}

/// Returns an empty table if there is no `submissions.yaml`.
fn read_rules_file(package: &mut PackageReader, metadata: &Metadata, top: &Path) -> Result<YamlTable> {
    let file = walk::settings_file(top, "submissions.yaml");
    for other in package.entries(top)?.iter().filter(|other| Some(*other) != file.as_ref()) {
        if matches!(paths::extension(other), "yaml" | "yml") {
            unread(package, other, &["submissions.yaml"], "not read; the rules belong in submissions.yaml")?;
        }
    }
    match file {
        Some(file) => YamlTable::read(package, &file, Some(&metadata.constants)),
        None => Ok(YamlTable::default()),
    }
}

/// The files of `include/` are added to every submission.
fn stage_include_folder(package: &mut PackageReader, metadata: &Metadata) -> Result<()> {
    let include = package.place.folder.join("include");
    if include.is_dir() {
        // Filled in here, since a submission from outside the package keeps its own `{{name}}`.
        let copy = files_of(&include)
            .and_then(|files| staged(package.project, "", &files, Some(&metadata.constants)));
        let copy = copy.at(package.label(&include))?;
        package.problem.package.rules.submissions.include =
            Some(copy.strip_prefix(&package.project.state).unwrap_or(&copy).to_owned());
    }
    Ok(())
}

/// For a file that lies in `submissions/` itself.
fn report_stray_file(package: &mut PackageReader, file: &Path) {
    let reason = "it is in no folder that gives its expected verdict; move it into one, such as accepted/";
    if package.project.config.languages.of(file, None).is_some() {
        package.skip(file, Role::Submission, reason);
    } else if paths::extension(file) != "yml" {
        package.note(file, "not judged, since it is in no folder and in no known language");
    }
}

fn add(
    package: &mut PackageReader,
    metadata: &Metadata,
    path: &Path,
    wanted: &SubmissionSettings,
    expectation: Expectation,
) -> Result<()> {
    if expectation.is_about_score() && package.problem.scoring.is_none() {
        let cause = "a score is expected of it, but problem.yaml lacks `type: scoring`";
        return Err(Error::new(cause).at(package.label(path)).advice("add that, or move it"));
    }
    let label = package.label(path);
    if wanted.sets_limit != Some(false)
        && (!metadata.legacy || expectation.is_all_ac() || wanted.sets_limit.is_some())
    {
        add_time_bounds(&mut package.problem, &label, wanted, &expectation);
    }
    let sought = &mut package.problem.package.rules.sought;
    sought.extend(expectation.rules.iter().filter_map(|rule| rule.message.clone()));
    sought.sort();
    sought.dedup();
    let options = ProgramOptions {
        language: wanted.language.as_deref().or(metadata.old_language_of(path)),
        preferred: package.problem.settings.language.as_deref(),
        entry: wanted.entry.as_deref(),
        constants: Some(&metadata.constants),
        apart: false,
    };
    match files_of(path).and_then(|files| submission(&package.problem, files, package.label(path), options)) {
        Ok(origin) => {
            if let (Origin::Source(source), Some(entry)) = (&origin, &wanted.entry)
                && !entry.to_lowercase().contains(&paths::stem(&source.path).to_lowercase())
            {
                let used = paths::file_name(&source.path);
                package
                    .note(path, &format!("has no file for its entrypoint `{entry}`, so {used} is started"));
            }
            if let (Origin::Source(source), Some(named)) = (&origin, &wanted.language)
                && *named != source.language.id
                && named != code_of(&source.language)
            {
                package.note(
                    path,
                    &format!("is run as {}, since the judge has no language `{named}`", source.language.id),
                );
            }
            package.problem.solutions.push(Solution { expectation, ..Solution::new(origin) });
        }
        Err(reason) => package.skip(path, Role::Submission, &reason.to_string()),
    }
    Ok(())
}

/// Where it may not time out, its times bound the limit from below. Where it must, from above.
fn add_time_bounds(
    problem: &mut Problem,
    label: &str,
    wanted: &SubmissionSettings,
    expectation: &Expectation,
) {
    let bound = |covers: &dyn Fn(&str) -> bool| {
        let counts = |name: &String| covers(name) && !wanted.untimed.contains(name);
        let cases: Vec<_> =
            (0..problem.cases.len()).filter(|&case| counts(&problem.cases[case].name)).collect();
        (!cases.is_empty()).then(|| TimeBound { label: label.to_owned(), cases })
    };
    let lower = bound(&|name| !expectation.permits(name, Verdict::Tle));
    let too_slow = expectation.rules.iter().filter(|rule| rule.required == [Verdict::Tle]);
    let upper: Vec<_> = too_slow.filter_map(|rule| bound(&|name| rule.covers(name))).collect();
    problem.package.timing.lower_bounds.extend(lower);
    problem.package.timing.upper_bounds.extend(upper);
}
