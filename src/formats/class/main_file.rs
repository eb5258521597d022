//! Which of a student's files is the program, and which go with it. A doubt is reported, never guessed away.

use std::collections::HashSet;
use std::path::Path;

use super::files::{HandedIn, is_zip};
use super::problem_names::{NamedAfter, ProblemNames};
use crate::language::Outline;
use crate::language::package::ProgramFiles;
use crate::model::Problem;
use crate::support::error::{Error, Result};
use crate::support::files::hash_file;
use crate::support::paths;
use crate::support::text::clip;

pub struct StudentProgram {
    pub main: String,
    pub language: String,
    /// With `main`.
    pub files: ProgramFiles,
    /// The other programs for this problem, and the closed zips. The student may have meant one of them.
    pub rivals: Vec<String>,
}

struct StudentSource<'a> {
    name: &'a str,
    /// In lower case.
    stem: String,
    language: &'a str,
    is_script: bool,
    named_after: NamedAfter,
    outline: Outline,
}

/// Returns `None` if all that the student handed in is for other problems.
pub fn choose(problem: &Problem, names: &ProblemNames, files: &HandedIn) -> Result<Option<StudentProgram>> {
    let languages = &problem.project.config.languages;
    let mut sources = sources_of(problem, names, files);
    // Students hand in the whole starter folder.
    let mut grader_copies = Vec::new();
    if sources.len() > 1 {
        grader_copies.extend(sources.extract_if(.., |it| is_grader(problem, it.name)).map(|it| it.name));
    }
    let wanted = paths::file_name(problem.name.as_ref());
    let main = match likeliest(problem, candidates(problem, &sources), &wanted)[..] {
        [main] => main,
        [] if is_all_for_other_problems(names, files) => return Ok(None),
        [] if files.0.is_empty() => return Err(Error::new("it holds no file")),
        [] => {
            let all = files.0.keys().map(String::as_str);
            let left = listed(all.filter(|name| names.of_path(name) != NamedAfter::AnotherProblem));
            return Err(Error::new(format!("no source file in a known language, only {left}"))
                .advice("ask for one, or add its language to judge.toml"));
        }
        ref left => {
            return Err(Error::new(format!(
                "it holds several programs ({})",
                listed(left.iter().map(|it| it.name))
            ))
            .advice("name each after its problem, remove all but one, or give that one to --solution"));
        }
    };
    if let Some(copy) = differing_copy(main, &sources, files) {
        return Err(Error::new(format!("it holds two versions of the program ({}, {copy})", main.name))
            .advice("remove one, or give one to --solution"));
    }
    // Tests need libraries of their own, so they are no part of the program.
    let others = sources.iter().filter(|it| !it.is_script && it.is_tooling());
    let others: HashSet<_> = others.map(|it| it.name).chain(grader_copies).collect();
    let keeps_to_own_folder = is_in_folder(main.name, &wanted);
    let mut program_files = ProgramFiles::new();
    for (name, file) in &files.0 {
        let folder = name.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_elsewhere =
            names.of_path(folder) == NamedAfter::AnotherProblem && !main.name.starts_with(folder);
        let is_apart = is_elsewhere
            || others.contains(name.as_str())
            || (keeps_to_own_folder && !is_in_folder(name, &wanted));
        if name == main.name || (languages.is_code(name.as_ref()) && !is_apart) {
            program_files.insert(name.clone(), file.path.clone());
        }
    }
    Ok(Some(StudentProgram {
        main: main.name.to_owned(),
        language: main.language.to_owned(),
        files: program_files,
        rivals: rivals(problem, main, &sources, names, files),
    }))
}

/// Finds `p1_final.py` or a closed `p1.zip` beside `p1.py`.
fn rivals(
    problem: &Problem,
    main: &StudentSource,
    sources: &[StudentSource],
    names: &ProblemNames,
    files: &HandedIn,
) -> Vec<String> {
    let mut programs = programs(problem, sources);
    programs.retain(|it| it.name != main.name && it.named_after == NamedAfter::ThisProblem);
    let mut rivals: Vec<_> = programs.iter().map(|it| it.name.to_owned()).collect();
    let zips = files.0.keys().filter(|name| is_zip(name.as_ref()));
    rivals.extend(zips.filter(|name| names.of_path(name) != NamedAfter::AnotherProblem).cloned());
    rivals
}

/// The sources that could be run as a solution.
fn programs<'a>(problem: &Problem, sources: &'a [StudentSource<'a>]) -> Vec<&'a StudentSource<'a>> {
    let imported: HashSet<_> = sources.iter().flat_map(StudentSource::imports).collect();
    let mut programs = Vec::new();
    for source in sources {
        let can_start = if source.is_script {
            !imported.contains(&source.stem)
        } else {
            source.outline.has_main || is_called(problem, source.language)
        };
        if can_start && !source.is_tooling() && !source.outline.is_empty() {
            programs.push(source);
        }
    }
    programs
}

/// Finds a file such as `sum (1).py` beside `sum.py`. Nothing tells which of the two the student meant.
fn differing_copy<'a>(
    main: &StudentSource,
    sources: &[StudentSource<'a>],
    files: &HandedIn,
) -> Option<&'a str> {
    let (stem, extension) = main.name.rsplit_once('.')?;
    let start = format!("{stem} (");
    let end = format!(").{extension}");
    for source in sources {
        let number = source.name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(&end));
        if number.is_some_and(|number| number.parse::<u32>().is_ok())
            && hash_file(&files.0[source.name].path).ok() != hash_file(&files.0[main.name].path).ok()
        {
            return Some(source.name);
        }
    }
    None
}

fn is_all_for_other_problems(names: &ProblemNames, files: &HandedIn) -> bool {
    let named_after: Vec<_> = files.0.keys().map(|name| names.of_path(name)).collect();
    named_after.contains(&NamedAfter::AnotherProblem) && !named_after.contains(&NamedAfter::ThisProblem)
}

/// Leaves out the sources of other problems, and the modules that only those may need.
fn candidates<'a>(problem: &Problem, sources: &'a [StudentSource<'a>]) -> Vec<&'a StudentSource<'a>> {
    let has_others = sources.iter().any(|it| it.named_after == NamedAfter::AnotherProblem);
    let programs: HashSet<_> = programs(problem, sources).iter().map(|it| it.name).collect();
    let mut candidates = Vec::new();
    for source in sources {
        let is_candidate = match source.named_after {
            NamedAfter::ThisProblem => true,
            NamedAfter::AnotherProblem => false,
            NamedAfter::Nothing => !has_others || programs.contains(source.name),
        };
        if is_candidate {
            candidates.push(source);
        }
    }
    candidates
}

fn sources_of<'a>(problem: &'a Problem, names: &ProblemNames, files: &'a HandedIn) -> Vec<StudentSource<'a>> {
    let languages = &problem.project.config.languages;
    let mut sources = Vec::new();
    for (name, file) in &files.0 {
        if let Some(language) = languages.of(name.as_ref(), problem.settings.language.as_deref()) {
            sources.push(StudentSource {
                name,
                stem: paths::stem(name.as_ref()).to_lowercase(),
                language: &language.id,
                is_script: language.compile.is_empty(),
                named_after: names.of_path(name),
                outline: Outline::read(&file.path),
            });
        }
    }
    // Beside `p1/p1.py`, a `p1/p2.py` is for the other problem alone.
    let by_file_name = |source: &StudentSource| names.of_path(&paths::file_name(source.name.as_ref()));
    if sources.iter().any(|source| by_file_name(source) == NamedAfter::ThisProblem) {
        for source in sources.iter_mut().filter(|source| by_file_name(source) == NamedAfter::AnotherProblem) {
            source.named_after = NamedAfter::AnotherProblem;
        }
    }
    sources
}

/// Narrows the sources by one sign after another, the strongest first. `wanted` is the problem's short name.
fn likeliest<'a>(
    problem: &Problem,
    mut left: Vec<&'a StudentSource<'a>>,
    wanted: &str,
) -> Vec<&'a StudentSource<'a>> {
    let imported: HashSet<_> =
        left.iter().filter(|it| !it.is_tooling()).flat_map(|it| it.imports()).collect();
    let has_free_main = left.iter().any(|it| it.stem == "main") && !imported.contains("main");
    prefer(&mut left, |it| !it.outline.is_empty());
    prefer(&mut left, |it| is_in_folder(it.name, wanted));
    prefer(&mut left, |it| {
        if !it.is_script {
            return it.outline.has_main != is_called(problem, it.language);
        }
        // The next exercise or a demo may import the script.
        let is_named = it.stem == "main" || it.stem.eq_ignore_ascii_case(wanted);
        !imported.contains(&it.stem) || (is_named && !has_free_main && it.outline.has_main)
    });
    prefer(&mut left, |it| !it.is_tooling());
    prefer(&mut left, |it| it.stem.eq_ignore_ascii_case(wanted));
    prefer(&mut left, |it| ["main", "__main__", "solution"].contains(&it.stem.as_str()));
    prefer(&mut left, |it| it.named_after == NamedAfter::ThisProblem);
    left
}

/// Keeps the sources that have the sign, unless none has it.
fn prefer(sources: &mut Vec<&StudentSource>, has_sign: impl Fn(&StudentSource) -> bool) {
    if sources.iter().any(|source| has_sign(source)) {
        sources.retain(|source| has_sign(source));
    }
}

/// Whether a driver or a grader calls the solution, which then has no `main` of its own.
fn is_called(problem: &Problem, language: &str) -> bool {
    problem.settings.function.is_some() || problem.helpers.graders.iter().any(|it| it.language.id == language)
}

fn is_grader(problem: &Problem, name: &str) -> bool {
    problem.helpers.graders.iter().any(|grader| grader.path.file_name() == Path::new(name).file_name())
}

fn is_in_folder(name: &str, folder: &str) -> bool {
    name.split('/').rev().skip(1).any(|part| part.eq_ignore_ascii_case(folder))
}

impl StudentSource<'_> {
    /// Tests and build scripts, which a course's starter code often has, and what VS Code's Code Runner leaves.
    fn is_tooling(&self) -> bool {
        let stem = paths::stem(self.name.as_ref());
        self.name.split('/').rev().skip(1).any(|folder| ["test", "tests"].contains(&folder))
            || ["build", "setup", "conftest", "tempCodeRunnerFile"].contains(&stem.as_str())
            || stem.starts_with("test_")
            || ["_test", ".test", "Test", "Tests"].iter().any(|ending| stem.ends_with(ending))
    }

    /// The stems of the other files that it imports, in lower case.
    fn imports(&self) -> impl Iterator<Item = String> {
        self.outline.imported_stems().into_iter().filter(|stem| *stem != self.stem)
    }
}

pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    clip(&Vec::from_iter(names).join(", "), 120)
}
