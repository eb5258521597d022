//! From a folder or a zip of submissions to their programs.

use std::path::{Path, PathBuf};

use super::entries::{Student, by_student, is_from_moodle};
use super::files::HandedIn;
use super::main_file::{self, StudentProgram};
use super::problem_names::{Course, NamedAfter, ProblemNames};
use crate::formats::package::programs::{ProgramOptions, submission};
use crate::formats::package::staging::{LARGEST_PACKAGE, unpacked};
use crate::formats::{Selection, walk};
use crate::model::{NOT_HANDED_IN, Origin, Problem, Solution, StandIn};
use crate::support::error::{At, Error, Result};
use crate::support::paths;

/// One class, as it is read for one problem.
struct Class<'a> {
    problem: &'a Problem,
    names: ProblemNames,
    course: Course<'a>,
    /// Holds the submissions. For a zip, this is the unpacked copy.
    folder: PathBuf,
    shown: &'a Path,
}

/// Returns a solution for each student of the class that the `--solution` at position `given` names.
pub fn load(problem: &Problem, course: Course, selection: &Selection, given: usize) -> Result<Vec<Solution>> {
    let project = &problem.project;
    let shown = &selection.solutions[given];
    let place = format!("--solution {}", project.label(shown));
    let folder = if shown.is_dir() {
        shown.clone()
    } else {
        unpacked(project, shown, LARGEST_PACKAGE, || process::interruption().is_some()).at(&place)?
    };
    let class = Class { problem, names: ProblemNames::new(problem, course), course, folder, shown };
    let mut solutions = Vec::new();
    for student in class.students(selection).at(&place)? {
        if selection.submissions.is_empty() || selection.submissions.contains(&student.name) {
            solutions.push(class.solution_of(&student, given));
        }
    }
    Ok(solutions)
}

impl Class<'_> {
    fn students(&self, selection: &Selection) -> Result<Vec<Student>> {
        let mut students = self.students_in(&self.folder, selection)?;
        // The zip may have been made of the folder, and not of what it holds.
        if let [Student { entries, .. }] = &students[..]
            && let [only] = &entries[..]
            && self.folder != self.shown
            && only.path.is_dir()
            && !is_from_moodle(&only.path)
        {
            students = self.students_in(&only.path, selection)?;
        }
        if students.is_empty() {
            return Err(Error::new("has no submission in it").advice("check the path"));
        }
        Ok(students)
    }

    fn students_in(&self, folder: &Path, selection: &Selection) -> Result<Vec<Student>> {
        let mut entries = walk::list(folder).map_err(|error| Error::cannot_be("read", &error))?;
        entries.retain(|entry| !selection.reports.contains(entry) && *entry != self.problem.cases_folder);
        Ok(by_student(entries, &self.names))
    }

    /// Where users see a file of `folder`, which may lead through a zip.
    fn show(&self, path: &Path) -> PathBuf {
        paths::absolute(self.shown, path.strip_prefix(&self.folder).unwrap_or(path))
    }

    fn solution_of(&self, student: &Student, given: usize) -> Solution {
        let mut stand_in = StandIn { given, submission: Some(student.name.clone()), ..StandIn::default() };
        let project = &self.problem.project;
        let origin = match self.program(student, &mut stand_in) {
            Ok(Some(origin)) => origin,
            Ok(None) => {
                stand_in.not_handed_in = true;
                // It has no file, so it gets the place where one would be.
                let place = self.shown.join(&student.name).join(paths::file_name(self.problem.name.as_ref()));
                Origin::Unusable { label: project.label(&place), reason: NOT_HANDED_IN.to_owned() }
            }
            Err(reason) => {
                let mut entries = student.entries.iter();
                let entry = entries.find(|entry| self.is_for_this_problem(&entry.name));
                let place = self.show(&entry.unwrap_or(&student.entries[0]).path);
                Origin::Unusable { label: project.label(&place), reason: reason.to_string() }
            }
        };
        Solution { stand_in: Some(stand_in), ..Solution::new(origin) }
    }

    fn is_for_this_problem(&self, name: &str) -> bool {
        self.names.of_path(name) != NamedAfter::AnotherProblem
    }

    /// Returns `None` if the student handed in nothing for this problem. Tells `stand_in` how the file was chosen.
    fn program(&self, student: &Student, stand_in: &mut StandIn) -> Result<Option<Origin>> {
        let problem = self.problem;
        let mut handed_in = HandedIn::default();
        for entry in &student.entries {
            handed_in.add(&problem.project, &entry.name, &entry.path, &self.show(&entry.path))?;
        }
        handed_in.unpack_if_needed(&problem.project, &self.names)?;
        let Some(StudentProgram { main, language, files, rivals }) =
            main_file::choose(problem, &self.names, &handed_in)?
        else {
            stand_in.review = not_judged(&self.unknown_files(&handed_in));
            return Ok(None);
        };
        stand_in.upload = self.newest_uploads(student);
        stand_in.review = not_judged(&rivals);
        if self.course.chosen > 1 && self.names.of_path(&main) == NamedAfter::Nothing {
            stand_in.doubt_of_problem =
                Some(format!("{main} is named after no problem, so it may be meant for another"));
        } else if self.names.names_several(&main) {
            stand_in.doubt_of_problem = Some(format!("{main} is named after another problem too"));
        }
        let label = problem.project.label(&handed_in.0[&main].shown);
        let options = ProgramOptions {
            language: Some(&language),
            entry: Some(&main),
            apart: true,
            ..ProgramOptions::default()
        };
        submission(problem, files, label, options).map(Some)
    }

    /// The files that are no code, and are named after no problem. One may be a program in a language that we lack.
    fn unknown_files(&self, handed_in: &HandedIn) -> Vec<String> {
        let languages = &self.problem.project.config.languages;
        let mut names: Vec<_> = handed_in.0.keys().cloned().collect();
        names.retain(|name| self.is_for_this_problem(name) && !languages.is_code(name.as_ref()));
        names
    }

    /// Names the student's files for this problem that were handed in more than once.
    fn newest_uploads(&self, student: &Student) -> Option<String> {
        let mut parts = Vec::new();
        for entry in &student.entries {
            if entry.replaces > 0 && self.is_for_this_problem(&entry.name) {
                parts.push(format!("the newest of {} uploads of {}", entry.replaces + 1, entry.name));
            }
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

fn not_judged(names: &[String]) -> Option<String> {
    let listed = main_file::listed(names.iter().map(String::as_str));
    (!names.is_empty()).then(|| format!("also handed in, but not judged: {listed}"))
}
