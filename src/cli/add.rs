//! `judge add`: add a case, or a table of them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use compare::clean::clean_bytes;

use super::adding::{conclude, receiver};
use super::context::{Context, Outcome};
use crate::authoring::cases::{Added, Content, NewCase, ProblemCases};
use crate::authoring::{Creation, names, problem, table};
use crate::model::Plan;
use crate::report::authoring;
use crate::support::files::explain;
use crate::support::units::{MIB, show_size};

const LARGEST_STREAM: u64 = 256 * MIB;
const LARGEST_TABLE: u64 = 16 * MIB;
/// A terminal drops the rest of a longer line without a word.
const LONGEST_PASTED_LINE: usize = if cfg!(target_os = "linux") { 4095 } else { 1023 };

const HELP: &str = "\
FILE may be -, for stdin. On a terminal, stdin is a prompt to paste at.

Examples:
  judge add dice                                       paste the input, then the answer
  judge add dice --name big --input a.txt --expected b.txt
  judge add dice --table -                             paste the examples of a Programmers page";

/// Add a case from files, from stdin or by pasting it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// The problem [default: that of the current folder]
    problem: Option<String>,
    /// The case's name [default: the first free number]
    #[arg(long, value_name = "CASE")]
    name: Option<String>,
    /// The input [default: -]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right answer [default: none, to be written by `judge bless`]
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// A table with a header, whose rows are a function's arguments and its result
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "expected"])]
    table: Option<PathBuf>,
}

pub fn execute(context: &Context, args: &Args) -> Outcome {
    let plan = receiver(context, args.problem.as_ref())?;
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

fn add_one(
    context: &Context,
    plan: &Plan,
    creation: &mut Creation,
    args: &Args,
    name: Option<String>,
) -> Result<Added> {
    let existing = ProblemCases::of(&plan.project, &plan.problems[0]);
    if let Some(name) = name.as_ref().filter(|name| !existing.is_free(name)) {
        bail!("{} has a case {name} already; choose another --name, or none", plan.problems[0].name);
    }
    let (stdin, pasting) = (Path::new("-"), io::stdin().is_terminal());
    let input_file = args.input.as_deref().unwrap_or(stdin);
    if !pasting && input_file == stdin && args.expected.as_deref() == Some(stdin) {
        bail!("stdin cannot be both the input and the answer; give one of them as a file");
    }
    let content = |file: &Path, what: &str| match context.absolute(file) {
        path if file != stdin && path.is_file() => Ok(Content::File(path)),
        _ => read(context, file, what, LARGEST_STREAM).map(Content::Bytes),
    };
    let is_empty =
        |content: &Content| matches!(content, Content::Bytes(bytes) if bytes.trim_ascii().is_empty());
    let input = content(input_file, &format!("the input for {}", plan.problems[0].name))?;
    if args.input.is_none() && is_empty(&input) {
        bail!("no input was given; if it is meant to be empty, say so with --input -");
    }
    let expected = match &args.expected {
        Some(file) => Some(content(file, "the answer")?),
        None if pasting && input_file == stdin => {
            Some(content(stdin, "the answer (or nothing)")?).filter(|answer| !is_empty(answer))
        }
        None => None,
    };
    existing.add(creation, &[&NewCase { name: name.unwrap_or_else(|| "1".into()), input, expected }])
}

fn add_table(
    context: &Context,
    plan: &Plan,
    creation: &mut Creation,
    file: &Path,
    name: Option<String>,
) -> Result<Added> {
    let problem = &plan.problems[0];
    let text = String::from_utf8(clean_bytes(&read(context, file, "the table", LARGEST_TABLE)?));
    let text =
        text.ok().filter(|text| !text.contains('\0')).ok_or_else(|| anyhow!("not UTF-8; save it as UTF-8"));
    let mut cases =
        text.and_then(|text| table::read(&text)).map_err(|error| anyhow!("{}: {error}", label(file)))?;
    for (case, name) in
        cases.iter_mut().zip(name.iter().flat_map(|name| (1..).map(move |row| format!("{name}-{row}"))))
    {
        case.name = name;
    }
    let mut added = ProblemCases::of(&plan.project, problem).merge(creation, &cases)?;
    if problem.settings.function.is_none() {
        let function = toml::Table::from_iter([("function".into(), "solution".into())]);
        // The cases that it has were written for a program that reads stdin.
        let written =
            problem.cases.is_empty() && problem::write_settings(creation, &plan.project, problem, &function)?;
        let advice = if written { "wrote" } else { "for the judge to call a function, add" };
        added
            .notes
            .push(format!("{advice} `function = \"solution\"` to problems/{}/problem.toml", problem.name));
    }
    Ok(added)
}

fn label(file: &Path) -> String {
    if file == Path::new("-") { "stdin".into() } else { file.display().to_string() }
}

/// Reads a file, a pipe or what is pasted.
fn read(context: &Context, file: &Path, what: &str, largest: u64) -> Result<Vec<u8>> {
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
    outcome
        .map_err(|error| anyhow!("{}: cannot be read: {}; check the path", label(file), explain(&error)))?;
    if bytes.len() as u64 > largest {
        bail!("{}: more than {}; check that it is the right data", label(file), show_size(largest));
    }
    if pasting && bytes.split(|&byte| byte == b'\n').any(|line| line.len() >= LONGEST_PASTED_LINE) {
        bail!("a line is too long for the terminal, which cuts it; give the text as a file or a pipe");
    }
    Ok(bytes)
}
