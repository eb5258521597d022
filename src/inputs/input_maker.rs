//! Makes, reads and checks the inputs that are kept in memory: those of `gen`, `stress`, `shrink` and `bench`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use compare::clean::clean_bytes;
use spec::{InputRequest, MAX_INPUT_BYTES, Spec};

use super::advice::no_spec;
use super::fault::InputError;
use super::recipe::InputRecipe;
use super::rules::{InputRules, InvalidInput};
use super::staging::stage;
use crate::model::{Case, Problem};
use crate::run::{Helper, Worker};
use crate::statement::without_names;
use crate::support::error::{At, Error, Result};
use crate::support::units::MIB;

pub struct InputMaker<'a> {
    pub problem: &'a Problem,
    pub spec: Option<Spec>,
    pub generator: Option<Helper>,
    pub validators: Vec<Helper>,
}

impl InputMaker<'_> {
    /// Returns the spec, unless a generator makes the inputs instead.
    pub fn spec_in_use(&self) -> Option<&Spec> {
        if self.generator.is_some() { None } else { self.spec.as_ref() }
    }

    /// The input may be invalid.
    pub fn make(&self, worker: &mut Worker, request: InputRequest) -> Result<Vec<u8>, InputError> {
        self.follow(worker, self.recipe(request)?)
    }

    /// Returns the first valid input among those of the request's seed and of seeds derived from it.
    pub fn make_valid(&self, worker: &mut Worker, request: InputRequest) -> Result<Vec<u8>, InputError> {
        let last = self.rules().first_valid(
            worker,
            &nameless(Path::new("")),
            self.recipe(request)?,
            |worker, recipe| {
                let input = self.follow(worker, recipe)?;
                Ok(stage(worker, &input)?)
            },
        )?;
        match last.outcome? {
            Some(invalid) => Err(InputError::none_valid(all_refused(last.tries, &self.describe(&invalid)))),
            None => Ok(fs::read(&last.file).map_err(|error| Error::unreadable(last.file.display(), &error))?),
        }
    }

    /// Returns why the input at `path` is not valid. It was made here, or edited by the spec.
    pub fn rejection(&self, worker: &mut Worker, path: &Path) -> Result<Option<String>> {
        let mut rules = self.rules();
        // Without a generator every input comes from the spec, which need not read it again.
        if self.generator.is_none() {
            rules.specs.clear();
        }
        Ok(rules.check(worker, &nameless(path))?.map(|invalid| self.describe(&invalid)))
    }

    /// Returns why the input of a user's case is not valid. The text starts with the file's name.
    pub fn why_invalid(&self, worker: &mut Worker, case: &Case) -> Result<Option<String>> {
        let label = self.problem.project.label(&case.input);
        let cleaned = Case { input: stage(worker, &self.read(&case.input)?)?, ..case.clone() };
        let invalid = self.rules().check(worker, &cleaned).at(&label)?;
        Ok(invalid.map(|invalid| format!("{label}: {}", invalid.reason())))
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        read_input(self.problem, path)
    }

    /// The generator comes before the spec, unless the request fixes some of the spec's names.
    fn recipe<'a>(&'a self, request: InputRequest<'a>) -> Result<InputRecipe<'a>, InputError> {
        match (&self.generator, &self.spec) {
            (Some(generator), _) if request.pins.is_empty() => Ok(InputRecipe::Generator(generator, request)),
            (_, Some(spec)) => Ok(InputRecipe::Spec(spec, request)),
            (_, None) => Err(InputError::none_valid(no_spec(self.problem))),
        }
    }

    fn follow(&self, worker: &mut Worker, recipe: InputRecipe) -> Result<Vec<u8>, InputError> {
        let mut input = BoundedBuffer(Vec::new());
        recipe.write(worker, &mut input)?;
        Ok(if recipe.is_spec() { input.0 } else { cleaned(self.problem, input.0) })
    }

    fn rules(&self) -> InputRules<'_> {
        InputRules { specs: self.spec.iter().map(|spec| ("", spec)).collect(), validators: &self.validators }
    }

    fn describe(&self, invalid: &InvalidInput) -> String {
        match (invalid, &self.generator) {
            (InvalidInput::BySpec(violation), Some(generator)) => {
                format!("input.spec refuses what {} made: {violation}", generator.label)
            }
            _ => invalid.reason(),
        }
    }
}

/// Reads a case's input as programs see it.
pub(super) fn read_input(problem: &Problem, path: &Path) -> Result<Vec<u8>> {
    let bytes = read_bounded(path).map_err(|error| Error::system(&error).at(problem.project.label(path)))?;
    let input = cleaned(problem, bytes);
    Ok(if problem.settings.function.is_some() { without_names(input) } else { input })
}

fn cleaned(problem: &Problem, bytes: Vec<u8>) -> Vec<u8> {
    if problem.settings.comparison.raw { bytes } else { clean_bytes(&bytes) }
}

fn nameless(input: &Path) -> Case {
    Case::new("", input.to_owned(), None)
}

/// `rejection` says why one of the inputs was refused.
pub fn all_refused(count: u64, rejection: &str) -> Error {
    Error::new(format!("none of {count} generated inputs was valid"))
        .advice(format!("make input.spec stricter, or write a generator\n{rejection}"))
}

fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    let mut bytes = BoundedBuffer(Vec::new());
    io::copy(&mut file, &mut bytes)?;
    Ok(bytes.0)
}

fn check_size(size: u64) -> io::Result<()> {
    if size <= MAX_INPUT_BYTES {
        return Ok(());
    }
    let limit = MAX_INPUT_BYTES / MIB;
    Err(io::Error::other(format!("the input is past the limit of {limit} MiB; make it smaller")))
}

/// It refuses to grow past the largest input.
struct BoundedBuffer(Vec<u8>);

impl Write for BoundedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_size((self.0.len() + bytes.len()) as u64)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
