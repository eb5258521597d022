//! The tests that a package has for its own checker and validators.

use std::path::PathBuf;
use std::sync::Arc;

use roxmltree::Node;

use super::programs::validators;
use super::testset::validator_options;
use super::xml::{all, existing_file, numbered, text};
use crate::formats::package::PackageReader;
use crate::formats::package::staging::with_unix_line_ends;
use crate::model::{Case, SelfTest};
use crate::support::error::{Error, Result};
use crate::verdict::Verdict;

pub fn read(package: &mut PackageReader, root: Node) -> Result<()> {
    for testset in all(root, "assets/checker/testset") {
        for (test, number) in tests_of(testset)?.into_iter().zip(1..) {
            let verdict = match test.attribute("verdict").unwrap_or("") {
                "ok" => Verdict::Ac,
                "wrong-answer" | "presentation-error" => Verdict::Wa,
                "crashed" => Verdict::Je,
                other => {
                    return Err(Error::new(format!(
                        "test {number} of the checker has the unknown verdict `{other}`"
                    ))
                    .advice("fix it"));
                }
            };
            let input = file_of(package, testset, "input-path-pattern", number)?;
            let output = file_of(package, testset, "output-path-pattern", number)?;
            let answer = file_of(package, testset, "answer-path-pattern", number)?;
            let label = package.label(&output);
            let case = Case::new("", input, Some(answer));
            package.self_check.tests.push(SelfTest {
                label,
                case,
                is_valid: None,
                output: Some((output, verdict)),
            });
        }
    }
    for testset in validators(root).into_iter().flat_map(|validator| all(validator, "testset")) {
        for (test, number) in tests_of(testset)?.into_iter().zip(1..) {
            let is_valid = match test.attribute("verdict").unwrap_or("") {
                "valid" => true,
                "invalid" => false,
                other => {
                    return Err(Error::new(format!(
                        "test {number} of the validator has the unknown verdict `{other}`"
                    ))
                    .advice("fix it"));
                }
            };
            let input = file_of(package, testset, "input-path-pattern", number)?;
            let named = |key| test.attribute(key).filter(|name| !name.is_empty());
            let options = Some(Arc::new(validator_options(package, named("testset"), named("group"))));
            // These are typed into a web page, and a strict validator takes only its own system's line ends.
            let case = Case { options, ..Case::new("", with_unix_line_ends(package.project, &input)?, None) };
            let label = package.label(&input);
            package.self_check.tests.push(SelfTest { label, case, is_valid: Some(is_valid), output: None });
        }
    }
    Ok(())
}

fn tests_of<'a, 'input>(testset: Node<'a, 'input>) -> Result<Vec<Node<'a, 'input>>> {
    let tests = all(testset, "tests/test");
    match text(testset, "test-count") {
        Ok(count) if count.parse() != Ok(tests.len()) => Err(Error::new(format!(
            "a checker's or validator's <test-count> is {count}, but <tests> lists {}",
            tests.len()
        ))
        .advice("fix it")),
        _ => Ok(tests),
    }
}

fn file_of(package: &PackageReader, testset: Node, pattern: &str, number: usize) -> Result<PathBuf> {
    existing_file(package, &numbered(text(testset, pattern)?, number)?)
}
