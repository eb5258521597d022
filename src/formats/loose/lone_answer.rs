//! Pairs a folder's one answer with an input whose name does not fit it.

use std::path::PathBuf;

use super::folder::{SourceFolder, downloaded_name};
use crate::formats::schemes::{FileRole, role_of_name};
use crate::model::Case;

/// SW Expert Academy's downloads may be `GNS_test_input.txt` and `output.txt`, or `input (2).txt` and `output (1).txt`.
/// If a folder's one answer fits no input by its name, it goes to the one input that a source opens, or that a
/// browser has numbered. Returns whether that was so.
pub fn pair_lone_answer(folder: &SourceFolder, files: &[PathBuf], cases: &mut [Case]) -> bool {
    let answers: Vec<_> = files.iter().filter(|file| role_of_name(file) != Some(FileRole::Input)).collect();
    let [answer] = answers[..] else { return false };
    let is_only_fault = cases.len() + 1 == files.len() && cases.iter().all(|case| case.expected.is_none());
    let name = downloaded_name(answer);
    if !is_only_fault || !["output", "sample_output"].contains(&name.as_str()) {
        return false;
    }
    let mut fitting = Vec::new();
    for case in cases {
        let is_same_download = downloaded_name(&case.input) == name.replace("output", "input");
        if is_same_download || folder.sources_naming(&case.input).next().is_some() {
            fitting.push(case);
        }
    }
    let [case] = &mut fitting[..] else { return false };
    case.expected = Some(answer.clone());
    true
}
