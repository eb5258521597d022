//! The files of a new workspace.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::cases::{Content, NewCase, ProblemCases};
use super::{Creation, problem, templates};
use crate::formats::{Layout, walk};
use crate::language::Language;
use crate::model::Project;
use crate::support::error::Result;

pub const EXAMPLE: &str = "aplusb";
pub const WORKFLOW: &str = ".github/workflows/judge.yml";

const IGNORED: &str = "/target\n__pycache__/\n";

/// Adds what is missing under `root`, and returns notes on the files that were there and stay as they are.
pub fn make(creation: &mut Creation, root: &Path, language: &Language) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    if walk::settings_file(root, "judge.toml").is_none() {
        let settings = include_str!("judge.toml.in").replace("{{language}}", &language.id);
        creation.file(&root.join("judge.toml"), settings.as_bytes())?;
    }
    let toolchain = match language.definition.ci_package {
        Some(package) => format!("      - run: sudo apt-get update && sudo apt-get install -y {package}\n"),
        None => String::new(),
    };
    let workflow = include_str!("workflow.yml.in").replace("{{toolchain}}", &toolchain);
    // Each file with the line that matters most, should the user have one already.
    for (name, text, essential) in [
        (".gitignore", IGNORED, Some(("target", "/target"))),
        (
            ".vscode/settings.json",
            include_str!("settings.json.in"),
            Some((
                "target/judge/rust",
                r#""rust-analyzer.linkedProjects": ["target/judge/rust/Cargo.toml"]"#,
            )),
        ),
        (".vscode/tasks.json", include_str!("tasks.json.in"), None),
    ] {
        let path = root.join(name);
        creation.file_if_missing(&path, text)?;
        if let Some((word, line)) = essential
            && fs::read_to_string(&path).is_ok_and(|text| !text.contains(word))
        {
            notes.push(format!("{name} was not changed; add this line to it: {line}"));
        }
    }
    if root.ancestors().any(|folder| folder.join(".git").exists()) {
        creation.file_if_missing(&root.join(WORKFLOW), &workflow)?;
    }

    let project = crate::formats::find_workspace(root)?;
    creation.folder(&project.problems_folder())?;
    creation.folder(&project.cases_folder())?;
    let is_empty = Layout::scan(&project).problems.is_empty();
    if is_empty && let Some(files) = templates::example(language) {
        add_example(creation, &project, language, files)?;
    }
    Ok(notes)
}

fn add_example(
    creation: &mut Creation,
    project: &Arc<Project>,
    language: &Language,
    files: templates::TemplateFiles,
) -> Result<()> {
    let settings = toml::Table::from_iter([("title".into(), "A + B".into())]);
    problem::write(creation, project, EXAMPLE, language, files, settings)?;
    let samples = [("sample-1", "1 2", "3"), ("sample-2", "-4000000000 1000000000", "-3000000000")];
    let samples = samples.map(|(name, input, sum)| NewCase {
        name: name.into(),
        input: Content::text(input),
        expected: Some(Content::text(sum)),
    });
    ProblemCases::of(project, &problem::load(project, EXAMPLE)?).merge(creation, &samples)?;
    Ok(())
}
