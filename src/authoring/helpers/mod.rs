//! The outlines of a checker, an interactor, a brute force and a generator. An untouched one passes nothing.

use std::fs;
use std::path::PathBuf;

use super::problem::named_language;
use super::{Creation, templates};
use crate::config::Protocol;
use crate::model::{Problem, Solution, Source};
use crate::support::error::{Error, Result};
use crate::support::paths;

/// The languages that have outlines, each with its extension. The first is the default.
const LANGUAGES: [(&str, &str); 3] = [("python", "py"), ("cpp", "cpp"), ("rust", "rs")];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum HelperRole {
    Checker,
    Interactor,
    Brute,
    #[value(alias = "gen")]
    Generator,
}

macro_rules! outlines_of {
    ($name:literal) => {
        [
            include_str!(concat!($name, ".py.in")),
            include_str!(concat!($name, ".cpp.in")),
            include_str!(concat!($name, ".rs.in")),
        ]
    };
}

impl HelperRole {
    fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Brute => "brute",
            Self::Generator => "generator",
        }
    }

    /// In the order of `LANGUAGES`.
    fn outlines(self) -> [&'static str; 3] {
        match self {
            Self::Checker => outlines_of!("checker"),
            Self::Interactor => outlines_of!("interactor"),
            Self::Brute => outlines_of!("brute"),
            Self::Generator => outlines_of!("generator"),
        }
    }

    fn source_in(self, problem: &Problem) -> Option<&Source> {
        let helpers = &problem.helpers;
        match self {
            Self::Checker => helpers.checkers.first(),
            Self::Interactor => helpers.interactor.as_ref(),
            Self::Brute => helpers.brute.as_ref(),
            Self::Generator => helpers.generator.as_ref(),
        }
    }
}

/// Writes the outline into the problem's own folder. Without `language`, it is in the solution's if that has one.
pub fn create(
    creation: &mut Creation,
    problem: &Problem,
    role: HelperRole,
    language: Option<&str>,
) -> Result<()> {
    require_room_for(role, problem).map_err(|error| error.at(&problem.name))?;
    let languages = &problem.project.config.languages;
    let asked = language.map(|id| named_language(languages, id)).transpose()?;
    let own = problem.solutions.iter().find_map(Solution::source).map(|source| source.language.clone());
    let language = asked.as_ref().or(own.as_ref());

    if let (HelperRole::Brute, Some(function), Some(language)) = (role, &problem.settings.function, language)
    {
        for (file, text) in templates::for_function(language, function)? {
            creation.file(&path_of(problem, role, paths::extension(&file)), &text[..])?;
        }
        return Ok(());
    }
    let position = LANGUAGES.iter().position(|(id, _)| language.is_some_and(|it| it.definition.id == *id));
    if let (None, Some(asked)) = (position, &asked) {
        let cause = format!("there is no outline of a {} in {}", role.name(), asked.id);
        return Err(Error::new(cause).advice("choose --lang python, cpp or rust"));
    }
    let position = position.unwrap_or(0);
    let (_, extension) = LANGUAGES[position];
    creation.file(&path_of(problem, role, extension), role.outlines()[position].as_bytes())
}

fn path_of(problem: &Problem, role: HelperRole, extension: &str) -> PathBuf {
    problem.own_folder().join(format!("{}.{extension}", role.name()))
}

fn require_room_for(role: HelperRole, problem: &Problem) -> Result<()> {
    let judges = matches!(role, HelperRole::Checker | HelperRole::Interactor);
    let settings = &problem.settings;
    let uses_streams =
        settings.function.is_none() && settings.input_file.is_none() && settings.output_file.is_none();
    if problem.package.shown_at.is_some() {
        Err(Error::new("is a contest package").advice("put the helper where the package's format expects it"))
    } else if let Some(source) = role.source_in(problem) {
        Err(Error::new(format!("has {} already", source.label)).advice("edit that, or remove it first"))
    } else if judges && matches!(settings.protocol, Protocol::Kattis | Protocol::Cms) {
        Err(Error::new("the new helper would not follow its `protocol` setting")
            .advice("remove that setting first"))
    } else if role == HelperRole::Interactor && !uses_streams {
        Err(Error::new("an interactor talks over stdin and stdout")
            .advice("remove function, input_file and output_file"))
    } else {
        Ok(())
    }
}

/// A search with an untouched generator or brute force would say nothing about this problem.
pub fn require_written(problem: &Problem) -> Result<()> {
    for role in [HelperRole::Brute, HelperRole::Generator] {
        if let Some(source) = role.source_in(problem)
            && let Ok(text) = fs::read_to_string(&source.path)
            && role.outlines().contains(&text.as_str())
        {
            return Err(Error::new("is still an outline that you have not filled in")
                .at(&source.label)
                .advice("write it for this problem first"));
        }
    }
    Ok(())
}
