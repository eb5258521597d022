//! The folder `data/`: its cases in the format's order, each with the settings that reach it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};

use super::flags;
use super::groups::{self, Chain};
use super::metadata::Metadata;
use super::yaml::Table;
use crate::formats::package::Loader;
use crate::formats::package::folders::files_under;
use crate::model::{Aggregate, Case, CaseOptions, ScorePolicy, Scoring, SelfTest};
use crate::support::names::is_within;
use crate::support::paths;

const DEEPEST: usize = 16;

struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    metadata: &'a Metadata,
    data: PathBuf,
    cases: Vec<Case>,
    /// A `testdata.yaml` sets scores as only the legacy format can.
    legacy_scores: bool,
    custom_grading: bool,
}

/// A folder of cases.
struct Folder {
    name: String,
    /// Its own settings file, if it has one.
    own: Option<Table>,
    chain: Chain,
    folders: Vec<Folder>,
}

/// Returns whether any group asks for a custom grader.
pub fn read(loader: &mut Loader, metadata: &Metadata) -> Result<bool> {
    let data = loader.site.folder.join("data");
    loader.problem.cases_folder.clone_from(&data);
    let legacy_scores = metadata.legacy;
    let mut reader = Reader {
        loader,
        metadata,
        data: data.clone(),
        cases: Vec::new(),
        legacy_scores,
        custom_grading: false,
    };
    let top = reader.folder(&data, Chain::default())?;
    let (mut cases, others): (Vec<_>, Vec<_>) = std::mem::take(&mut reader.cases)
        .into_iter()
        .partition(|case| is_within(&case.name, "sample") || is_within(&case.name, "secret"));
    let has_secret = cases.iter().any(|case| is_within(&case.name, "secret"));
    reader.self_tests(others, has_secret)?;
    let Reader { loader, legacy_scores, custom_grading, .. } = reader;
    if cases.is_empty() {
        bail!("{}: no cases; add pairs such as secret/1.in and secret/1.ans", loader.label(&data));
    }
    if !has_secret {
        loader.note(&data, "no secret cases, so only the samples are judged");
    }
    if metadata.scoring && legacy_scores {
        let score_policy = if metadata.custom_score { ScorePolicy::Required } else { ScorePolicy::Nothing };
        set_score_policy(&mut cases, "", score_policy);
        loader.problem.scoring = Some(legacy_scoring(&top, metadata)?);
    } else if metadata.scoring {
        set_score_policy(&mut cases, "sample", ScorePolicy::Ignored);
        let secret = top.folders.iter().find(|folder| folder.name == "secret");
        let groups = Vec::from_iter(secret.map(|secret| modern_scoring(secret, &mut cases)).transpose()?);
        let points = groups.first().and_then(|secret| secret.points);
        let sample = Scoring { name: "sample".into(), ignored: true, ..Scoring::default() };
        let groups = [vec![sample], groups].concat();
        loader.problem.scoring =
            Some(Scoring { points, groups, aggregate: Aggregate::Sum, ..Scoring::default() });
    }
    loader.problem.cases = cases;
    Ok(custom_grading)
}

fn legacy_scoring(folder: &Folder, metadata: &Metadata) -> Result<Scoring> {
    let inner =
        folder.folders.iter().map(|inner| legacy_scoring(inner, metadata)).collect::<Result<_, _>>()?;
    groups::legacy(&folder.name, &folder.chain, metadata, inner)
}

fn modern_scoring(folder: &Folder, cases: &mut [Case]) -> Result<Scoring> {
    let is_group = |inner: &&Folder| inner.own.is_some();
    let inner = || folder.folders.iter().filter(is_group);
    let is_own = |case: &Case| {
        is_within(&case.name, &folder.name) && !inner().any(|group| is_within(&case.name, &group.name))
    };
    let groups = inner().map(|group| modern_scoring(group, cases)).collect::<Result<_, _>>()?;
    let table = folder.own.clone().unwrap_or_default();
    let (scoring, score_policy) =
        groups::modern(&folder.name, &table, cases.iter().filter(|case| is_own(case)).count(), groups)?;
    if let Some(unknown) = scoring
        .requires
        .iter()
        .find(|group| !cases.iter().any(|case| is_within(&case.name, group)) && *group != "sample")
    {
        return Err(table.error("require_pass", &format!("there is no group `{unknown}`; fix the name")));
    }
    cases
        .iter_mut()
        .filter(|case| is_own(case))
        .for_each(|case| Arc::make_mut(case.options.get_or_insert_default()).score_policy = score_policy);
    Ok(scoring)
}

fn set_score_policy(cases: &mut [Case], group: &str, score_policy: ScorePolicy) {
    for case in cases.iter_mut().filter(|case| is_within(&case.name, group)) {
        Arc::make_mut(case.options.get_or_insert_default()).score_policy = score_policy;
    }
}

impl Reader<'_, '_> {
    fn folder(&mut self, path: &Path, mut chain: Chain) -> Result<Folder> {
        let name = paths::label(&self.data, path);
        if name.split('/').count() > DEEPEST {
            bail!(
                "{}: more than {DEEPEST} folders deep; move it up, or remove the link that loops",
                self.loader.label(path)
            );
        }
        let mut entries = self.loader.entries(path)?;
        let own = self.group_file(&entries)?;
        chain.0.extend(own.clone());
        self.custom_grading |= chain.has_custom_grader()?;
        let mut folder = Folder { name, own, chain, folders: Vec::new() };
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
            } else if extension == "ans" && siblings.of(entry, "in").is_none() {
                bail!(
                    "{}: has no input; add {}.in, or remove it",
                    self.loader.label(entry),
                    paths::stem(entry)
                );
            }
        }
        Ok(folder)
    }

    fn group_file(&mut self, entries: &[PathBuf]) -> Result<Option<Table>> {
        let mut names = ["test_group.yaml", "testdata.yaml"];
        names.rotate_left(usize::from(self.metadata.legacy));
        let named =
            |name: &str| entries.iter().find(|entry| paths::file_name(entry).eq_ignore_ascii_case(name));
        let Some(file) = named(names[0]).or(named(names[1])) else { return Ok(None) };
        if named(names[0]).is_none() {
            self.loader.note(
                &self.data,
                &format!(
                    "holds {}, where this version of the format has {}; read all the same",
                    names[1], names[0]
                ),
            );
        }
        let table = Table::read(self.loader, file, Some(&self.metadata.constants))?;
        table.note_unknown_keys(self.loader, groups::KEYS);
        self.legacy_scores |=
            ["accept_score", "grader_flags", "on_reject", "range"].iter().any(|key| table.get(key).is_some());
        Ok(Some(table))
    }

    fn case(&mut self, input: &Path, siblings: &Siblings, mut chain: Chain) -> Result<Case> {
        let name = paths::label(&self.data, &input.with_extension(""));
        let label = self.loader.label(input);
        let expected = siblings.of(input, "ans");
        if [Some(input), expected].iter().flatten().any(|file| !file.is_file()) {
            bail!("{label}: it or its answer is not a plain file, or is a link to nothing; fix or remove it");
        }
        let is_judged = is_within(&name, "sample") || is_within(&name, "secret");
        if expected.is_none() && is_judged && self.loader.problem.settings.expected_files {
            bail!("{label}: has no answer; add {}.ans", paths::stem(input));
        }
        if let Some(file) = siblings.of(input, "yaml") {
            let table = Table::read(self.loader, file, Some(&self.metadata.constants))?;
            table.note_unknown_keys(self.loader, groups::KEYS);
            chain.0.push(table);
        }
        let group_flags = [chain.words("output_validator_flags")?, chain.words("output_validator_args")?];
        let checker_args = [self.metadata.validator_flags.clone(), group_flags.concat()].concat();
        let helpers = &self.loader.problem.helpers;
        let is_default =
            helpers.checkers.is_empty() && helpers.interactor.is_none() && self.loader.obstacle.is_none();
        let comparison = is_default.then(|| flags::comparison(&checker_args)).transpose();
        let words = |words: Vec<String>| words.into_iter().map(OsString::from).collect();
        let validator_args = helpers
            .validators
            .iter()
            .map(|validator| chain.validator_args(&paths::file_name(validator.label.as_ref())).map(words));
        let files = siblings.of(input, "files").map(files_under).transpose();
        let options = CaseOptions {
            args: words(chain.words("args")?),
            validator_args: validator_args.collect::<Result<_, _>>()?,
            comparison: comparison
                .map_err(|cause| anyhow!("{label}: in the settings for this case, {cause}"))?,
            checker_args: words(checker_args),
            files: files.map_err(|cause| anyhow!("{label}: {cause}"))?.unwrap_or_default(),
            score_policy: ScorePolicy::Nothing,
        };
        Ok(Case {
            options: Some(Arc::new(options)),
            ..Case::new(name, input.to_owned(), expected.map(Path::to_owned))
        })
    }

    /// Takes the cases outside `sample` and `secret`.
    fn self_tests(&mut self, cases: Vec<Case>, has_secret: bool) -> Result<()> {
        for case in cases {
            let top = case.name.split_once('/').map_or("", |(top, _)| top);
            let (has_output, valid) = match top.trim_end_matches('s') {
                "invalid_input" => (false, false),
                "invalid_output" => (true, false),
                "valid_output" => (true, true),
                // Passing on the samples alone would hide that the real cases never ran.
                _ if !has_secret && case.expected.is_some() => {
                    bail!(
                        "{}: is outside sample and secret, and there are no secret cases; move it into data/secret",
                        self.loader.label(&case.input)
                    );
                }
                _ => {
                    self.loader.note(
                        &self.data.join(top),
                        "holds inputs outside sample and secret, which are not judged",
                    );
                    continue;
                }
            };
            let output = has_output.then(|| case.input.with_extension("out"));
            if output.as_ref().is_some_and(|output| !output.is_file() || case.expected.is_none()) {
                bail!("{}: needs both an .ans and an .out file; add them", self.loader.label(&case.input));
            }
            self.loader.self_check.tests.push(SelfTest { case, output, valid });
        }
        Ok(())
    }
}

/// The entries of a folder, by their stem and their extension in lower case.
struct Siblings(std::collections::HashMap<(String, String), PathBuf>);

impl Siblings {
    fn new(entries: &[PathBuf]) -> Self {
        Self(
            entries
                .iter()
                .map(|path| ((paths::stem(path), paths::extension(path).to_lowercase()), path.clone()))
                .collect(),
        )
    }

    fn of(&self, path: &Path, extension: &str) -> Option<&Path> {
        self.0.get(&(paths::stem(path), extension.to_owned())).map(PathBuf::as_path)
    }
}
