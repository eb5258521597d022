//! Makes a problem's own folder, where it disturbs no other problem.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use compare::clean::read_text;

use super::{Creation, loose, templates};
use crate::config::{Flags, Settings, parse_mode};
use crate::formats::{CaseFolders, Layout, Listing, find_root, walk};
use crate::language::{Function, Language, Languages};
use crate::model::{Problem, Project};
use crate::support::error::{Error, Result};
use crate::support::names::is_within;
use crate::support::units::{MIB, parse_duration, parse_size};

pub fn named_language(languages: &Languages, id: &str) -> Result<Arc<Language>> {
    let by_extension = languages.of(format!("main.{id}").as_ref(), None);
    let found = languages.by_id(id).or_else(|advice| by_extension.ok_or(advice));
    found.cloned().map_err(|advice| Error::new("no such language").at(format!("--lang {id}")).advice(advice))
}

pub fn is_workspace(project: &Project) -> bool {
    find_root(&project.root).is_some()
}

/// The language of new problems: the one asked for, or set in `judge.toml`, or most used, or installed.
pub fn language_for(project: &Arc<Project>, asked: Option<&str>) -> Result<Arc<Language>> {
    let languages = &project.config.languages;
    if let Some(id) = asked.or(project.config.defaults.language.as_deref()) {
        return named_language(languages, id);
    }
    let mut uses = BTreeMap::new();
    let mut solutions = Vec::new();
    if is_workspace(project) {
        solutions.extend(Layout::scan(project).problems.into_iter().flat_map(|listing| listing.solutions));
    } else {
        solutions = loose::sources(project);
    }
    for solution in &solutions {
        if let Some(language) = languages.of(solution, None) {
            uses.entry(&language.id).or_insert((0, language)).0 += 1;
        }
    }
    match uses.into_values().max_by_key(|(count, _)| *count) {
        Some((_, language)) => Ok(language.clone()),
        None => Ok(languages.first_installed(&project.root)?),
    }
}

/// The problem that has this name, or would be hidden by it, or would hide it.
pub fn obstacle<'a>(layout: &'a Layout, name: &str) -> Option<&'a Listing> {
    let name = name.to_lowercase();
    layout.problems.iter().find(|listing| {
        let other = listing.name.to_lowercase();
        is_within(&name, &other) || is_within(&other, &name)
    })
}

/// Makes the problem from a template. Outside a workspace, `name` is that of its source.
/// With `function`, it is function-style.
pub fn create(
    creation: &mut Creation,
    project: &Arc<Project>,
    name: &str,
    language: &Language,
    function: Option<&Function>,
    mut settings: toml::Table,
) -> Result<()> {
    settings.extend(function.and_then(|it| it.name.clone()).map(|name| ("function".into(), name.into())));
    if !is_workspace(project) {
        return loose::create(creation, project, name, language, function, settings);
    }
    let files = match function {
        Some(function) => templates::for_function(language, function)?,
        None => templates::for_problem(project, language, name)?,
    };
    write(creation, project, name, language, files, settings)
}

/// The first of `files` is the solution. `settings` are laid over those that a template brings.
pub(super) fn write(
    creation: &mut Creation,
    project: &Arc<Project>,
    name: &str,
    language: &Language,
    files: templates::TemplateFiles,
    mut settings: toml::Table,
) -> Result<()> {
    let folder = project.problems_folder().join(name);
    let mut inherited = String::new();
    for (inside, content) in &files {
        if inside == Path::new("problem.toml") {
            inherited = String::from_utf8_lossy(content).into_owned()
        } else {
            creation.file(&folder.join(inside), &content[..])?
        }
    }
    let config = &project.config;
    let by_default =
        files.first().and_then(|file| config.languages.of(&file.0, config.defaults.language.as_deref()));
    if by_default.is_some_and(|other| other.id != language.id) {
        settings.insert("language".into(), language.id.as_str().into());
    }
    if !settings.is_empty() {
        let mut all: toml::Table = inherited.parse().map_err(|error| {
            Error::new(error).at(format!("problems/_templates/{}/problem.toml", language.id))
        })?;
        all.extend(settings);
        inherited = all.to_string();
    }
    if !inherited.is_empty() {
        creation.file(&folder.join("problem.toml"), inherited.as_bytes())?;
    }
    creation.folder(&load(project, name)?.cases_folder)
}

/// Writes the problem's `problem.toml`, unless it has one. Returns whether it did.
pub fn write_settings(creation: &mut Creation, problem: &Problem, settings: &toml::Table) -> Result<bool> {
    let folder = problem.own_folder();
    if walk::settings_file(&folder, "problem.toml").is_some() {
        return Ok(false);
    }
    creation.file_if_missing(&folder.join("problem.toml"), &settings.to_string())
}

/// The problem as a run would find it.
pub fn load(project: &Arc<Project>, name: &str) -> Result<Problem> {
    if !is_workspace(project) {
        return loose::load(project, name);
    }
    let layout = Layout::scan(project);
    let listing = layout.problems.iter().find(|listing| listing.name.to_lowercase() == name.to_lowercase());
    let listing = listing.ok_or_else(|| {
        Error::new("would not be found as a problem")
            .at(format!("problems/{name}"))
            .advice("choose another name")
    })?;
    let cases = CaseFolders::scan(project, &layout).of(project, &listing.name);
    let mut errors = Vec::new();
    crate::formats::load_problem(project, listing, cases, &Flags::default(), &mut errors)
        .ok_or_else(|| Error::joined(&errors))
}

/// Writes those of another tool's `settings` that the problem does not follow, unless its `problem.toml` sets
/// them itself. Removes them from `settings`, and returns them as `key = value`.
pub fn adopt_settings(problem: &Problem, settings: &mut toml::Table) -> Result<Vec<String>> {
    let file = walk::settings_file(&problem.own_folder(), "problem.toml");
    let text = file.and_then(|file| read_text(&file, MIB).ok()).unwrap_or_default();
    let own: toml::Table = text.parse().unwrap_or_default();
    let mut assignments = Vec::new();
    settings.retain(|key, value| {
        let is_set = own.contains_key(key) || (key.ends_with("_tolerance") && own.contains_key("tolerance"));
        let is_left = is_set || has_setting(&problem.settings, key, value);
        if !is_left {
            assignments.push(format!("{key}={value}"));
        }
        is_left
    });
    if assignments.is_empty() {
        return Ok(Vec::new());
    }
    Ok(super::settings::set(problem, &assignments)?.lines)
}

/// Notes on those of another tool's `settings` that the problem does not follow.
pub fn unmet(project: &Arc<Project>, problem: &Problem, settings: &toml::Table) -> Vec<String> {
    let file = project.label(&problem.own_folder().join("problem.toml"));
    let mut notes = Vec::new();
    for (key, value) in settings {
        if !has_setting(&problem.settings, key, value) {
            notes.push(format!("the source has {key} = {value}; to use that value, put it in {file}"));
        }
    }
    notes
}

/// A key that changes no verdict, such as `title`, always counts as there.
fn has_setting(own: &Settings, key: &str, value: &toml::Value) -> bool {
    let text = value.as_str().unwrap_or_default();
    match key {
        "time_limit" => parse_duration(text).ok() == Some(own.time_limit),
        "memory_limit" => parse_size(text).ok() == Some(own.memory_limit),
        "compare" => parse_mode(text).ok() == Some(own.comparison.mode),
        "abs_tolerance" => value.as_float() == own.comparison.abs_tolerance,
        "rel_tolerance" => value.as_float() == own.comparison.rel_tolerance,
        "input_file" => value.as_str() == own.input_file.as_deref(),
        "output_file" => value.as_str() == own.output_file.as_deref(),
        _ => true,
    }
}
