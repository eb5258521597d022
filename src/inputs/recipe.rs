//! The ways to make one input.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use spec::{InputRequest, Random, Size, Spec};

use super::fault::{CaseFault, InputError};
use crate::model::CaseResult;
use crate::run::{Helper, Worker};
use crate::support::error::Error;

#[derive(Clone, Copy)]
pub enum InputRecipe<'a> {
    Spec(&'a Spec, InputRequest<'a>),
    /// A problem's `generator.*`, which gets SEED and SIZE as its arguments.
    Generator(&'a Helper, InputRequest<'a>),
    /// A program with the arguments that a generated case gives it.
    Program(&'a Helper, &'a [String]),
    File {
        path: &'a Path,
        label: &'a str,
    },
}

impl InputRecipe<'_> {
    /// Returns the recipe to try after so many refused inputs, or `None` if it has no seed to change.
    ///
    /// Users keep seeds and hashes, so these seeds must never change.
    pub fn after_refusals(mut self, refusals: u64) -> Option<Self> {
        match &mut self {
            Self::Spec(_, request) | Self::Generator(_, request) => {
                request.seed = Random::stream(request.seed, refusals).bits();
                Some(self)
            }
            Self::Program(..) | Self::File { .. } => None,
        }
    }

    pub fn is_spec(&self) -> bool {
        matches!(self, Self::Spec(..))
    }

    /// The input is neither cleaned nor checked yet.
    pub fn write(self, worker: &mut Worker, out: &mut dyn Write) -> Result<(), InputError> {
        match self {
            Self::Spec(spec, request) => {
                let text =
                    spec.generate_text(request).map_err(|why| InputError::none_valid(Error::new(why)))?;
                out.write_all(text.as_bytes()).map_err(|error| Error::unwritable("the input", &error))?;
            }
            Self::Generator(generator, request) => run_with_seed(worker, generator, request, out)?,
            Self::Program(program, args) => run(worker, program, args, None, out)?,
            Self::File { path, label } => {
                let mut file = File::open(path).map_err(|error| Error::unreadable(label, &error))?;
                io::copy(&mut file, out).map_err(|error| Error::file(label, "copied", &error))?;
            }
        }
        Ok(())
    }
}

fn run_with_seed(
    worker: &mut Worker,
    generator: &Helper,
    request: InputRequest,
    out: &mut dyn Write,
) -> Result<(), CaseFault> {
    let seed = request.seed % (1 << 31);
    let size = match request.size {
        Size::Scale(scale) => scale,
        Size::Largest | Size::Hard(_) => 100,
    };
    run(worker, generator, &[seed.to_string(), size.to_string()], Some(seed), out).map_err(|mut fault| {
        if let Some(message) = &mut fault.message {
            *message = format!("with SEED {seed} and SIZE {size}, {message}");
        }
        fault
    })
}

/// `seed` goes to its stdin, where some generators read it.
fn run(
    worker: &mut Worker,
    program: &Helper,
    args: &[String],
    seed: Option<u64>,
    out: &mut dyn Write,
) -> Result<(), CaseFault> {
    let args: Vec<_> = args.iter().map(OsString::from).collect();
    match worker.launcher().and_then(|launcher| program.generate(launcher, &args, seed, out)) {
        Ok(Ok(())) => Ok(()),
        Ok(Err(failure)) => Err(Box::new(CaseResult::from(failure))),
        Err(error) => Err(Error::system(&error).at(&program.label).into()),
    }
}
