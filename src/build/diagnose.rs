//! Telling a source's compile error from a fault of the toolchain.

use std::fs;
use std::sync::{Arc, Mutex};

use super::attempt::Attempts;
use super::compile::compile;
use super::recipe::Recipe;
use super::request::{BuildRequest, Failure};
use crate::language::Source;
use crate::support::error::Error;
use crate::support::paths;

/// The source is at fault, unless the language's template fails in the same way.
pub fn whose_fault(attempts: &mut Attempts, recipe: &Recipe, message: String) -> Failure {
    let source = recipe.request.source;
    let language = &source.language;
    if message.contains(&paths::file_name(&source.path)) && !misses_a_file(&message) {
        return Failure::Compile(message);
    }
    let Some(other) = template_error(attempts, recipe) else { return Failure::Compile(message) };
    let first_line = other.lines().next().unwrap_or_default();
    if !message.lines().any(|line| line == first_line) && !misses_a_file(&other) {
        return Failure::Compile(message);
    }
    let error = match &language.grader {
        Some(grader) if other.contains(&paths::file_name(grader)) => {
            Error::new(format!("the grader {} does not compile", recipe.project.label(grader)))
                .advice("fix it")
        }
        _ => Error::new(format!("even a correct {} program does not compile on this machine", language.id))
            .advice(language.remedy()),
    };
    Failure::with_output(error, &message)
}

fn misses_a_file(message: &str) -> bool {
    message.contains("No such file or directory") || message.contains("file not found")
}

/// What the same command says against the language's template, which is known to be right. Returns `None` if the
/// template compiles under any standard.
fn template_error(attempts: &mut Attempts, recipe: &Recipe) -> Option<String> {
    let template = recipe.request.source.language.definition.template?;
    let folder = attempts.new_draft(recipe).ok()?.folder;
    let path = folder.join("template").join(template.file);
    fs::create_dir_all(paths::parent(&path)).ok()?;
    fs::write(&path, template.text).ok()?;
    let mut source = Source { path, modules: Arc::default(), ..recipe.request.source.clone() };
    Arc::make_mut(&mut source.language).units.clear();
    let request = BuildRequest { source: &source, function: None, ..recipe.request };
    let mut recipe =
        Recipe::new(recipe.project, request, recipe.toolchain, recipe.crates, &Mutex::default()).ok()?;
    recipe.write_files(&folder).ok()?;
    let mut older_standards = recipe.open_standards().iter().skip(1);
    loop {
        let Err(Failure::Compile(message)) = compile(attempts.launcher, &recipe, &folder) else {
            return None;
        };
        match older_standards.next() {
            Some(older) => recipe.standard = Some(*older),
            None => return Some(message),
        }
    }
}
