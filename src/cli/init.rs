//! `judge init`: make a workspace.

use std::path::PathBuf;

use super::context::{Context, Outcome};
use crate::authoring::problem::{language_for, named_language};
use crate::authoring::{Creation, scaffold};
use crate::build::write_editor_manifest;
use crate::formats::Layout;
use crate::language::Languages;
use crate::model::Report;
use crate::report::authoring;
use crate::support::paths;
use crate::support::text::quoted;

/// Make a workspace with one example problem
#[derive(clap::Args)]
#[command(after_help = "Existing files are not changed.\n\nExample:\n  judge init contests --lang cpp")]
pub struct Args {
    /// Where to make it [default: the current folder]
    #[arg(value_name = "DIR")]
    place: Option<PathBuf>,
    /// The language: rust, c, cpp, python, pypy, java, kotlin, javascript, go, csharp, typescript or ruby
    /// [default: rust, cpp or python, whichever is installed]
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let console = &context.console;
    let root = args.place.as_ref().map_or_else(|| context.start.clone(), |place| context.absolute(place));
    let language = match &args.lang {
        _ if crate::formats::find_root(&root) == Some(&root) => {
            language_for(&crate::formats::find_workspace(&root)?, args.lang.as_deref())?
        }
        Some(id) => named_language(&Languages::default(), id)?,
        None => Languages::default().first_installed(&root)?,
    };
    let mut creation = Creation::new(&context.start);
    let notes = scaffold::make(&mut creation, &root, &language)?;
    let project = crate::formats::find_workspace(&root)?;
    let files = creation.keep();
    write_editor_manifest(&project, &Layout::scan(&project).programs());

    authoring::created(console, &files);
    for note in &notes {
        console.note(note);
    }
    if files.is_empty() {
        console.note("this is a workspace already, and nothing is missing");
    } else if files.iter().any(|file| file.ends_with(scaffold::WORKFLOW)) {
        console
            .note("for CI on GitHub, set the repository variable JUDGE_GIT_URL to the git URL of the judge");
    }
    if let Err(missing) = language.tools(&root) {
        console.note(&missing.to_string());
    }
    let run = if root == context.start {
        context.command::<&str>(&[])
    } else {
        format!("cd {} && judge", quoted(&paths::label(&context.start, &root)))
    };
    authoring::next(
        console,
        &format!("`{run}` judges it; `judge new NAME` or `judge listen` adds a problem"),
    );
    Ok(Report::PASSED)
}
