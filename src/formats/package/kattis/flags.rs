//! The default output validator's flags, as the rules of a comparison.

use anyhow::{Result, anyhow, bail};

use crate::config::{Comparison, Mode};
use crate::support::names::suggest;

const FLAGS: [&str; 5] = [
    "case_sensitive",
    "space_change_sensitive",
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

/// Of two values for one tolerance the later wins, so that a group can override the problem.
pub fn comparison(flags: &[String]) -> Result<Comparison> {
    let mut rules = Comparison { mode: Mode::Tokens, ignore_case: true, raw: true, ..Comparison::default() };
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut tolerance = || {
            let number = words.next().and_then(|word| word.parse().ok());
            let number = number.filter(|number: &f64| number.is_finite() && *number >= 0.0);
            number.map(Some).ok_or_else(|| anyhow!("{flag} needs a number after it, such as 1e-6"))
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.mode = Mode::Exact,
            "float_absolute_tolerance" => rules.abs_tolerance = tolerance()?,
            "float_relative_tolerance" => rules.rel_tolerance = tolerance()?,
            "float_tolerance" => {
                rules.abs_tolerance = tolerance()?;
                rules.rel_tolerance = rules.abs_tolerance;
            }
            _ => {
                let advice = suggest(flag, FLAGS, "remove it, or add an output validator that takes it");
                bail!("the default output validator has no flag `{flag}`; {advice}");
            }
        }
    }
    Ok(rules)
}

pub fn repeats_a_tolerance(flags: &[String]) -> bool {
    let is_repeated =
        |own: &&str| flags.iter().filter(|flag| *flag == own || *flag == "float_tolerance").count() > 1;
    FLAGS[3..].iter().any(is_repeated)
}
