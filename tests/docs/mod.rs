//! Keeps the command-line examples in README.md and docs/ true.
//!
//! Every `judge ...` line in a fenced block must be accepted by the real parser. In a `console` block each `$ `
//! line is also run by `sh`, and must exit 0, or N if it ends with `# exits N`. The lines below it must be in its
//! output, in order; `...` matches anything, and spacing, times and sizes are ignored.
//!
//! A page's blocks share one copy of this repository's problems and cases, or an empty folder if the page says
//! `<!-- test: empty folder -->`. `<!-- test: needs TOOL... -->` before a block skips it where a tool is absent;
//! `linux` counts as one.

mod links;
mod output;
mod page;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{JUDGE, Outcome, Workspace, have};
use page::{Page, Step};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<Page> {
    let root = Path::new(REPOSITORY);
    let docs = walkdir::WalkDir::new(root.join("docs")).sort_by_file_name().into_iter();
    let paths = docs
        .map(|entry| entry.unwrap().into_path())
        .chain(["README.md", "CONTRIBUTING.md"].map(|name| root.join(name)));
    let paths = paths.filter(|path| path.is_file() && path.extension().is_some_and(|ending| ending == "md"));
    let read = |path: &Path| {
        Page::parse(
            path.strip_prefix(root).unwrap().display().to_string(),
            &fs::read_to_string(path).unwrap(),
        )
    };
    paths.map(|path| read(&path)).collect()
}

/// Why the parser turns these arguments down. `-C` with a missing folder stops the judge right after parsing.
fn parser_complaint(arguments: &[String]) -> Option<String> {
    let mut words = vec!["-C", "no-such-folder"];
    let mut given = arguments.iter().map(String::as_str);
    while let Some(word) = given.next() {
        match word {
            "-C" => _ = given.next(),
            _ => words.push(word),
        }
    }
    let outcome = Workspace::bare().judge(&words);
    (outcome.code != Some(0) && !outcome.stderr.contains("no-such-folder: no such folder"))
        .then(|| outcome.text())
}

#[test]
fn every_example_is_accepted_by_the_parser() {
    let (mut checked, mut faults) = (0, Vec::new());
    for page in pages() {
        for (line, arguments) in &page.invocations {
            checked += 1;
            faults.extend(parser_complaint(arguments).map(|text| format!("{}:{line}: {text}", page.name)));
        }
    }
    assert!(checked > 0 && faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_console_block_does_what_it_shows() {
    if have("sh") {
        let mut pages = pages();
        let chosen = std::env::var("JUDGE_TESTS_PAGE").unwrap_or_default();
        pages.retain(|page| page.name.contains(&chosen));
        assert!(pages.iter().any(|page| !page.steps.is_empty()));
        let faults: Vec<_> = pages.iter().filter_map(|page| run(page).err()).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}

#[test]
fn no_example_with_a_prompt_is_left_out() {
    for page in pages() {
        assert_eq!(
            page.not_run, [0; 0],
            "{}: these lines have a prompt outside a `console` block",
            page.name
        );
    }
}

#[test]
fn a_rotten_example_is_caught() {
    let page = |block: &str| {
        Page::parse("page".into(), &format!("{}\n```console\n{block}\n```", page::EMPTY_FOLDER))
    };
    assert!(parser_complaint(&page("$ judge list --gone | head").invocations[0].1).is_some());
    assert!(parser_complaint(&page("$ judge -C x list 'a|b' > out # note").invocations[0].1).is_none());
    assert_eq!(Page::parse("page".into(), "```text\n$ judge\n```").not_run, [2]);
    if have("sh") {
        assert!(run(&page("$ judge list")).is_err());
        assert!(run(&page("$ judge list # exits 2\nall is well")).is_err());
        assert_eq!(run(&page("$ judge list # exits 2\nerror: ... no workspace here ...")), Ok(()));
    }
}

fn run(page: &Page) -> Result<(), String> {
    let workspace = Workspace::bare();
    if !page.starts_empty && !page.steps.is_empty() {
        copy_examples(&workspace);
    }
    let mut folder = workspace.root().to_owned();
    let is_met = |need: &String| if need == "linux" { cfg!(target_os = "linux") } else { have(need) };
    for step in page.steps.iter().filter(|step| step.needs.iter().all(is_met)) {
        let outcome = execute(&workspace, &folder, step);
        let fault = match output::first_missing(&step.shown, &outcome.stdout) {
            _ if outcome.code != Some(step.code) => {
                Some(format!("exits {:?}, not {}", outcome.code, step.code))
            }
            missing => missing.map(|line| format!("does not print `{line}`")),
        };
        if let Some(fault) = fault {
            return Err(format!(
                "{}:{}: `{}` {fault}:\n{}",
                page.name,
                step.line,
                step.command,
                outcome.text()
            ));
        }
        if let Ok(moved_to) = fs::read_to_string(workspace.temp().join("folder")) {
            folder = moved_to.trim_end().into();
        }
    }
    Ok(())
}

fn execute(workspace: &Workspace, folder: &Path, step: &Step) -> Outcome {
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let path =
        [Path::new(JUDGE).parent().unwrap().to_owned()].into_iter().chain(std::env::split_paths(&inherited));
    // Git's shell on Windows needs -W to give a path that Windows knows.
    let pwd = if cfg!(windows) { "pwd -W" } else { "pwd" };
    let script = format!("exec 2>&1\n{}\ncode=$?; {pwd} > \"$TMPDIR/folder\"; exit $code", step.command);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).current_dir(folder).stdin(Stdio::null());
    for (name, value) in workspace.command(&[]).get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
        .env_remove("JUDGE_EXPLAIN")
        .env("PATH", std::env::join_paths(path).unwrap())
        .env("XDG_CACHE_HOME", workspace.temp().join("cache"));
    shell.output().unwrap().into()
}

fn copy_examples(workspace: &Workspace) {
    let root = Path::new(REPOSITORY);
    let entries = ["problems", "cases", "docs/example"]
        .into_iter()
        .flat_map(|top| walkdir::WalkDir::new(root.join(top)));
    for file in entries.flatten().filter(|entry| entry.file_type().is_file()) {
        let relative = file.path().strip_prefix(root).unwrap().to_str().unwrap();
        workspace.file(relative, fs::read(file.path()).unwrap());
    }
}
