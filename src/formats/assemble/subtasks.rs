//! Applies `[groups]` and `[expect]` to a problem whose cases are known.

use crate::config::{Expect, Group, GroupScoring, Named};
use crate::model::{Aggregate, Expectation, Problem, Rule, ScorePolicy, Scoring, set_score_policy};
use crate::support::error::Error;
use crate::support::names::{is_sample, is_within, suggest};
use crate::support::units::decimal;
use crate::verdict::Verdict;

/// Returns what is wrong with the groups.
pub fn attach_scoring(problem: &mut Problem) -> Vec<Error> {
    let all = problem.settings.groups.clone();
    let mut errors = Vec::new();
    let mut groups = Vec::new();
    for group in &all {
        for error in check_group(problem, group, &all) {
            errors.push(error.at(&group.place));
        }
        groups.extend(score_group(problem, group, &all));
    }
    if !groups.is_empty() {
        problem.notes.extend(note_on_cases_outside(problem, &groups));
        // A sample earns nothing, whatever the checker gives it.
        let outside = problem
            .cases
            .iter_mut()
            .filter(|case| !groups.iter().any(|group| is_within(&case.name, &group.name)));
        set_score_policy(outside, ScorePolicy::Ignored);
    }
    problem.scoring = Scoring::of_groups(groups);
    errors
}

/// Such a case earns and costs nothing, so a misspelt folder would give full marks to a wrong solution.
fn note_on_cases_outside(problem: &Problem, groups: &[Scoring]) -> Option<String> {
    let mut outside: Vec<_> = problem.cases.iter().map(|case| case.name.as_str()).collect();
    outside.retain(|case| !is_sample(case));
    for group in groups {
        for name in group.requires.iter().chain([&group.name]) {
            outside.retain(|case| !is_within(case, name));
        }
    }
    let first = outside.first()?;
    let cases = match outside.len() - 1 {
        0 => format!("case {first} is"),
        more => format!("case {first} and {more} more are"),
    };
    let folder = first.rsplit_once('/').map_or("", |(folder, _)| folder);
    let advice =
        suggest(folder, groups.iter().map(|group| group.name.as_str()), "move them into a group's folder");
    Some(format!("{}: {cases} in no group, and only groups count for the score; {advice}", problem.name))
}

/// A group that is written for many problems need not have cases in each of them.
fn check_group(problem: &Problem, group: &Named<Group>, all: &[Named<Group>]) -> Vec<Error> {
    let name = &group.name;
    let mut errors = Vec::new();
    if cases_of(problem, name).is_empty() {
        if !group.inherited {
            let advice = suggest(
                name,
                folders(problem),
                &format!("put them in {}/{name}/", problem.project.label(&problem.cases_folder)),
            );
            errors.push(Error::new(format!("group `{name}` has no cases")).advice(advice));
        }
        return errors;
    }
    for need in &group.value.needs {
        if !group.inherited && cases_of(problem, need).is_empty() {
            let cause = format!("group `{name}` needs `{need}`, which has no cases");
            errors.push(Error::new(cause).advice(suggest(need, folders(problem), "remove it")));
        }
    }
    if needed(all, &group.value).contains(name) {
        let cause = format!("group `{name}` needs itself, directly or through others");
        errors.push(Error::new(cause).advice("remove one of the needs"));
    }
    if group.value.scoring != GroupScoring::All
        && let Some(other) = all.iter().find(|other| other.name != *name && overlap(name, &other.name))
    {
        let cause =
            format!("group `{name}` scores case by case, so it cannot share cases with `{}`", other.name);
        errors.push(Error::new(cause).advice("use needs"));
    }
    errors
}

/// Sets what each case of the group may earn, and returns how they add up. Returns `None` if it has no cases.
fn score_group(problem: &mut Problem, named: &Named<Group>, all: &[Named<Group>]) -> Option<Scoring> {
    let Named { name, value: group, .. } = named;
    let cases = cases_of(problem, name).len();
    if cases == 0 {
        return None;
    }
    let (aggregate, per_case) = match group.scoring {
        GroupScoring::All => (Aggregate::PassFail, group.score),
        GroupScoring::Sum => (Aggregate::Sum, group.score / cases as f64),
        GroupScoring::Min => (Aggregate::Min, group.score),
    };
    let mut scoring = Scoring {
        name: name.clone(),
        points: Some(group.score),
        requires: needed(all, group),
        aggregate,
        ..Scoring::default()
    };
    if group.scoring != GroupScoring::All {
        scoring.accept_score = per_case;
        let policy = if per_case > 0.0 { ScorePolicy::UpTo(per_case) } else { ScorePolicy::Ignored };
        set_score_policy(problem.cases.iter_mut().filter(|case| is_within(&case.name, name)), policy);
    }
    Some(scoring)
}

fn overlap(group: &str, other: &str) -> bool {
    is_within(group, other) || is_within(other, group)
}

/// All that `group` needs, also through others.
fn needed(all: &[Named<Group>], group: &Group) -> Vec<String> {
    let mut needed = Vec::new();
    let mut pending = group.needs.clone();
    while let Some(name) = pending.pop() {
        if !needed.contains(&name) {
            pending.extend(
                all.iter().filter(|other| other.name == name).flat_map(|other| other.value.needs.clone()),
            );
            needed.push(name);
        }
    }
    needed.sort();
    needed
}

/// Adds to `errors` what can never hold.
pub fn expectation(problem: &Problem, entry: &Named<Expect>, errors: &mut Vec<Error>) -> Expectation {
    let Expect { verdicts, by_group, score } = &entry.value;
    if !verdicts.is_empty() {
        return Expectation::listed(verdicts);
    }
    for error in check_expectation(problem, &entry.value) {
        errors.push(error.at(&entry.place));
    }
    let mut failures: Vec<_> = by_group.iter().flat_map(|(_, verdicts)| verdicts).copied().collect();
    failures.retain(|verdict| verdict.is_failure());
    // Where failures are named and no score is, they are the only ones that are meant.
    let is_complete = score.is_none() && !failures.is_empty();
    let mut rules = vec![Rule::new(if is_complete { &failures } else { Rule::FAILURES }, &[])];
    for (group, verdicts) in by_group {
        rules.push(group_rule(problem, group, verdicts));
    }
    for group in problem.scoring.iter().flat_map(|scoring| &scoring.groups) {
        if is_complete && !by_group.iter().any(|(name, _)| overlap(&group.name, name)) {
            rules.push(group_rule(problem, &group.name, &[Verdict::Ac]));
        }
    }
    Expectation { rules, score: score.map(|score| [score; 2]), ..Expectation::default() }
}

fn group_rule(problem: &Problem, group: &str, verdicts: &[Verdict]) -> Rule {
    Rule { cases: Some(cases_of(problem, group)), group: Some(group.to_owned()), ..Rule::listed(verdicts) }
}

fn check_expectation(problem: &Problem, expect: &Expect) -> Vec<Error> {
    let mut errors = Vec::new();
    match (expect.score, problem.scoring.as_ref().and_then(|scoring| scoring.points)) {
        (Some(_), None) => {
            let cause = "[expect] asks for a score, but no group has one";
            errors.push(Error::new(cause).advice("add [groups.NAME] with a score"));
        }
        (Some(score), Some(most)) if score > most + 1e-6 => {
            let cause =
                format!("[expect] asks for more than the {} points that the groups have", decimal(most, 6));
            errors.push(Error::new(cause).advice("lower it"));
        }
        _ => {}
    }
    for (group, verdicts) in &expect.by_group {
        if cases_of(problem, group).is_empty() {
            let advice = suggest(group, folders(problem), "name a folder of cases");
            errors.push(Error::new(format!("[expect] names no group `{group}`")).advice(advice));
        }
        if verdicts.contains(&Verdict::Ce) {
            let cause =
                format!("[expect] asks for CE on `{group}`, but CE always applies to the whole solution");
            errors.push(Error::new(cause).advice(r#"write just "CE""#));
        }
    }
    errors
}

/// Sorted by their bytes.
fn cases_of(problem: &Problem, group: &str) -> Vec<String> {
    let inside = problem.cases.iter().filter(|case| is_within(&case.name, group));
    let mut names: Vec<_> = inside.map(|case| case.name.clone()).collect();
    names.sort();
    names
}

fn folders(problem: &Problem) -> impl Iterator<Item = &str> {
    problem.cases.iter().filter_map(|case| Some(case.name.rsplit_once('/')?.0))
}
