//! Takes the loose sources and cases that cannot be judged out of a plan, and says why.

use super::{Plan, Problem, Task};
use crate::support::paths;
use crate::support::text::{count, quoted};

impl Plan {
    /// Returns a message for each thing that it took out. The sources without cases share one message, which names
    /// them only if `names_all`.
    pub fn set_aside_loose(&mut self, names_all: bool) -> Vec<String> {
        let mut messages = Vec::new();
        let mut without_cases = Vec::new();
        for problem in &self.problems {
            let Some(loose) = &problem.loose else { continue };
            if let Some(obstacle) = loose.obstacle {
                messages.push(format!("{}: not judged, since {obstacle}", problem.name));
            } else if problem.cases.is_empty() {
                without_cases.push(problem.name.as_str());
            }
        }
        messages.extend(describe_missing_cases(&without_cases, names_all));
        for task in &mut self.tasks {
            messages.extend(set_aside_unanswered(&self.problems[task.problem], task));
        }
        messages.dedup();
        self.tasks.retain(|task| !is_set_aside(&self.problems[task.problem]));
        for (index, task) in self.tasks.iter_mut().enumerate() {
            task.index = index;
        }
        messages
    }
}

fn is_set_aside(problem: &Problem) -> bool {
    problem.loose.as_ref().is_some_and(|loose| loose.obstacle.is_some() || problem.cases.is_empty())
}

fn describe_missing_cases(sources: &[&str], names_all: bool) -> Option<String> {
    match sources {
        [] => None,
        [name] => {
            let stem = paths::stem(name.as_ref());
            let word = quoted(name);
            Some(format!(
                "{name}: no cases; save a pair beside it, such as {stem}.in and {stem}.ans, paste one into \
                 `judge add {word}`, or copy the problem's page and paste it into `judge add {word} --page -`"
            ))
        }
        _ => {
            let how_many = count(sources.len(), "source");
            let names =
                if names_all { format!(": {}", sources.join(", ")) } else { "; -v names them".into() };
            Some(format!(
                "{how_many} have no cases (`judge add SOURCE --page FILE` takes some from a saved page), \
                 so they are not judged{names}"
            ))
        }
    }
}

/// People keep an input just to see its output. Such a case is named, and the others are judged.
/// If the task has no other case, it stays, so that its output is shown.
fn set_aside_unanswered(problem: &Problem, task: &mut Task) -> Option<String> {
    let loose = problem.loose.as_ref().filter(|_| problem.settings.expected_files)?;
    let mut answered = Vec::new();
    let mut unanswered = Vec::new();
    for &position in &task.cases {
        let case = &problem.cases[position];
        match problem.file_holding(case) {
            Some(file) if case.expected.is_none() => unanswered.push(format!("{} in {file}", case.name)),
            _ if loose.scratch_inputs.contains(&case.input) => unanswered.push(paths::file_name(&case.input)),
            _ => answered.push(position),
        }
    }
    if unanswered.is_empty() || answered.is_empty() {
        return None;
    }
    task.cases = answered;
    let inputs = unanswered.join(", ");
    Some(format!("{}: not judged on {inputs}, since there is no expected output; add one", problem.name))
}
