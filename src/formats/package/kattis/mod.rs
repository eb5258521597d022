//! Kattis/ICPC packages, legacy and 2025-09.

mod cases;
mod expectations;
mod flags;
mod groups;
mod layout;
mod metadata;
mod self_tests;
mod siblings;
mod submissions;
mod tree;
mod yaml;

use std::path::Path;

use super::PackageReader;
use super::programs::{ProgramOptions, programs_in};
use crate::model::{Role, Source};
use crate::support::error::{Error, Result};
use metadata::Metadata;

pub fn load(package: &mut PackageReader) -> Result<()> {
    let metadata = metadata::read(package)?;
    layout::check(package)?;
    input_validators(package, &metadata)?;
    output_validators(package, &metadata)?;
    let custom_grading = cases::read(package, &metadata)?;
    let folder = package.place.folder.clone();
    if custom_grading {
        package.problem.scoring = None;
        package.skip(
            &folder.join("graders"),
            Role::Judge,
            "a custom grader, which the judge cannot run; no scores are given",
        );
    }
    if folder.join("static_validator").is_dir() {
        package.skip(
            &folder.join("static_validator"),
            Role::Judge,
            "a static validator, which the judge cannot run",
        );
    }
    if !programs_in(package, "answer_validators")?.is_empty() {
        package.note(&folder.join("answer_validators"), "not part of the format, so not run");
    }
    submissions::read(package, &metadata, custom_grading)
}

fn input_validators(package: &mut PackageReader, metadata: &Metadata) -> Result<()> {
    let found = [programs_in(package, "input_validators")?, programs_in(package, "input_format_validators")?]
        .concat();
    if found.is_empty() {
        package.note(&package.place.folder, "no input validator, so the inputs are not checked");
    }
    for path in found {
        package.add_validator(&path, validator(package, metadata, &path));
    }
    Ok(())
}

fn output_validators(package: &mut PackageReader, metadata: &Metadata) -> Result<()> {
    let single = package.place.folder.join("output_validator");
    let several = programs_in(package, "output_validators")?;
    let mut found = match &package.entries(&single)?[..] {
        [] => several,
        [nested] if nested.is_dir() => {
            package.note(nested, "taken as the output validator, which belongs one folder up");
            vec![nested.clone()]
        }
        _ => vec![single.clone()],
    };
    if let Some(unused) = found.first()
        && metadata.custom == Some(false)
    {
        package.note(unused, "not used, since problem.yaml does not say `validation: custom`");
        found.clear();
    }
    let takes_only_one = metadata.interactive || package.problem.package.rules.passes > Some(1);
    let needs_one = takes_only_one || metadata.custom == Some(true);
    if found.is_empty() && needs_one {
        let folder = if metadata.legacy { "output_validators" } else { "output_validator" };
        let cause = "problem.yaml asks for an output validator, but there is none";
        return Err(Error::new(cause).at(package.label(&single.with_file_name(folder))).advice("add it"));
    }
    if found.len() > 1 && takes_only_one {
        let cause = "this kind of problem takes one output validator";
        return Err(Error::new(cause).at(package.label(&found[1])).advice("remove the others"));
    }
    for path in found {
        let program = validator(package, metadata, &path);
        let program = package.judge_program(&path, program);
        if metadata.interactive {
            package.problem.helpers.interactor = program;
        } else {
            package.problem.helpers.checkers.extend(program);
        }
    }
    Ok(())
}

fn validator(package: &PackageReader, metadata: &Metadata, path: &Path) -> Result<Source> {
    let language = metadata.old_language_of(path);
    let constants = Some(&metadata.constants);
    package.program(path, ProgramOptions { language, constants, ..ProgramOptions::default() })
}
