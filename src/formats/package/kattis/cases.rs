//! The folder `data/`: its cases in the format's order, each with the settings that reach it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::groups::{self, SettingsChain};
use super::layout::unread;
use super::metadata::Metadata;
use super::siblings::Siblings;
use super::tree::DataFolder;
use super::yaml::YamlTable;
use super::{flags, self_tests};
use crate::formats::package::PackageReader;
use crate::formats::package::folders::files_under;
use crate::model::{Case, CaseOptions, ScorePolicy, set_score_policy};
use crate::support::error::{At, Error, Result};
use crate::support::names::is_within;
use crate::support::paths;
use crate::support::text::count;

const DEEPEST: usize = 16;
const SETTINGS: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

struct DataReader<'a, 'b> {
    package: &'a mut PackageReader<'b>,
    metadata: &'a Metadata,
    data: PathBuf,
    cases: Vec<Case>,
    /// A `testdata.yaml` sets scores as only the legacy format can.
    legacy_scores: bool,
    custom_grading: bool,
}

/// Returns whether any group asks for a custom grader.
pub fn read(package: &mut PackageReader, metadata: &Metadata) -> Result<bool> {
    let data = package.place.folder.join("data");
    package.problem.cases_folder.clone_from(&data);
    let legacy_scores = metadata.legacy;
    let mut reader = DataReader {
        package,
        metadata,
        data: data.clone(),
        cases: Vec::new(),
        legacy_scores,
        custom_grading: false,
    };
    let top = reader.folder(&data, SettingsChain::default())?;
    let (mut cases, others): (Vec<_>, Vec<_>) = std::mem::take(&mut reader.cases)
        .into_iter()
        .partition(|case| is_within(&case.name, "sample") || is_within(&case.name, "secret"));
    let has_secret = cases.iter().any(|case| is_within(&case.name, "secret"));
    self_tests::add_other_cases(reader.package, metadata, others, has_secret)?;
    let DataReader { package, legacy_scores, custom_grading, .. } = reader;
    if cases.is_empty() {
        let advice = "add pairs such as secret/1.in and secret/1.ans";
        return Err(Error::new("no cases").at(package.label(&data)).advice(advice));
    }
    if !has_secret {
        package.note(&data, "no secret cases, so only the samples are judged");
    }
    top.check(package, metadata)?;
    if metadata.scoring && legacy_scores {
        let score_policy = if metadata.custom_score { ScorePolicy::Required } else { ScorePolicy::Nothing };
        set_score_policy(cases.iter_mut(), score_policy);
        package.problem.scoring = Some(top.legacy_scoring(package, metadata)?);
    } else if metadata.scoring {
        package.problem.scoring = Some(top.modern_scoring(package, &mut cases)?);
    }
    if !metadata.legacy {
        self_tests::add_shown_answers(package, &cases);
    }
    package.problem.cases = cases;
    Ok(custom_grading)
}

impl DataReader<'_, '_> {
    fn folder(&mut self, path: &Path, mut chain: SettingsChain) -> Result<DataFolder> {
        let name = paths::label(&self.data, path);
        if name.split('/').count() > DEEPEST {
            let cause = format!("more than {DEEPEST} folders deep");
            let advice = "move it up, or remove the link that loops";
            return Err(Error::new(cause).at(self.package.label(path)).advice(advice));
        }
        let mut entries = self.package.entries(path)?;
        let settings = self.group_file(&entries);
        let own = settings.as_ref().map(|file| self.group_table(file)).transpose()?;
        chain.0.extend(own.clone());
        self.custom_grading |= chain.has_custom_grader()?;
        let mut folder =
            DataFolder { name, path: path.to_owned(), own, chain, folders: Vec::new(), has_cases: false };
        let mut unused_files = Vec::new();
        let siblings = Siblings::new(&entries);
        entries.sort_by_cached_key(
            |entry| if entry.is_dir() { paths::file_name(entry) } else { paths::stem(entry) },
        );
        for entry in &entries {
            let extension = paths::extension(entry).to_lowercase();
            if entry.is_dir() && (extension != "files" || siblings.of(entry, "in").is_none()) {
                folder.folders.push(self.folder(entry, folder.chain.clone())?);
            } else if extension == "in" {
                let case = self.case(entry, &siblings, folder.chain.clone())?;
                self.cases.push(case);
                folder.has_cases = true;
                if entry.with_extension("").is_dir() || paths::stem(entry) == "test_group" {
                    self.package
                        .note(entry, "has the name of a folder or of its settings, which the format forbids");
                }
            } else if extension == "ans" && siblings.of(entry, "in").is_none() {
                let advice = format!("add {}.in, or remove it", paths::stem(entry));
                return Err(Error::new("has no input").at(self.package.label(entry)).advice(advice));
            } else if extension == "yml" || extension == "yaml" && siblings.of(entry, "in").is_none() {
                if Some(entry) != settings.as_ref() {
                    let own = format!("{}.yaml", paths::stem(entry));
                    let names = [&SETTINGS[..], &[own.as_str()]].concat();
                    let names = if siblings.of(entry, "in").is_some() { &names[2..] } else { &names[..2] };
                    unread(
                        self.package,
                        entry,
                        names,
                        "not read, since it is no case's or group's settings file",
                    )?;
                }
            } else if !folder.name.is_empty() && !siblings.is_part_of_case(entry) {
                unused_files.push(entry);
            }
        }
        if let Some(first) = unused_files.first() {
            let text = format!(
                "{} that no case uses, such as {}; not judged",
                count(unused_files.len(), "file"),
                paths::file_name(first)
            );
            self.package.note(path, &text);
        }
        Ok(folder)
    }

    fn group_file(&mut self, entries: &[PathBuf]) -> Option<PathBuf> {
        let mut names = SETTINGS;
        names.rotate_left(usize::from(self.metadata.legacy));
        let named =
            |name: &str| entries.iter().find(|entry| paths::file_name(entry).eq_ignore_ascii_case(name));
        let file = named(names[0]).or(named(names[1]))?;
        if named(names[0]).is_none() {
            self.package.note(
                &self.data,
                &format!(
                    "holds {}, where this version of the format has {}; it is read anyway",
                    names[1], names[0]
                ),
            );
        }
        Some(file.clone())
    }

    fn table(&mut self, file: &Path, keys: &str) -> Result<YamlTable> {
        let table = YamlTable::read(self.package, file, Some(&self.metadata.constants))?;
        table.note_unknown_keys(self.package, keys);
        let problem = &self.package.problem;
        let labels = problem
            .helpers
            .validators
            .iter()
            .map(|it| &it.label)
            .chain(problem.package.skipped.iter().map(|it| &it.label));
        let names: Vec<_> = labels
            .flat_map(|label| [paths::stem(label.as_ref()), paths::file_name(label.as_ref())])
            .collect();
        if let Ok(by_name) = table.table("input_validator_args") {
            by_name.note_unknown_keys(self.package, &names.join(" "));
        }
        let args = table.words("output_validator_args")?.unwrap_or_default();
        if self.package.problem.helpers.checkers.is_empty() && flags::repeats_a_tolerance(&args) {
            table.note(
                self.package,
                "output_validator_args",
                "sets a tolerance twice, which the format forbids; the last value is used",
            );
        }
        Ok(table)
    }

    fn group_table(&mut self, file: &Path) -> Result<YamlTable> {
        let table =
            self.table(file, &[groups::CASE_KEYS, groups::GROUP_KEYS, groups::SCORE_KEYS].join(" "))?;
        self.legacy_scores |=
            ["accept_score", "grader_flags", "on_reject", "range"].iter().any(|key| table.get(key).is_some());
        Ok(table)
    }

    fn case(&mut self, input: &Path, siblings: &Siblings, mut chain: SettingsChain) -> Result<Case> {
        let name = paths::label(&self.data, &input.with_extension(""));
        let label = self.package.label(input);
        let expected = siblings.of(input, "ans");
        if [Some(input), expected].iter().flatten().any(|file| !file.is_file()) {
            let cause = "it or its answer is not a plain file, or is a link to nothing";
            return Err(Error::new(cause).at(label).advice("fix or remove it"));
        }
        let is_judged = is_within(&name, "sample") || is_within(&name, "secret");
        if expected.is_none() && is_judged && self.package.problem.settings.expected_files {
            let advice = format!("add {}.ans", paths::stem(input));
            return Err(Error::new("has no answer").at(label).advice(advice));
        }
        if let Some(file) = siblings.of(input, "yaml") {
            chain.0.push(self.table(file, groups::CASE_KEYS)?);
        }
        let helpers = &self.package.problem.helpers;
        let output_validators = helpers.checkers.iter().chain(&helpers.interactor);
        let names: Vec<_> = output_validators.map(|it| paths::file_name(it.label.as_ref())).collect();
        let checker_args =
            [self.metadata.validator_flags.clone(), chain.output_validator_args(&names)?].concat();
        let is_default =
            helpers.checkers.is_empty() && helpers.interactor.is_none() && self.package.obstacle.is_none();
        let comparison = is_default.then(|| flags::comparison(&checker_args)).transpose();
        let words = |words: Vec<String>| words.into_iter().map(OsString::from).collect();
        let validator_args = helpers
            .validators
            .iter()
            .map(|validator| chain.validator_args(&paths::file_name(validator.label.as_ref())).map(words));
        let files = siblings.of(input, "files").map(files_under).transpose();
        let options = CaseOptions {
            args: words(chain.words("args")?),
            validator_args: validator_args.collect::<Result<_>>()?,
            comparison: comparison
                .map_err(|error| Error {
                    cause: format!("in the settings for this case, {}", error.cause),
                    ..error
                })
                .at(&label)?,
            checker_args: words(checker_args),
            files: files.at(&label)?.unwrap_or_default(),
            score_policy: ScorePolicy::Nothing,
        };
        Ok(Case {
            options: Some(Arc::new(options)),
            ..Case::new(name, input.to_owned(), expected.map(Path::to_owned))
        })
    }
}
