//! The files of `data/` that test the package's own validators.

use super::layout::unread;
use super::metadata::Metadata;
use crate::formats::package::PackageReader;
use crate::model::{Case, Role, ScorePolicy, SelfTest, set_score_policy};
use crate::support::error::{Error, Result};
use crate::support::names::is_within;
use crate::verdict::Verdict;

const FOLDERS: [&str; 5] = ["sample", "secret", "invalid_input", "invalid_output", "valid_output"];
/// What BAPCtools keeps in `data/` for itself.
const TOOLS_FOLDERS: [&str; 5] = ["bad", "fuzz", "invalid_answer", "invalid_answers", "testing_tool_test"];

/// Takes the cases outside `sample` and `secret`.
pub fn add_other_cases(
    package: &mut PackageReader,
    metadata: &Metadata,
    cases: Vec<Case>,
    has_secret: bool,
) -> Result<()> {
    let data = package.problem.cases_folder.clone();
    for mut case in cases {
        let top = case.name.split_once('/').map_or("", |(top, _)| top);
        let verdict = match top.trim_end_matches('s') {
            "invalid_input" => None,
            "invalid_output" => Some(Verdict::Wa),
            "valid_output" => Some(Verdict::Ac),
            // Passing on the samples alone would hide that the real cases never ran.
            _ if !has_secret && case.expected.is_some() => {
                let cause = "is outside sample and secret, and there are no secret cases";
                let advice = "move it into data/secret";
                return Err(Error::new(cause).at(package.label(&case.input)).advice(advice));
            }
            _ => {
                let note = "holds inputs outside sample and secret, which are not judged";
                let folder = data.join(top);
                if case.expected.is_none() || top.starts_with('_') || TOOLS_FOLDERS.contains(&top) {
                    unread(package, &folder, &FOLDERS, note)?;
                } else {
                    unread(package, &folder, &FOLDERS, "")?;
                    let reason = "cases outside sample and secret; move them, or start its name with `_`";
                    package.skip(&folder, Role::Judge, reason);
                }
                continue;
            }
        };
        let label = package.label(&case.input);
        let mut output = verdict.map(|verdict| (case.input.with_extension("out"), verdict));
        if output.as_ref().is_some_and(|(file, _)| !file.is_file() || case.expected.is_none()) {
            return Err(Error::new("needs both an .ans and an .out file").at(label).advice("add them"));
        } else if output.is_some() && !judges_files(package) {
            package.note(
                    &data.join(top),
                    "its outputs are not checked, since an interactive or multi-pass problem cannot be judged from a file",
                );
            output = None;
        }
        if metadata.scoring {
            set_score_policy([&mut case].into_iter(), ScorePolicy::Ignored);
        }
        package.self_check.tests.push(SelfTest { label, case, is_valid: Some(verdict.is_some()), output });
    }
    Ok(())
}

pub fn add_shown_answers(package: &mut PackageReader, cases: &[Case]) {
    if judges_files(package) {
        let tests: Vec<_> = cases.iter().filter_map(|case| shown_answer(package, case)).collect();
        package.self_check.tests.extend(tests);
    }
}

/// Whether an output can be judged without running a program.
fn judges_files(package: &PackageReader) -> bool {
    package.problem.helpers.interactor.is_none() && package.problem.package.rules.passes == Some(1)
}

/// What solvers are shown as the answer must be accepted: any case's `.out`, or else a sample's `.ans`.
fn shown_answer(package: &PackageReader, case: &Case) -> Option<SelfTest> {
    let [out, other] = ["out", "ans.statement"].map(|extension| case.input.with_extension(extension));
    let output = if out.is_file() {
        out
    } else if !is_within(&case.name, "sample")
        || other.is_file()
        || package.problem.helpers.checkers.is_empty()
    {
        return None;
    } else {
        case.expected.clone()?
    };
    Some(SelfTest {
        label: package.label(&output),
        case: case.clone(),
        is_valid: None,
        output: Some((output, Verdict::Ac)),
    })
}
