//! The scheduler and the rules of a run, on made-up facts: no process is started and no clock is read.

use std::time::Duration;

use process::{Captured, End, Execution, Limits, Stop};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::case_run::RunOutcome;
use super::fault::{fault_besides_lateness, fault_of};
use super::queue::{Lane, Queue, Sharing, Slot};
use super::scheduler::Scheduler;
use super::second_run::Exclusive;
use crate::model::{CaseResult, Cause, Event, Expectation, SolutionResult, Stopping};
use crate::support::units::{KIB, MIB};
use crate::verdict::Verdict::{self, Ac, Ce, Mle, Ole, Re, Skip, Tle, Wa};

fn blank(index: usize, cases: usize, stopping: Stopping) -> SolutionResult {
    let case = |index| CaseResult { name: format!("{index}"), index, ..CaseResult::default() };
    SolutionResult {
        index,
        total_cases: cases,
        stopping,
        cases: (0..cases).map(case).collect(),
        ..SolutionResult::default()
    }
}

struct Played {
    verdicts: Vec<Vec<Verdict>>,
    as_expected: Vec<bool>,
    graded: Vec<usize>,
    runs: usize,
}

/// Up to `workers` cases are under way at once, and `order` picks which of them ends next.
fn play(
    blanks: Vec<SolutionResult>,
    truth: &[Vec<Verdict>],
    fail_fast: bool,
    workers: usize,
    order: &[usize],
) -> Played {
    let (mut graded, mut runs) = (Vec::new(), 0);
    let mut observer = |event: Event| {
        if let Event::Graded(result) = event {
            graded.push(result.index);
        }
    };
    let mut scheduler = Scheduler::new(blanks, fail_fast, Sharing::Cases, &mut observer);
    let mut running: Vec<Slot> = Vec::new();
    for pick in order.iter().cycle() {
        let free = workers - running.len();
        running.extend(std::iter::from_fn(|| scheduler.next_slot(&mut Lane::default())).take(free));
        if running.is_empty() {
            break;
        }
        let slot = running.remove(pick % running.len());
        let verdict = truth[slot.solution][slot.case];
        scheduler
            .enter(slot, CaseResult { name: format!("{}", slot.case), verdict, ..CaseResult::default() });
        runs += 1;
    }
    let results = scheduler.finish();
    Played {
        verdicts: results
            .iter()
            .map(|result| result.cases.iter().map(|case| case.verdict).collect())
            .collect(),
        as_expected: results.iter().map(|result| result.as_expected).collect(),
        graded,
        runs,
    }
}

fn blanks(truth: &[Vec<Verdict>], stopping: Stopping) -> Vec<SolutionResult> {
    truth.iter().enumerate().map(|(index, cases)| blank(index, cases.len(), stopping)).collect()
}

#[test]
fn fail_fast_runs_nothing_after_the_first_unexpected_failure() {
    let truth = [vec![Ac, Tle], vec![Ac, Wa, Ac], vec![Ac]];
    let mut solutions = blanks(&truth, Stopping::Never);
    solutions[0].expectation = Expectation::listed(&[Tle]);
    let played = play(solutions, &truth, true, 1, &[0]);
    assert_eq!(played.verdicts, [vec![Ac, Tle], vec![Ac, Wa, Skip], vec![Skip]]);
    assert_eq!((played.as_expected, played.runs), (vec![true, false, false], 4));
}

#[test]
fn a_solution_that_did_not_compile_runs_no_case() {
    let truth = [vec![Ac, Ac], vec![Ac]];
    let mut solutions = blanks(&truth, Stopping::Never);
    solutions[0].build_verdict = Some(Ce);
    let played = play(solutions, &truth, false, 2, &[0]);
    assert_eq!((played.as_expected, played.runs), (vec![false, true], 1));
}

#[test]
fn cases_that_never_came_back_are_no_pass() {
    let mut observer = |_: Event| {};
    let mut scheduler =
        Scheduler::new(vec![blank(0, 2, Stopping::Never)], false, Sharing::Cases, &mut observer);
    let slot = scheduler.next_slot(&mut Lane::default()).unwrap();
    scheduler.enter(slot, CaseResult::passed(""));
    assert!(scheduler.finish()[0].blocks_the_gate());
}

#[test]
fn a_worker_keeps_to_its_solution_and_helps_others_only_at_the_end() {
    let slots = [(0, 0), (0, 1), (0, 2), (1, 0), (2, 0)].map(|(solution, case)| Slot { solution, case });
    let mut queue = Queue::new(slots.to_vec(), Sharing::Solutions);
    let mut lanes = [Lane::default(), Lane::default()];
    let taken = [0, 1, 0, 1, 1, 0].map(|worker| queue.next(&mut lanes[worker]));
    assert_eq!(taken[..5], [0, 3, 1, 4, 2].map(|at| Some(slots[at])));
    assert_eq!(taken[5], None);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn neither_the_number_of_workers_nor_their_luck_shows(
        truth in prop::collection::vec(prop::collection::vec(prop::sample::select(&[Ac, Ac, Ac, Ac, Wa, Tle][..]), 1..6), 1..5),
        stopping in prop::sample::select(&[Stopping::Never, Stopping::AtTimeout, Stopping::AtFailure][..]),
        fail_fast: bool,
        workers in 2..6usize,
        order in prop::collection::vec(0..6usize, 1..20),
    ) {
        let alone = play(blanks(&truth, stopping), &truth, fail_fast, 1, &[0]);
        let together = play(blanks(&truth, stopping), &truth, fail_fast, workers, &order);
        prop_assert_eq!(&together.verdicts, &alone.verdicts);
        prop_assert_eq!(together.graded, Vec::from_iter(0..truth.len()));
        for (as_expected, verdicts) in together.as_expected.into_iter().zip(together.verdicts) {
            prop_assert_eq!(as_expected, verdicts.iter().all(|verdict| *verdict == Ac));
        }
    }
}

fn limits() -> Limits {
    Limits { cpu: Duration::from_secs(1), memory: 64 * MIB, stack: 64 * MIB, ..Limits::default() }
}

fn ran(cpu_ms: u64, memory_mib: u64, code: i32, stopped: Option<Stop>) -> Execution {
    let cpu = Duration::from_millis(cpu_ms);
    Execution {
        end: End::Exited(code),
        stopped,
        cpu,
        wall: cpu,
        memory_kib: memory_mib * KIB,
        starved: false,
        is_warm: false,
        stderr: Captured::default(),
    }
}

#[test]
fn limits_come_before_the_exit_code() {
    let table = [
        (ran(1000, 64, 0, None), None),
        (ran(10, 1, 3, None), Some(Re)),
        (ran(1001, 1, 3, None), Some(Tle)),
        (ran(1001, 65, 3, Some(Stop::Memory)), Some(Mle)),
        (ran(1001, 65, 3, Some(Stop::Output)), Some(Ole)),
        (ran(1001, 65, 3, Some(Stop::Cancelled)), Some(Skip)),
    ];
    for (execution, verdict) in table {
        assert_eq!(fault_of(&execution, &limits()).map(|fault| fault.verdict), verdict, "{execution:?}");
    }
}

#[test]
fn waiting_is_told_from_computing() {
    let cause = |execution| fault_of(&execution, &limits()).unwrap().cause;
    assert_eq!(cause(ran(1500, 1, 0, Some(Stop::Cpu))), Some(Cause::TooSlow));
    assert_eq!(cause(ran(5, 1, 0, Some(Stop::Wall))), Some(Cause::Idle));
}

#[test]
fn only_a_time_limit_that_others_may_have_caused_gets_a_second_run() {
    let verdict_after = |first: Execution| {
        let mut executions = [first, ran(10, 1, 0, None)].into_iter();
        let outcome = Exclusive::default().run_fairly(&limits(), || {
            let execution = executions.next().unwrap();
            Ok(RunOutcome {
                result: fault_besides_lateness(&execution, &limits()).unwrap_or(CaseResult::passed("")),
                execution,
            })
        });
        outcome.unwrap().result.verdict
    };
    assert_eq!(verdict_after(ran(1100, 1, 0, None)), Ac);
    assert_eq!(verdict_after(Execution { starved: true, ..ran(5, 1, 0, Some(Stop::Wall)) }), Ac);
    assert_eq!(verdict_after(ran(5, 1, 0, Some(Stop::Wall))), Tle);
    assert_eq!(verdict_after(ran(1500, 1, 0, Some(Stop::Cpu))), Tle);
    assert_eq!(verdict_after(ran(10, 1, 3, None)), Re);
    assert_eq!(verdict_after(ran(1100, 1, 3, None)), Re);
}
