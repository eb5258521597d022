//! The course and the end of a search for a failing input.

use std::time::Duration;

use colored::Colorize;
use spec::InputSize;

use crate::infer::Guesses;
use crate::inputs::advice::{add_brute, example_bounds, give_inputs, save_spec};
use crate::model::{Excerpt, Problem};
use crate::report::console::Console;
use crate::report::progress::Progress;
use crate::report::text::columns::badge;
use crate::report::text::failure::{excerpt_lines, titled_line};
use crate::report::text::line::{StyledLine, styled};
use crate::stress::search::InputSearch;
use crate::stress::slowest::{Doubt, Slowest};
use crate::stress::stats::SearchStats;
use crate::stress::target::{FailingInput, NamedSolution, Reference, StressTarget};
use crate::support::text::{count, printable, quoted, thousands};
use crate::support::units::show_duration;
use crate::verdict::Verdict;

pub fn inferred(console: &Console, problem: &Problem, source: &str) {
    console.note(&format!("there is no input.spec, so this one is used; {}", save_spec(problem)));
    show_spec(console, source);
}

pub fn ask_for_bounds(console: &Console, guesses: &Guesses) {
    let question = format!("How large can {} be?", guesses.upper_bounds.join(", "));
    let example = example_bounds(guesses);
    console.say(&format!(
        "{} Type bounds such as {example}, or press Enter to keep the guesses:",
        question.bold()
    ));
}

pub fn ask_to_save(console: &Console, source: &str) {
    show_spec(console, source);
    console.say(&format!("{} [y/N]", "Save this as input.spec?".bold()));
}

/// Tells that the input which was just shown may be at fault, and not the solution.
pub fn unconfirmed(console: &Console, target: &StressTarget) {
    console.say(&format!(
        "{} the spec is a guess and no reference confirms this input, so it may be illegal",
        "Incomplete:".magenta().bold()
    ));
    console.note(&format!("if it is illegal, {}", give_inputs(&target.guesses)));
}

fn show_spec(console: &Console, source: &str) {
    console.say_unless_quiet(
        &source.lines().map(|line| format!("    {}\n", printable(line))).collect::<String>(),
    );
}

pub fn announce_slowest(console: &Console, seed: u64) {
    console.say_unless_quiet(&format!("Looking for the slowest input of full size, with --seed {seed}"));
}

pub fn slowest(
    console: &Console,
    solution: &NamedSolution,
    slowest: &Slowest,
    saved: Option<&str>,
    shrink: &str,
) {
    let Slowest { input, result, has_other_crash } = slowest;
    let time = Duration::from_secs_f64(result.cpu_ms / 1000.0);
    let limit = solution.built.limits.cpu;
    let outcome = match &result.message {
        Some(message) => message.clone(),
        None => format!("at most {} of {}", show_duration(time), show_duration(limit)),
    };
    let outcome = format!("{outcome}, on {}", count(InputSize::of(input).values, "value"));
    let mut lines = vec![styled![
        badge(result.verdict, result.verdict == Verdict::Ac),
        " ",
        printable(solution.label).bold(),
        ": ",
        printable(outcome)
    ]];
    lines.extend(excerpt_lines(&Excerpt::first_lines("input", input, input.len() as u64, 4)));
    if let Some(path) = saved {
        lines.push(titled_line("saved", path));
        lines.push(titled_line("go on", &format!("{shrink} {}", quoted(path))));
    }
    let text: String = lines.iter().map(|line| format!("\n{line}")).collect();
    if result.verdict == Verdict::Ac {
        console.say_unless_quiet(&text)
    } else {
        console.say(&text)
    }
    if *has_other_crash {
        console.note("it also crashed on another input, so the spec may allow illegal inputs");
    }
}

/// Tells why a search that broke no limit is no pass.
pub fn slowest_in_doubt(
    console: &Console,
    target: &StressTarget,
    stats: &SearchStats,
    doubt: Doubt,
    effort: &str,
) {
    left_out(console, target, stats);
    let guesses = &target.guesses;
    let cause = match doubt {
        Doubt::GuessedSize => format!("the full size of {} is not known", guesses.upper_bounds.join(", ")),
        Doubt::LacksRule => "the spec leaves out the rules that it marks as not understood".into(),
        Doubt::IgnoredSize(label) => format!("{} may never make an input of full size", printable(label)),
        Doubt::Close(label) => format!("{} came close to the time limit", printable(label)),
        Doubt::FewInputs => "that is too few to be sure".into(),
    };
    let advice = match doubt {
        Doubt::GuessedSize | Doubt::LacksRule => give_inputs(guesses),
        Doubt::IgnoredSize(_) => {
            "its second argument is a size from 1 to 100; make it print the largest input at 100".into()
        }
        Doubt::Close(_) => "a harder input or a slower machine may break the limit, so make it faster".into(),
        Doubt::FewInputs => "allow more time with a longer --duration".into(),
    };
    console.say(&format!(
        "\n{} no crash or broken limit in {effort}, but {cause}",
        "Incomplete:".magenta().bold()
    ));
    console.note(&advice);
}

pub fn slowest_summary(
    console: &Console,
    target: &StressTarget,
    stats: &SearchStats,
    failed: usize,
    effort: &str,
) {
    left_out(console, target, stats);
    if failed == 0 {
        note_guesses(console, target);
        return console.say_unless_quiet(&format!(
            "\n{} no crash or broken limit in {effort}",
            "Passed:".green().bold()
        ));
    }
    if target.is_spec_inferred {
        console.note("the spec is inferred, so check that the input is legal");
    }
    console.say(&format!("\n{} {} after {effort}", "Failed:".red().bold(), count(failed, "solution")));
}

pub fn announce(console: &Console, target: &StressTarget, seed: u64) {
    let problem = target.inputs.problem;
    let who = match &target.solutions[..] {
        [only] => only.label.to_owned(),
        all => count(all.len(), "solution"),
    };
    let against = match (target.best_reference(), &target.brute) {
        (_, Some(brute)) => format!("against {}", brute.label),
        (Reference::Solution(_), _) => "against each other".into(),
        _ if problem.helpers.interactor.is_some() => "against the interactor".into(),
        _ if !problem.settings.expected_files && !problem.is_unchecked() => "against the checker".into(),
        _ => "for crashes and limits only".into(),
    };
    console.say_unless_quiet(&printable(format!("Trying {who} {against}, with --seed {seed}")));
}

pub fn live(progress: &Progress, search: &InputSearch, stats: &SearchStats, elapsed: Duration) {
    let skipped = if stats.too_big > 0 {
        format!(", {} too big for the reference", thousands(stats.too_big))
    } else {
        String::new()
    };
    match search.duration {
        Some(most) => {
            let remark = format!("s, {}{skipped}", count(stats.inputs as usize, "input"));
            progress.show(
                "searching",
                elapsed.min(most).as_secs() as usize,
                most.as_secs() as usize,
                &remark,
            );
        }
        None => {
            let most = search.most_inputs.unwrap_or(0) as usize;
            progress.show("searching", stats.inputs as usize, most, &format!("inputs{skipped}"));
        }
    }
}

/// Counts only the inputs that were really compared.
pub fn effort(stats: &SearchStats, runs: u64, elapsed: Duration) -> String {
    let inputs = count(stats.different(), "different input");
    let largest = count(stats.most_values, "value");
    format!("{inputs} of up to {largest} ({} in {})", count(runs as usize, "run"), show_duration(elapsed))
}

pub fn found(
    console: &Console,
    target: &StressTarget,
    failure: &FailingInput,
    stats: &SearchStats,
    effort: &str,
) {
    left_out(console, target, stats);
    console.say_unless_quiet(&format!("Found {} after {effort}", failure.result.verdict));
}

pub fn interrupted(console: &Console, effort: &str) {
    console.say(&format!("{} no failure in {effort}", "Interrupted:".yellow().bold()));
}

pub fn passed(console: &Console, target: &StressTarget, stats: &SearchStats, effort: &str) {
    left_out(console, target, stats);
    let problem = target.inputs.problem;
    let checks_answers = !problem.is_unchecked()
        && (target.best_reference() != Reference::Nobody || !problem.settings.expected_files);
    if problem.is_unchecked() {
        console.note("the answers were not checked, since compare is none");
    } else if !checks_answers {
        console.note(&format!("no answer was checked; to check them, {}", add_brute(problem)));
        if !problem.helpers.checkers.is_empty() {
            console.note("the checker did not run; if it needs no right answer, set expected_files = false");
        }
    }
    if let Some((generator, different)) = target.inputs.generator.as_ref().zip(stats.few_different()) {
        console.note(&format!(
            "{} made only {}; seed its random numbers with its first argument",
            generator.label,
            count(different, "different input")
        ));
    }
    note_guesses(console, target);
    let what = if checks_answers { "failure" } else { "crash or broken limit" };
    console.say_unless_quiet(&format!("{} no {what} in {effort}", "Passed:".green().bold()));
}

fn note_guesses(console: &Console, target: &StressTarget) {
    let guesses = &target.guesses;
    if guesses.lacks_rule {
        console.note(
            "the spec leaves out the rules that it marks as not understood, so it may miss some legal inputs",
        );
    }
    for name in &guesses.sorted {
        console.note(&format!(
            "{name} was always sorted, as it is in your cases; if it can be in any order, change `sorted` to `ints` in input.spec"
        ));
    }
    for name in &guesses.permutations {
        console.note(&format!(
            "{name} was always a permutation, as it is in your cases; if it can have other values, use `ints` for it in input.spec"
        ));
    }
    if guesses.names.is_empty() {
        return;
    }
    let names = guesses.names.join(", ");
    let what = if guesses.names == guesses.lower_bounds {
        format!("the lower bounds of {names} were guesses")
    } else {
        format!("the bounds of {names} were guesses, only a little larger than your cases")
    };
    console.note(&format!("{what}; {}", give_inputs(guesses)));
}

fn left_out(console: &Console, target: &StressTarget, stats: &SearchStats) {
    if stats.too_big > 0
        && let Some(brute) = &target.brute
    {
        let inputs = count(stats.too_big as usize, "input");
        let advice = if stats.too_deep { format!("; {}", stats.advice()) } else { String::new() };
        console.note(&format!(
            "{inputs} skipped as too big for {}, and run only for crashes and limits{advice}",
            brute.label
        ));
    }
    if let Some(rejection) = &stats.first_rejection {
        console.note(&format!(
            "{} dropped as invalid; the first because {rejection}",
            count(stats.invalid as usize, "input")
        ));
    }
}
