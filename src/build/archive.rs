//! Lets the linker choose among the siblings of a C or C++ source.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use process::Program;

use super::attempt::Attempts;
use super::compile::run_compiler;
use super::missing_names::{may_define, missing_names};
use super::recipe::Recipe;
use super::request::Failure;
use super::store::Compiled;
use crate::support::error::Error;
use crate::support::paths;

/// Compiles each sibling apart, and offers those that compile in an archive. The linker takes the ones it needs.
pub fn link_from_archive(attempts: &mut Attempts, recipe: &Recipe) -> Result<Compiled, Failure> {
    let draft = attempts.new_draft(recipe)?;
    let mut objects = Vec::new();
    let mut broken = Vec::new();
    for (number, sibling) in recipe.staged.siblings.iter().enumerate() {
        let object = draft.folder.join(format!("sibling{number}.o"));
        let command = recipe.object_command(&draft.folder, &sibling.path, &object);
        match run_compiler(attempts.launcher, recipe, &command, &draft.folder) {
            Ok(_) => objects.push(object),
            Err(Failure::Compile(message)) => broken.push((sibling, message)),
            Err(failure) => return Err(failure),
        }
    }
    let mut linking = recipe.clone();
    linking.staged.siblings.clear();
    if !objects.is_empty() {
        linking.archive = Some(make_archive(attempts, recipe, &draft.folder, objects)?);
    }
    let message = match attempts.compile_in(draft, &linking) {
        Err(Failure::Compile(message)) => message,
        done => return done,
    };
    let mut needed = Vec::new();
    let mut parts = vec![message.clone()];
    for (sibling, errors) in broken {
        if missing_names(&message).iter().any(|name| may_define(sibling, name)) {
            needed.push(errors);
        } else {
            parts.push(format!(
                "{} was left out, since it does not compile:\n{errors}",
                recipe.sibling_label(sibling)
            ));
        }
    }
    Err(Failure::Compile(if needed.is_empty() { parts.join("\n") } else { needed.join("\n") }))
}

fn make_archive(
    attempts: &mut Attempts,
    recipe: &Recipe,
    folder: &Path,
    objects: Vec<PathBuf>,
) -> Result<PathBuf, Failure> {
    let Some(archiver) = paths::find_program(&recipe.project.root, "ar") else {
        return Err(Error::new("`ar` was not found on PATH").advice("install the package binutils").into());
    };
    let archive = folder.join("siblings.a");
    let mut words: Vec<OsString> = vec![archiver.into(), "rcs".into(), archive.clone().into()];
    words.extend(objects.into_iter().map(OsString::from));
    let command = Program { confinement: recipe.compiler_confinement(folder), ..Program::new(words) };
    run_compiler(attempts.launcher, recipe, &command, folder)?;
    Ok(archive)
}
