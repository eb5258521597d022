//! What `--case` picks: cases by name, group or glob, or else by their files.

use std::collections::HashSet;

use anyhow::Result;

use super::Selection;
use super::pattern::Pattern;
use crate::model::Plan;
use crate::support::names::{composed, suggest};
use crate::support::paths;

pub fn keep_chosen(plan: &mut Plan, selection: &Selection) -> Result<()> {
    if selection.case_patterns.is_empty() {
        return Ok(());
    }
    let cases =
        || plan.problems.iter().flat_map(|problem| problem.cases.iter().map(move |case| (problem, case)));
    let names = || cases().map(|(_, case)| case.name.as_str());
    let example =
        names().next().map_or("there are none".into(), |name| format!("give a name such as {name}"));
    let mut chosen = HashSet::new();
    for text in &selection.case_patterns {
        let pattern = Pattern::new(text, names())?;
        let mut picked: Vec<_> = cases().filter(|(_, case)| pattern.matches(&case.name)).collect();
        if picked.is_empty() {
            let path = paths::absolute(&selection.start, text.as_ref());
            picked.extend(cases().filter(|(problem, case)| {
                let folder = &problem.cases_folder;
                case.files().any(|file| {
                    (path.starts_with(folder) && file.starts_with(&path) && !text.is_empty())
                        || pattern.matches(&composed(paths::label(folder, file)))
                })
            }));
        }
        if picked.is_empty() {
            let advice = suggest(&pattern.text, names(), &example);
            plan.errors.push(format!("--case {}: no such case; {advice}", pattern.text));
        }
        chosen.extend(picked.into_iter().map(|(problem, case)| (problem.name.clone(), case.name.clone())));
    }
    plan.retain_cases(|problem, _, name| chosen.contains(&(problem.name.clone(), name.to_owned())));
    Ok(())
}
