//! The first files of a problem: the user's own templates, or the built-in ones.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use compare::clean::clean_bytes;

use crate::formats::{is_main, walk};
use crate::language::{Function, Language, function_languages};
use crate::model::{Plan, Problem, Project, Source};
use crate::support::error::{Error, Result};
use crate::support::paths;

/// Paths inside the problem's folder, with their content.
pub type TemplateFiles = Vec<(PathBuf, Vec<u8>)>;

/// Each built-in template has a comment line with these words.
const MARKER: &str = "Solve it here.";

/// A solution that prints the sum of two numbers.
pub fn example(language: &Language) -> Option<TemplateFiles> {
    let template = language.definition.template?;
    let mut text = String::new();
    for line in template.text.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        if line.contains(MARKER) {
            text.extend(template.sum.lines().flat_map(|line| [indent, line, "\n"]));
        } else {
            text.extend([line, "\n"]);
        }
    }
    Some(vec![(template.file.into(), text.into_bytes())])
}

/// The files of a new problem: all of `problems/_templates/ID/`, or `problems/_templates/main.EXT`, or built in.
pub fn for_problem(project: &Project, language: &Language, name: &str) -> Result<TemplateFiles> {
    let top = project.problems_folder().join("_templates");
    let own_folder = top.join(&language.id);
    let base = if own_folder.is_dir() { &own_folder } else { &top };
    let mut files = Vec::new();
    if own_folder.is_dir() {
        files = walk::visible_files(&own_folder).files;
    } else if let Ok(entries) = fs::read_dir(&top) {
        files.extend(entries.flatten().map(|entry| entry.path()));
        files.retain(|path| is_solution(project, language, path));
    }
    // The solution comes first.
    files.sort_by_key(|path| (!is_solution(project, language, path), path.clone()));

    let mut made = TemplateFiles::new();
    if !files.first().is_some_and(|path| is_solution(project, language, path)) {
        let template = language.definition.template.ok_or_else(|| {
            let extension = language.extensions.first().map_or("EXT", String::as_str);
            Error::new(format!("there is no template for {}", language.id))
                .advice(format!("write problems/_templates/main.{extension}"))
        })?;
        made.push((template.file.into(), template.text.into()));
    }
    for path in &files {
        let content = fs::read(path).map_err(|error| Error::unreadable(project.label(path), &error))?;
        let inside = path.strip_prefix(base).unwrap_or(path);
        made.push((inside.to_owned(), filled(content, name, inside)));
    }
    Ok(made)
}

/// The text of a new loose `source`: the nearest `template.EXT` in its folder or above it, or built in.
pub fn for_loose_source(project: &Project, language: &Language, source: &Path) -> Result<Vec<u8>> {
    for folder in source.ancestors().skip(1) {
        let names = language.extensions.iter().map(|extension| format!("template.{extension}"));
        let Some(path) = names.filter_map(|name| walk::settings_file(folder, &name)).next() else { continue };
        let content = fs::read(&path).map_err(|error| Error::unreadable(project.label(&path), &error))?;
        return Ok(filled(content, &paths::stem(source), paths::file_name(source).as_ref()));
    }
    let template = language.definition.template.ok_or_else(|| {
        let advice = format!("write template.{} here", paths::extension(source));
        Error::new(format!("there is no template for {}", language.id)).advice(advice)
    })?;
    Ok(template.text.into())
}

fn is_solution(project: &Project, language: &Language, path: &Path) -> bool {
    let found = project.config.languages.of(path, Some(&language.id));
    is_main(path) && found.is_some_and(|found| found.id == language.id)
}

/// Replaces the placeholders of a template that will be at `inside` in the problem `name`.
fn filled(content: Vec<u8>, name: &str, inside: &Path) -> Vec<u8> {
    let up = "../".repeat(name.split('/').count() + inside.components().count() - 1);
    match String::from_utf8(clean_bytes(&content)) {
        Ok(text) => text.replace("{{lib}}", &format!("{up}_lib")).replace("{{name}}", name).into_bytes(),
        Err(_) => content,
    }
}

/// Of Python and JavaScript, the words that a page may give an argument and a parameter cannot have.
const KEYWORDS: &str = "and as assert break case catch class const continue def default del delete do else except \
    export for from function global if import in is lambda let new not or pass raise return super switch this try var \
    while with yield";

fn parameter_name(argument: &str) -> String {
    if KEYWORDS.split_whitespace().any(|keyword| keyword == argument) {
        format!("{argument}_")
    } else if argument.starts_with(|first: char| first.is_ascii_digit()) {
        format!("_{argument}")
    } else {
        argument.to_owned()
    }
}

/// The outline of a function-style solution.
pub fn for_function(language: &Language, function: &Function) -> Result<TemplateFiles> {
    let Some(driver) = language.definition.driver else {
        return Err(Error::new(format!("a function-style problem needs --lang {}", function_languages())));
    };
    let (file, text) = driver.starter;
    let mut text = text.to_owned();
    // Only where parameters have no types can the page's names stand in.
    let are_names =
        function.arguments.iter().all(|name| name.chars().all(|it| it.is_alphanumeric() || it == '_'));
    let names: Vec<_> = function.arguments.iter().map(|name| parameter_name(name)).collect();
    if let Some(first) = names.first()
        && are_names
        && text.contains("NAME(n)")
    {
        text = text.replace("return n", &format!("return {first}"));
        text = text.replace("NAME(n)", &format!("NAME({})", names.join(", ")));
    }
    Ok(vec![(
        file.into(),
        text.replacen("NAME", function.name.as_deref().unwrap_or("solution"), 1).into_bytes(),
    )])
}

/// Returns the untouched templates beside which the user has written the solution in another language, as `a.cpp`
/// beside `a.py`.
pub fn replaced_templates(plan: &Plan) -> HashSet<PathBuf> {
    let mut by_stem: HashMap<_, Vec<_>> = HashMap::new();
    for task in &plan.tasks {
        if let Some(source) = plan.solution_of(task).source() {
            let key = (paths::parent(&source.path), paths::stem(&source.path).to_lowercase());
            by_stem.entry(key).or_default().push((plan.problem_of(task), source));
        }
    }
    let mut replaced = HashSet::new();
    for sources in by_stem.values().filter(|sources| sources.len() > 1) {
        let mut templates = sources.clone();
        templates.retain(|(problem, source)| is_untouched(problem, source));
        if templates.len() < sources.len() {
            replaced.extend(templates.iter().map(|(_, source)| source.path.clone()));
        }
    }
    replaced
}

/// Whether the source is still as a template made it.
pub fn is_untouched(problem: &Problem, source: &Source) -> bool {
    let Ok(content) = fs::read(&source.path) else { return false };
    let made = if problem.loose.is_some() {
        for_loose_source(&problem.project, &source.language, &source.path).ok()
    } else {
        let files = for_problem(&problem.project, &source.language, &problem.name).unwrap_or_default();
        files.into_iter().next().map(|(_, text)| text)
    };
    let built_in = source.language.definition.template.map(|template| template.text.as_bytes());
    let mut templates = made.as_deref().into_iter().chain(built_in).chain([&b""[..]]);
    templates.any(|template| clean_bytes(template).trim_ascii() == clean_bytes(&content).trim_ascii())
}
