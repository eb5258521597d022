//! Checks a contest package itself: its inputs against its validators, and those against its self-tests.

use std::sync::Mutex;

use super::round::Round;
use crate::build::Failure;
use crate::inputs::{CaseFault, InputRules, ask_validator};
use crate::model::{Case, Event, EventSink, Origin, Problem, Role, SelfTest};
use crate::run::{BuiltSolution, Helper, Worker, shown};
use crate::support::error::{Error, Result};
use crate::support::locks::lock;
use crate::support::text::count;

/// Of one package's faulty inputs, this many are named.
const NAMED_FAULTS: usize = 5;

#[derive(Default)]
pub struct SelfCheckResult {
    /// How many cases every validator that runs here has accepted.
    pub valid_inputs: usize,
    pub errors: Vec<Error>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
enum PackageCheck<'a> {
    Input(&'a Case),
    SelfTest(&'a SelfTest),
}

/// The programs that a package is checked with.
struct Jury<'a> {
    validators: Vec<Helper>,
    /// None of the package's input validators is skipped.
    has_all_validators: bool,
    /// It is `None` if a checker does not build, which is reported with every submission.
    checkers: Option<BuiltSolution<'a>>,
}

/// A shard does its share of the checks.
pub fn self_check(
    round: &Round,
    problem: &Problem,
    self_tests: &[SelfTest],
    observer: &mut EventSink,
) -> SelfCheckResult {
    let mut result = SelfCheckResult::default();
    let jury = match Jury::of(round, problem) {
        Ok(jury) => jury,
        Err(Failure::Cancelled) => return result,
        Err(Failure::Compile(message) | Failure::Judge(message)) => {
            result.errors.push(Error::new(message));
            return result;
        }
    };
    let checks = checks_due(round, problem, &jury, self_tests);
    observer(Event::Judging { cases: checks.len() });
    let observer = Mutex::new(observer);
    let outcomes = round.pool.map(checks.len(), |worker, position| {
        let outcome = match checks[position] {
            PackageCheck::Input(case) => {
                let place = format!("{}: {}", problem.name, shown(problem, &case.input));
                jury.require_valid(worker, case).map_err(|error| error.at(place))
            }
            PackageCheck::SelfTest(test) => {
                jury.run_test(worker, test).map_err(|error| error.at(&test.label))
            }
        };
        lock(&observer)(Event::Judged { unexpected: outcome.is_err() });
        // A check that was interrupted says nothing.
        if outcome.is_err() && round.pool.cancel.is_set() { None } else { Some(outcome) }
    });

    for (check, outcome) in checks.iter().zip(outcomes) {
        match (check, outcome) {
            (PackageCheck::Input(_), Some(Ok(()))) => result.valid_inputs += 1,
            (_, Some(Err(error))) => result.errors.push(error),
            _ => {}
        }
    }
    if result.errors.len() > NAMED_FAULTS {
        let more = count(result.errors.len() - NAMED_FAULTS, "more faulty input");
        result.errors.truncate(NAMED_FAULTS);
        result.errors.push(Error::new(format!("and {more}")).at(&problem.name));
    }
    if !jury.has_all_validators && self_tests.iter().any(|test| test.is_valid == Some(false)) {
        let name = &problem.name;
        result
            .notes
            .push(format!("{name}: its invalid inputs are not checked, since an input validator is skipped"));
    }
    result
}

fn checks_due<'a>(
    round: &Round,
    problem: &'a Problem,
    jury: &Jury,
    self_tests: &'a [SelfTest],
) -> Vec<PackageCheck<'a>> {
    let mut checks = Vec::new();
    if !jury.validators.is_empty() {
        // Generated inputs are validated as they are made.
        checks.extend(problem.cases.iter().filter(|case| case.generated.is_none()).map(PackageCheck::Input));
    }
    checks.extend(self_tests.iter().map(PackageCheck::SelfTest));
    let Some(shard) = &round.plan.shard else { return checks };
    (0..checks.len()).filter(|&position| shard.takes(position)).map(|position| checks[position]).collect()
}

impl<'a> Jury<'a> {
    fn of(round: &Round, problem: &'a Problem) -> Result<Self, Failure> {
        let no_solution = Origin::Command { label: String::new(), words: Vec::new() };
        Ok(Self {
            validators: round.builds.helpers(problem, &problem.helpers.validators)?,
            has_all_validators: problem.package.skipped.iter().all(|it| it.role != Role::InputValidator),
            checkers: round.builds.to_judge(problem, &no_solution).ok(),
        })
    }

    fn require_valid(&self, worker: &mut Worker, case: &Case) -> Result<()> {
        match InputRules::of_validators(&self.validators).check(worker, case).map_err(first_line)? {
            Some(invalid) => Err(invalid.to_error()),
            None => Ok(()),
        }
    }

    /// One refusal is enough, even if another validator crashes on the input. A crash is no refusal.
    fn require_invalid(&self, worker: &mut Worker, case: &Case) -> Result<()> {
        let mut first_fault = None;
        for (position, validator) in self.validators.iter().enumerate() {
            match ask_validator(worker, validator, position, case) {
                Ok(Some(_)) => return Ok(()),
                Ok(None) => {}
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        match first_fault {
            Some(fault) => Err(first_line(fault)),
            None if self.has_all_validators => {
                Err(Error::new("no input validator rejects it").advice("fix one of them"))
            }
            None => Ok(()),
        }
    }

    fn run_test(&self, worker: &mut Worker, test: &SelfTest) -> Result<()> {
        match test.is_valid {
            Some(false) => return self.require_invalid(worker, &test.case),
            Some(true) => self.require_valid(worker, &test.case)?,
            None => {}
        }
        let (Some((output, wanted)), Some(checkers)) = (&test.output, &self.checkers) else { return Ok(()) };
        let judged = worker.judge_output(checkers, &test.case, output);
        if judged.verdict == *wanted {
            return Ok(());
        }
        let mut cause = format!("the output must get {wanted}, but gets {}", judged.verdict);
        if let Some(message) = judged.message {
            cause += &format!(" ({message})");
        }
        Err(Error::new(cause).advice("fix this output, or the program that checks it"))
    }
}

/// A broken validator may fail on every input, so its stderr is left out.
fn first_line(fault: CaseFault) -> Error {
    Error::new(fault.message.unwrap_or_default())
}
