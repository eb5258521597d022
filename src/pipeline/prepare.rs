//! What is done for a problem after its programs are built, and before its solutions are judged.

use std::borrow::Cow;

use super::make_cases::make_cases;
use super::round::{KnownResults, Round};
use super::self_check::self_check;
use super::time_limit::{derive, limit_setters};
use crate::inputs::note_on_invalid_cases;
use crate::model::{EventSink, Plan, Problem, Report, Task};
use crate::support::error::Error;

pub struct PreparedProblem<'a> {
    /// It is a copy if its time limit was derived.
    pub problem: Cow<'a, Problem>,
    /// Its position in the plan.
    pub position: usize,
    /// How many inputs its validators have accepted.
    pub valid_inputs: usize,
    /// The time that its limit was derived from.
    pub slowest_ms: Option<f64>,
    pub known: KnownResults,
    /// The run ended before its turn, so nothing is done for it.
    is_stopped: bool,
}

impl<'a> PreparedProblem<'a> {
    pub fn new(plan: &'a Plan, position: usize, is_stopped: bool) -> Self {
        Self {
            problem: Cow::Borrowed(&plan.problems[position]),
            position,
            valid_inputs: 0,
            slowest_ms: None,
            known: KnownResults::new(),
            is_stopped,
        }
    }

    /// Adds to `report` what is wrong with the problem itself.
    pub fn prepare(&mut self, round: &Round, report: &mut Report, observer: &mut EventSink) {
        if self.is_stopped {
            return;
        }
        let tasks: Vec<_> = round.plan.tasks.iter().filter(|task| task.problem == self.position).collect();
        self.check_package(round, report, observer);
        let due = round.plan.cases_due(self.position).into_iter().map(|case| &self.problem.cases[case]);
        report.notes.extend(note_on_invalid_cases(&self.problem, due));
        self.generate_cases(round, &tasks, observer);
        if !tasks.is_empty() {
            self.derive_time_limit(round, report, observer);
        }
    }

    /// If no time limit could be derived, only the solutions that were to set it have a result to show.
    pub fn can_run(&self, task: &Task) -> bool {
        let has_limit = self.problem.package.timing.derivation.is_none() || self.slowest_ms.is_some();
        !self.is_stopped && (has_limit || limit_setters(&self.problem).contains(&task.solution))
    }

    fn check_package(&mut self, round: &Round, report: &mut Report, observer: &mut EventSink) {
        let Some(check) = &self.problem.package.self_check else { return };
        let checked = self_check(round, &self.problem, &check.tests, observer);
        self.valid_inputs += checked.valid_inputs;
        report.errors.extend(checked.errors);
        for note in check.notes.iter().chain(&checked.notes) {
            if !report.notes.contains(note) {
                report.notes.push(note.clone());
            }
        }
    }

    /// A case that cannot be made gets the same JE for every solution.
    fn generate_cases(&mut self, round: &Round, tasks: &[&Task], observer: &mut EventSink) {
        let problem = &*self.problem;
        let cases = round.plan.cases_due(self.position);
        let solutions: Vec<_> =
            tasks.iter().filter(|task| !task.cases.is_empty()).map(|task| task.solution).collect();
        let made = make_cases(problem, cases, &solutions, round.builds, round.pool, observer);
        if !problem.helpers.validators.is_empty() {
            self.valid_inputs += made.count;
        }
        self.known.extend(made.passes);
        for (case, fault) in made.faults {
            for &solution in &solutions {
                self.known.insert((solution, case), fault.clone());
            }
        }
    }

    fn derive_time_limit(&mut self, round: &Round, report: &mut Report, observer: &mut EventSink) {
        let Some(derivation) = &self.problem.package.timing.derivation else { return };
        let derived = derive(round, self.position, derivation, observer);
        self.problem.to_mut().settings.time_limit = derived.limit;
        self.slowest_ms = derived.slowest_ms;
        self.known.extend(derived.known);
        if self.slowest_ms.is_none() && !round.pool.cancel.is_set() {
            let cause = "no time limit is given, and no accepted submission ran to derive one from";
            report.errors.push(Error::new(cause).at(&self.problem.name).advice("give a time limit with -t"));
        }
    }
}
