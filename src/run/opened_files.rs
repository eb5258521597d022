//! The files that a loose program uses in place of stdin and stdout, and where they lie in a run.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use process::{Confinement, Program, sandbox_support};
use walkdir::WalkDir;

use crate::build::Built;
use crate::formats::{FileRole, role_of_name};
use crate::support::paths;
use crate::support::text::{clip, printable};

/// The endings of the files in which programs look for their input, or leave their answer.
const DATA_ENDINGS: [&str; 9] = ["txt", "in", "inp", "input", "dat", "out", "output", "ans", "text"];
/// A file with one of these words in its name holds what a program says beside its answer.
const LOG_WORDS: [&str; 4] = ["err", "log", "debug", "time"];
/// A program that writes more files than this has no plain answer among them.
const MOST_ENTRIES: usize = 100;
const MOST_PROCESSES: u32 = 64;

#[derive(Clone, Debug, Default)]
pub struct OpenedFiles {
    /// The paths at which it looks for its input, as seen from its working folder.
    pub inputs: Vec<PathBuf>,
    /// A script that asks where it lies is run from a copy, so that it finds no file of the user's beside it.
    pub runs_from_copy: bool,
    /// The names of the files to which it sends stderr.
    pub error_files: Vec<String>,
}

/// The folder of one run, ready to be filled.
pub struct WorkingFolder {
    pub path: PathBuf,
    /// Each file's name from the top folder, and where to copy it from.
    pub files: Vec<(String, PathBuf)>,
    pub program: Program,
    top: PathBuf,
}

impl OpenedFiles {
    /// Plans a run under `top`, in which the program finds `input` at each of its paths.
    pub fn folder_with_input(
        &self,
        built: &Built,
        program: &Program,
        top: &Path,
        input: &Path,
    ) -> WorkingFolder {
        let depth = self.inputs.iter().map(|name| steps_up(name)).max().unwrap_or(0);
        let mut folder = self.working_folder(built, program, top, depth);
        for name in &self.inputs {
            folder.add(name, input);
        }
        folder
    }

    /// Plans a run with no input. The working folder lies `depth` levels under `top`, to leave room for `..`.
    pub fn working_folder(
        &self,
        built: &Built,
        program: &Program,
        top: &Path,
        depth: usize,
    ) -> WorkingFolder {
        let mut path = top.to_owned();
        path.extend(std::iter::repeat_n("work", depth));
        let mut folder =
            WorkingFolder { path, files: Vec::new(), program: read_only(program), top: top.to_owned() };
        // This copy also makes the working folder.
        let copy = folder.add(paths::file_name(&built.entry).as_ref(), &built.entry);
        if self.runs_from_copy {
            for (name, module) in built.source.files_beside() {
                folder.add(name.as_ref(), module);
            }
            for word in &mut folder.program.words {
                if *word == built.entry {
                    *word = copy.clone().into();
                }
            }
        }
        folder
    }

    /// Returns the file that holds the answer of a finished run, or `None` if the answer is on stdout.
    ///
    /// A program that got its input in a file may print debug text beside its answer file. One that reads stdin
    /// is judged by what it prints, as the site would do.
    pub fn answer_file(&self, folder: &WorkingFolder, has_printed: bool) -> Option<PathBuf> {
        if has_printed && self.inputs.is_empty() {
            return None;
        }
        let mut written = folder.written_files();
        written.retain(|file| may_be_answer(file) && !self.error_files.contains(&paths::file_name(file)));
        if has_printed || written.len() > 1 {
            written.retain(|file| role_of_name(file) == Some(FileRole::Expected));
        }
        if written.len() == 1 { written.pop() } else { None }
    }

    /// What a pass depended on, since the site may want stdin and stdout.
    pub fn remarks(&self, answer_file: Option<&Path>) -> Vec<String> {
        let mut remarks = Vec::new();
        match &self.inputs[..] {
            [] => {}
            [input] => remarks.push(format!("read {}", short_name(input))),
            _ => remarks.push("read its input from a file".to_owned()),
        }
        remarks.extend(answer_file.map(|file| format!("wrote {}", short_name(file))));
        remarks
    }
}

impl WorkingFolder {
    /// Makes the folder with its files. For a judged run, the launcher does that.
    pub fn fill(&self) -> io::Result<()> {
        for (name, content) in &self.files {
            let copy = self.top.join(name);
            fs::create_dir_all(paths::parent(&copy))?;
            fs::copy(content, copy)?;
        }
        Ok(())
    }

    /// Returns where the file will lie.
    fn add(&mut self, name: &Path, content: &Path) -> PathBuf {
        let place = paths::absolute(&self.path, name);
        let from_top = place.strip_prefix(&self.top).unwrap_or(name);
        self.files.push((from_top.to_string_lossy().into_owned(), content.to_owned()));
        place
    }

    /// Links are left out, since one could lead to the expected file.
    fn written_files(&self) -> Vec<PathBuf> {
        let mut written = Vec::new();
        for entry in WalkDir::new(&self.top).into_iter().flatten().take(self.files.len() + MOST_ENTRIES) {
            let is_given = self.files.iter().any(|(name, _)| self.top.join(name) == entry.path());
            if entry.file_type().is_file() && !is_given {
                written.push(entry.into_path());
            }
        }
        written
    }
}

/// Whether a file's name, or the end of one, is that of an input or an answer.
pub fn is_data_name(name: &str) -> bool {
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    match ending {
        Some(ending) if DATA_ENDINGS.contains(&ending.as_str()) => true,
        Some(ending) if ending.chars().all(char::is_alphabetic) => false,
        _ => role_of_name(name.as_ref()).is_some(),
    }
}

pub fn may_be_input(path: &Path) -> bool {
    is_data_name(&paths::file_name(path)) && role_of_name(path) != Some(FileRole::Expected)
}

fn may_be_answer(path: &Path) -> bool {
    let name = paths::file_name(path).to_lowercase();
    match role_of_name(path) {
        Some(role) => role == FileRole::Expected && is_data_name(&name),
        None => is_data_name(&name) && !LOG_WORDS.iter().any(|word| name.contains(word)),
    }
}

/// A path of Windows is one long name on other systems.
fn short_name(path: &Path) -> String {
    clip(&printable(paths::file_name(path).rsplit('\\').next().unwrap_or_default()), 60)
}

fn steps_up(path: &Path) -> usize {
    path.components().filter(|part| *part == Component::ParentDir).count()
}

/// Returns the program with no right to write outside its scratch folder, where the system can see to that.
fn read_only(program: &Program) -> Program {
    let mut program = program.clone();
    if program.confinement.is_none() && sandbox_support().is_ok() {
        program.confinement = Some(Confinement {
            readable: vec!["/".into()],
            listable: Vec::new(),
            writable: Vec::new(),
            processes: MOST_PROCESSES,
        });
    }
    program
}
