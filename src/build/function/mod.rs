//! Wraps a function-style solution in a driver, which makes it an ordinary program: one JSON
//! argument a line on stdin, the JSON result on stdout, and all that the solution prints on stderr.

mod cpp;
mod java;
mod rust;
mod script;
pub mod tokens;

use std::path::Path;

use anyhow::{Result, anyhow, bail};

/// A driver's exit code when the fault is not in the solution's logic.
pub const DRIVER_FAULT_EXIT: i32 = 86;
/// Opens the last line of stderr, which then names the fault.
pub const DRIVER_FAULT_PREFIX: &str = "judge driver: ";

/// The files to write into an empty build folder.
pub struct Wrapped {
    /// File name and text.
    pub files: Vec<(String, String)>,
    /// The name of the file to compile or run.
    pub entry: String,
}

/// `source` is the absolute path of the solution, and `text` its content without a BOM.
pub fn wrap(language: &str, function: &str, source: &Path, text: &str) -> Result<Wrapped> {
    if function.is_empty()
        || function.starts_with(char::is_numeric)
        || !function.chars().all(tokens::is_word_character)
    {
        bail!("function = {function:?} is not a function's name; give the bare name, such as \"solution\"");
    }
    let path = source
        .to_str()
        .ok_or_else(|| anyhow!("the path {} is not valid Unicode; rename the file", source.display()))?;
    // Compilers cannot include a UTF-16 file where it lies.
    let needs_copy =
        || std::fs::read(source).is_ok_and(|bytes| matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]));
    match language {
        "rust" => Ok(rust::wrap(function, path, text, needs_copy())),
        "cpp" => cpp::wrap(function, path, text, needs_copy()),
        "java" => Ok(java::wrap(function, source, text)),
        "python" | "pypy" => Ok(script::python(function, path, text)),
        "javascript" => Ok(script::javascript(function, path, text)),
        _ => Err(anyhow!(
            "function-style problems cannot be solved in {language}; \
             use rust, cpp, python, pypy, java or javascript"
        )),
    }
}
