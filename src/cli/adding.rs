//! What `add`, `new` and `import` share.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use super::context::{Context, Outcome};
use crate::authoring::cases::Added;
use crate::authoring::{Creation, page};

use crate::formats::role_of_name;
use crate::model::{Plan, Problem, Report};
use crate::report::authoring;
use crate::statement::{self, LARGEST_PAGE, Page};
use crate::support::error::{At, Error, Result};
use crate::support::text::count;
use crate::support::units::show_size;

/// A terminal drops the rest of a longer line without a word.
const LONGEST_PASTED_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

/// The plan of the one problem that is to get cases.
pub fn load_problem(context: &Context, problem: Option<&String>) -> Result<Plan> {
    let plan = crate::formats::load(&context.select(&Vec::from_iter(problem.cloned())))?;
    if let Err(mut error) = crate::formats::require_one_problem(&plan) {
        if let Some(name) = problem
            && plan.has_unknown_name
        {
            let advice = error.advice.take().unwrap_or_default();
            error = error.advice(format!("{advice}\nto make it, run `{}`", context.command(&["new", name])));
        }
        return Err(error);
    }
    Ok(plan)
}

/// Ends a command that has added cases to the problem of `plan`.
pub fn conclude(context: &Context, plan: &Plan, added: &Added) -> Outcome {
    let problem = &plan.problems[0];
    authoring::added(&context.console, &plan.project.label(&problem.cases_folder), added);
    let needs_expected = problem.settings.expected_files && problem.helpers.interactor.is_none();
    let advice = if added.without_expected > 0 && needs_expected {
        format!("`{}` writes the missing expected files", context.command(&["bless", &problem.name]))
    } else {
        format!("`{}` judges it", context.command(&["run", &problem.name]))
    };
    authoring::next(&context.console, &advice);
    Ok(Report::PASSED)
}

pub fn read_page(context: &Context, file: &Path) -> Result<Page> {
    let page = statement::read(&read(context, file, "the page", LARGEST_PAGE)?).at(label(file))?;
    if page.readme.trim().is_empty() {
        return Err(Error::new("is empty")
            .at(label(file))
            .advice("copy the problem's page with its examples"));
    }
    Ok(page)
}

/// Gives the problem what the page has, keeps all that `creation` made, and says so.
pub fn take_page(context: &Context, mut creation: Creation, problem: &Problem, page: &Page) -> Result<()> {
    let project = &problem.project;
    let mut taken = page::take(&mut creation, project, problem, &problem.own_folder(), page)?;
    if page.examples.is_empty() {
        let advice = context.command(&["add", &problem.name]);
        taken.added.notes.push(format!("no example was found on the page; add one with `{advice}`"));
    }
    let cases = project.label(&problem.cases_folder);
    let mut files = creation.keep();
    files.retain(|file| role_of_name(file.as_ref()).is_none());
    authoring::created(&context.console, &files);
    if !taken.settings.is_empty() {
        authoring::done(&context.console, "set", &taken.settings.join(", "));
    }
    if taken.is_read_on_each_run {
        let examples = count(page.examples.read.len(), "example");
        authoring::done(&context.console, "found", &format!("{examples}; each run reads the page again"));
        for note in &taken.added.notes {
            context.console.note(note);
        }
    } else {
        authoring::added(&context.console, &cases, &taken.added);
    }
    Ok(())
}

pub fn label(file: &Path) -> String {
    if file == Path::new("-") { "stdin".into() } else { file.display().to_string() }
}

/// Reads a file, a pipe or what is pasted.
pub fn read(context: &Context, file: &Path, what: &str, largest: u64) -> Result<Vec<u8>> {
    let is_stdin = file == Path::new("-");
    let pasting = is_stdin && io::stdin().is_terminal();
    if pasting {
        authoring::prompt(&context.console.on_stderr(), what);
    }
    let mut bytes = Vec::new();
    let outcome = if is_stdin {
        io::stdin().take(largest + 1).read_to_end(&mut bytes)
    } else {
        File::open(context.absolute(file)).and_then(|file| file.take(largest + 1).read_to_end(&mut bytes))
    };
    outcome.map_err(|error| Error::unreadable(label(file), &error).advice("check the path"))?;
    if bytes.len() as u64 > largest {
        let error = Error::new(format!("more than {}", show_size(largest)));
        return Err(error.at(label(file)).advice("check that it is the right data"));
    }
    if pasting && bytes.split(|&byte| byte == b'\n').any(|line| line.len() >= LONGEST_PASTED_LINE) {
        let error = Error::new("a line is too long for the terminal, which cuts it");
        return Err(error.advice("give the text as a file or a pipe"));
    }
    Ok(bytes)
}
