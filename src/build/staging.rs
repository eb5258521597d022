//! Reads a source, and prepares the files that the compiler gets with it or in its place.

use std::fs;

use super::request::{BuildRequest, Failure};
use crate::language::{self, Original, Source, Staged};
use crate::support::error::Error;
use crate::support::paths;
use crate::support::units::{MIB, show_size};

const LARGEST_SOURCE: u64 = 64 * MIB;

pub fn read_source(source: &Source) -> Result<Vec<u8>, Failure> {
    let metadata = fs::metadata(&source.path).map_err(|error| Error::unreadable(&source.label, &error))?;
    if metadata.len() > LARGEST_SOURCE {
        let limit = show_size(LARGEST_SOURCE);
        return Err(Failure::Compile(format!("the source is larger than {limit}; shorten it")));
    }
    Ok(fs::read(&source.path).map_err(|error| Error::unreadable(&source.label, &error))?)
}

pub fn stage(request: &BuildRequest, bytes: &[u8], text: &str) -> Result<Staged, Failure> {
    let Source { path, label, language, modules } = request.source;
    let submitted = request.function.and_then(|_| language::submitted_part(text));
    let original = Original {
        path,
        label,
        modules,
        units: &language.units,
        bytes: submitted.as_deref().map_or(bytes, str::as_bytes),
        text: submitted.as_deref().unwrap_or(text),
        built_in: language.built_in,
        confined: request.sandbox.is_some(),
    };
    let mut staged = match request.function {
        Some(function) => language.wrap(&original, function)?,
        None => language.stage_grader(&original),
    };
    if let Err(error) = (language.definition.stage)(&original, &mut staged) {
        return Err(Failure::Compile(error.to_string()));
    }
    if request.probe.is_some() {
        for &(name, text) in language.definition.explain.files {
            staged.files.push((name.into(), text.into()));
        }
    }
    if staged.entry.is_none() && original.is_utf16() {
        staged.copy_as(&paths::stem(path), &original);
    }
    Ok(staged)
}
