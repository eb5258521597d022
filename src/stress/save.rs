//! Keeps a failing input as a case: never over an existing file, and never twice.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::inputs::InputMaker;
use crate::support::error::{Error, Result};
use crate::support::files::write_new;
use crate::support::paths;

pub struct Saved {
    pub input: PathBuf,
    /// `None` for an input without a trusted answer, which lies where `judge run` does not look.
    pub case: Option<String>,
    /// Otherwise the same input was there already.
    pub is_new: bool,
}

/// The input becomes a case only if it has an `answer`.
pub fn save(inputs: &InputMaker, input: &[u8], answer: Option<&[u8]>) -> Result<Saved> {
    let problem = inputs.problem;
    if let Some(case) = problem.cases.iter().find(|case| holds(inputs, &case.input, input)) {
        return Ok(Saved { input: case.input.clone(), case: Some(case.name.clone()), is_new: false });
    }
    let earlier = problem.loose.as_ref().and_then(|loose| loose.earlier_attempt.as_ref());
    let folder = match answer {
        Some(_) => earlier.map_or(&problem.cases_folder, |it| &it.cases_folder).join("stress"),
        None => problem.cases_folder.join("_stress"),
    };
    let present: Vec<_> =
        fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let mut taken: HashSet<String> = present.iter().map(|path| paths::stem(path)).collect();
    if answer.is_some() {
        let names = problem.cases.iter().filter_map(|case| case.name.strip_prefix("stress/"));
        taken.extend(names.map(str::to_owned));
    } else if let Some(path) = present.iter().find(|path| holds(inputs, path, input)) {
        return Ok(Saved { input: path.clone(), case: None, is_new: false });
    }
    let mut number = 0;
    loop {
        number += 1;
        if taken.contains(&number.to_string()) {
            continue;
        }
        let path = folder.join(format!("{number}.in"));
        match write_pair(&path, input, answer) {
            Ok(()) => {
                let case = answer.is_some().then(|| format!("stress/{number}"));
                return Ok(Saved { input: path, case, is_new: true });
            }
            // Another judge took the number in the meantime.
            Err(error) if error.kind() == ErrorKind::AlreadyExists && folder.is_dir() => {}
            Err(error) => return Err(Error::file(problem.project.label(&path), "saved", &error)),
        }
    }
}

/// Whether the file, once cleaned, is `input`.
fn holds(inputs: &InputMaker, path: &Path, input: &[u8]) -> bool {
    // Cleaning shortens a file to a quarter at the most, which happens for UTF-16 with CRLF.
    let longest = 4 * input.len() as u64 + 4;
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= longest)
        && inputs.read(path).is_ok_and(|found| found == input)
}

fn write_pair(path: &Path, input: &[u8], answer: Option<&[u8]>) -> std::io::Result<()> {
    write_new(path, input)?;
    let written = answer.map_or(Ok(()), |answer| write_new(&path.with_extension("out"), answer));
    written.inspect_err(|_| drop(fs::remove_file(path)))
}
