//! `judge add`: add a case, a table of them, or a problem's page.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use compare::clean::clean_bytes;

use super::adding::{conclude, label, load_problem, read, read_page, take_page};
use super::context::{Context, Outcome};
use crate::authoring::cases::{Added, Content, NewCase, ProblemCases};
use crate::authoring::{Creation, names, page, settings};
use crate::model::{Plan, Problem, Report};
use crate::report::authoring;
use crate::statement::table;
use crate::support::error::{At, Error, Result};
use crate::support::paths;
use crate::support::units::MIB;

const LARGEST_STREAM: u64 = 256 * MIB;
const LARGEST_TABLE: u64 = 16 * MIB;

const HELP: &str = "\
FILE can be - for stdin. On a terminal, the judge then asks you to paste the text.

Examples:
  judge add dice                                       paste the input, then the answer
  judge add dice --name big --input a.txt --expected b.txt
  judge add dice --page dice.html                      take its examples, limits and statement
  judge add dice --table -                             paste the examples of a Programmers page";

/// Add a case that you paste, or that is in files
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The problem [default: the problem in this folder]
    problem: Option<String>,
    /// The name of the case [default: the first free number]
    #[arg(long, value_name = "CASE")]
    name: Option<String>,
    /// The file with the input [default: -]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The file with the right answer. Without it, `judge bless` can write the answer later
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// Add a case for each row of this table of a function's arguments and results (it needs a header row)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "expected"])]
    table: Option<PathBuf>,
    /// Take the examples, limits and statement from the problem's page (text, Markdown or HTML)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "input", "expected", "table"])]
    page: Option<PathBuf>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = load_problem(context, args.problem.as_ref())?;
    if let Some(file) = &args.page {
        let problem = &plan.problems[0];
        let page = read_page(context, file)?;
        take_page(context, Creation::new(&problem.project.root), problem, &page)?;
        authoring::next(
            &context.console,
            &format!("`{}` judges it", context.command(&["run", &problem.name])),
        );
        return Ok(Report::PASSED);
    }
    refuse_to_replace_shared_cases(context, &plan.problems[0])?;
    let name = args
        .name
        .as_deref()
        .map(|name| names::checked(name.strip_suffix(".in").unwrap_or(name)))
        .transpose()?;
    let mut creation = Creation::new(&plan.project.root);
    let added = match &args.table {
        Some(file) => add_table(context, &plan, &mut creation, file, name)?,
        None => add_one(context, &plan, &mut creation, args, name)?,
    };
    creation.keep();
    conclude(context, &plan, &added)
}

/// `a2.py` may be another attempt at `a.py`, or another problem. Only the user knows whose case this is.
fn refuse_to_replace_shared_cases(context: &Context, problem: &Problem) -> Result<()> {
    let earlier = problem.loose.as_ref().and_then(|loose| loose.earlier_attempt.as_ref());
    let Some(earlier) = earlier.filter(|_| !problem.cases_folder.exists()) else { return Ok(()) };
    let name = &problem.name;
    let earlier = &paths::label(&context.start, &earlier.source);
    let cause = format!("{name} gets the cases of {earlier}, and a case of its own would replace them");
    Err(Error::new(cause).advice(format!(
        "to add the case for both, run `{}`\nif {name} is another problem, make the folder {} first",
        context.command(&["add", earlier]),
        problem.project.label(&problem.cases_folder)
    )))
}

fn add_one(
    context: &Context,
    plan: &Plan,
    creation: &mut Creation,
    args: &Args,
    name: Option<String>,
) -> Result<Added> {
    let existing = ProblemCases::of(&plan.project, &plan.problems[0]);
    if let Some(name) = name.as_ref().filter(|name| !existing.is_free(name)) {
        let cause = format!("{} has a case {name} already", plan.problems[0].name);
        return Err(Error::new(cause).advice("choose another --name, or leave out that flag"));
    }
    let stdin = Path::new("-");
    let pasting = io::stdin().is_terminal();
    let input_file = args.input.as_deref().unwrap_or(stdin);
    if !pasting && input_file == stdin && args.expected.as_deref() == Some(stdin) {
        return Err(
            Error::new("stdin cannot be both the input and the answer").advice("give one of them as a file")
        );
    }
    let input = content(context, input_file, &format!("the input for {}", plan.problems[0].name))?;
    if args.input.is_none() && is_empty(&input) {
        return Err(Error::new("no input was given").advice("to add an empty input, use --input -"));
    }
    let expected = match &args.expected {
        Some(file) => Some(content(context, file, "the answer")?),
        None if pasting && input_file == stdin => {
            Some(content(context, stdin, "the answer (or nothing, if you do not know it)")?)
                .filter(|answer| !is_empty(answer))
        }
        None => None,
    };
    existing.add(creation, &[&NewCase { name: name.unwrap_or_else(|| "1".into()), input, expected }])
}

/// A plain file is copied later, so it may have any size. A pipe or what is pasted is read now.
fn content(context: &Context, file: &Path, what: &str) -> Result<Content> {
    let path = context.absolute(file);
    if file != Path::new("-") && path.is_file() {
        return Ok(Content::File(path));
    }
    read(context, file, what, LARGEST_STREAM).map(Content::Bytes)
}

fn is_empty(content: &Content) -> bool {
    matches!(content, Content::Bytes(bytes) if bytes.trim_ascii().is_empty())
}

fn add_table(
    context: &Context,
    plan: &Plan,
    creation: &mut Creation,
    file: &Path,
    name: Option<String>,
) -> Result<Added> {
    let problem = &plan.problems[0];
    let text = match String::from_utf8(clean_bytes(&read(context, file, "the table", LARGEST_TABLE)?)) {
        Ok(text) if !text.contains('\0') => text,
        _ => return Err(Error::new("not UTF-8").at(label(file)).advice("save it as UTF-8")),
    };
    let examples = table::read(&text).at(label(file))?;
    if let Some(fault) = examples.unread.first() {
        return Err(Error::new(fault).at(label(file)));
    }
    let cases = page::cases_of(&examples.read, name.as_deref().unwrap_or("sample"));
    let mut added = ProblemCases::of(&plan.project, problem).merge(creation, &cases)?;
    added.notes.extend(examples.doubts);
    if problem.settings.function.is_none() {
        // The cases that it has were written for a program that reads stdin.
        let mut advice = "for the judge to call a function, add";
        if problem.cases.is_empty() {
            settings::set(problem, &["function=solution".to_owned()])?;
            advice = "wrote";
        }
        let file = plan.project.label(&problem.own_folder().join("problem.toml"));
        added.notes.push(format!("{advice} `function = \"solution\"` to {file}"));
    }
    Ok(added)
}
