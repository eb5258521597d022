//! `judge new`: make a problem from a template, or from its page.

use std::path::PathBuf;

use super::adding::{load_problem, read_page, take_page};
use super::context::{Context, Outcome};
use crate::authoring::helpers::{self, HelperRole};
use crate::authoring::{Creation, loose, names, problem};
use crate::build::write_editor_manifest;
use crate::formats::Layout;
use crate::language::Function;
use crate::model::{Project, Report};
use crate::report::authoring;
use crate::support::error::{Error, Result};

const HELP: &str = "\
To use your own template, save it as problems/_templates/main.EXT. Put a template of several files into \
problems/_templates/ID/, where ID is the language. Outside a workspace, the nearest template.EXT is used.

Examples:
  judge new abc300/a
  judge new b.cpp                      outside a workspace: make b.cpp and tests/b/
  judge new two-sum --page -           paste the page; its examples become cases
  judge new two-sum --lang python --function solution
  judge new abc300/a --helper checker  make a checker for you to fill in";

/// Make a problem from a template, or from its web page
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The name of the problem (its path under problems/), such as dice or abc300/a
    name: String,
    /// The language [default: `language` in judge.toml, or the one that you use most]
    #[arg(long, value_name = "ID")]
    lang: Option<String>,
    /// The solution is a function with this name, as on Programmers and LeetCode
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Take the examples, limits and statement from this page (text, Markdown or HTML; - to paste it)
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Add a helper program to an existing problem, for you to fill in
    #[arg(long, value_name = "ROLE", conflicts_with_all = ["function", "page"])]
    helper: Option<HelperRole>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    if let Some(role) = args.helper {
        return new_helper(context, args, role);
    }
    let project = crate::formats::project_at(&context.start)?;
    let given = args.name.strip_prefix("problems/").unwrap_or(&args.name);
    // `a.py` means problem `a` in Python.
    let implied = project.config.languages.of(given.as_ref(), project.config.defaults.language.as_deref());
    let mut name = names::checked(implied.and(given.rsplit_once('.')).map_or(given, |(stem, _)| stem))?;
    let asked = args.lang.as_deref().or(implied.map(|language| language.id.as_str()));
    let language = problem::language_for(&project, asked)?;
    if problem::is_workspace(&project) {
        require_free_name(&project, &name)?;
    } else if implied.is_some() {
        name = names::checked(&args.name)?;
    } else {
        name = loose::source_name(&name, &language);
    }

    let page = args.page.as_ref().map(|file| read_page(context, file)).transpose()?;
    let mut function = page.as_ref().and_then(|page| page.examples.function.clone());
    if let Some(name) = &args.function {
        function = Some(Function { name: Some(name.clone()), ..function.unwrap_or_default() });
    }
    let mut creation = Creation::new(&project.root);
    problem::create(&mut creation, &project, &name, &language, function.as_ref(), toml::Table::new())?;
    match &page {
        Some(page) => take_page(context, creation, &problem::load(&project, &name)?, page)?,
        None => authoring::created(&context.console, &creation.keep()),
    }
    write_editor_manifest(&project, &Layout::scan(&project).programs());
    let first = match (&page, &function) {
        (Some(_), Some(_)) => "replace the solution with the starting code from the site".into(),
        (Some(_), None) => "write the solution".into(),
        (None, Some(_)) => format!("`{}` adds a case", context.command(&["add", &name, "--table", "-"])),
        (None, None) => format!("`{}` adds a case", context.command(&["add", &name])),
    };
    let watch = context.command(&["watch", &name]);
    authoring::next(&context.console, &format!("{first}; `{watch}` judges on every save"));
    Ok(Report::PASSED)
}

fn new_helper(context: &Context, args: &Args, role: HelperRole) -> Outcome {
    let plan = load_problem(context, Some(&args.name))?;
    let problem = &plan.problems[0];
    let mut creation = Creation::new(&context.start);
    helpers::create(&mut creation, problem, role, args.lang.as_deref())?;
    authoring::created(&context.console, &creation.keep());
    let command = if matches!(role, HelperRole::Brute | HelperRole::Generator) { "stress" } else { "run" };
    authoring::next(
        &context.console,
        &format!("fill it in; `{}` uses it", context.command(&[command, &problem.name])),
    );
    Ok(Report::PASSED)
}

fn require_free_name(project: &Project, name: &str) -> Result<()> {
    if let Some(other) = problem::obstacle(&Layout::scan(project), name) {
        let cause = if other.name.to_lowercase() == name.to_lowercase() {
            format!("problem {} is there already", other.name)
        } else {
            format!("{name} clashes with problem {}: a problem cannot be inside another problem", other.name)
        };
        return Err(Error::new(cause).advice("choose another name"));
    }
    if name.split('/').skip(1).any(|part| part.eq_ignore_ascii_case("solutions")) {
        let error = Error::new("the folder name `solutions` is reserved for a problem's other solutions");
        return Err(error.at(name).advice("choose another name"));
    }
    Ok(())
}
