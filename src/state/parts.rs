//! Which shard gets which case.

use crate::model::Plan;

/// The part, from 0, of each case of each task in turn. The parts differ by one case at most.
///
/// Each machine has its own cache, so a case should stay in its part when others come and go. It therefore asks
/// for a part by its name, and gets the next one that has room. Numbered cases go round the parts, which spreads
/// a solution's large ones.
pub fn assign_parts(plan: &Plan, parts: usize) -> Vec<usize> {
    let total: usize = plan.tasks.iter().map(|task| task.cases.len()).sum();
    let mut room: Vec<_> = (0..parts).map(|part| total / parts + usize::from(part < total % parts)).collect();
    let mut assigned = Vec::with_capacity(total);
    for task in &plan.tasks {
        let start =
            if assigned.is_empty() { 0 } else { scatter(&plan.problem_of(task).name) + task.solution };
        for &case in &task.cases {
            let problem = plan.problem_of(task);
            let case = &problem.cases[case];
            // A generated case stays with one part for all solutions, so that the others need not make it.
            let start = if case.generated.is_some() { scatter(&problem.name) } else { start };
            let wanted = (start + position(&case.name)) % parts;
            let part = (wanted..parts).chain(0..wanted).find(|&part| room[part] > 0).unwrap_or(wanted);
            room[part] -= 1;
            assigned.push(part);
        }
    }
    assigned
}

/// Grows by one from `large-1` to `large-2`, and is 0 for `1`.
fn position(name: &str) -> usize {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    match name[stem.len()..].parse::<u16>() {
        Ok(number @ 1..) if stem.is_empty() => usize::from(number - 1),
        Ok(number @ 1..) => scatter(stem) + usize::from(number),
        _ => scatter(name),
    }
}

/// The same on every machine.
fn scatter(name: &str) -> usize {
    let [a, b, c, ..] = *blake3::hash(name.as_bytes()).as_bytes();
    u32::from_le_bytes([a, b, c, 0]) as usize
}
