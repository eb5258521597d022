//! What the comments of a spec mark as a guess. They count in a saved spec too, until the user deletes them.

use spec::{GivenBound, Spec};

#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// The statement does not say which lines there are.
    pub shape: bool,
    /// The statement has a rule that the spec lacks.
    pub lacks_rule: bool,
    /// The names that have a guessed bound, or guessed letters.
    pub names: Vec<String>,
    /// Those of them that stand for numbers.
    pub numbers: Vec<String>,
    /// Those of them whose only guess is the smallest value.
    pub lower_bounds: Vec<String>,
    /// The numbers whose largest value is a guess. A number of tests is left out.
    pub upper_bounds: Vec<String>,
    /// Those of them that decide how large an input can be.
    pub sizes: Vec<String>,
    /// The lists that are sorted only because they are in the cases.
    pub sorted: Vec<String>,
    /// The lists that are permutations only because they are in the cases.
    pub permutations: Vec<String>,
    /// The file that has the marks, if the spec is a saved one.
    pub file: Option<String>,
}

impl Guesses {
    /// A bound that is `given` is no guess, whatever the comment says.
    pub fn marked_in(spec: &Spec, given: &[GivenBound]) -> Self {
        let mut guesses = Self::default();
        for line in spec.source().lines() {
            guesses.lacks_rule |= line.trim_start().starts_with("# not understood:");
            let Some((items, marks)) = line.rsplit_once("# guess:") else { continue };
            if items.trim().is_empty() || items.trim_start().starts_with('#') {
                continue;
            }
            for (what, name) in marks.split(',').filter_map(|mark| mark.trim().split_once(" of ")) {
                let is_lower = matches!(what, "bounds" | "lower bound") && !is_given(given, name, 0);
                let is_upper = matches!(what, "bounds" | "upper bound") && !is_given(given, name, 1);
                if is_lower || is_upper || matches!(what, "letters" | "values") {
                    guesses.names.push(name.to_owned());
                }
                if is_lower || is_upper {
                    guesses.numbers.push(name.to_owned());
                }
                if is_lower && !is_upper {
                    guesses.lower_bounds.push(name.to_owned());
                }
                if what == "order" {
                    guesses.sorted.push(name.to_owned());
                }
                if what == "permutation" {
                    guesses.permutations.push(name.to_owned());
                }
                if is_upper && !is_tied(items, name) && !counts_tests(spec, name) {
                    guesses.upper_bounds.push(name.to_owned());
                }
            }
        }
        guesses.sizes = guesses.upper_bounds.clone();
        // Where nothing is counted, the numbers themselves decide the time.
        if spec.variables().iter().any(|name| spec.is_size(name) && !counts_tests(spec, name)) {
            guesses.sizes.retain(|name| spec.is_size(name));
        }
        guesses
    }
}

/// `side` is 0 for the lower bound, and 1 for the upper one.
fn is_given(given: &[GivenBound], name: &str, side: usize) -> bool {
    given.iter().any(|bound| bound.name == name && bound.ends[side].is_some())
}

/// Whether the upper bound depends on another name, as in `k: int(1, n)`.
fn is_tied(items: &str, name: &str) -> bool {
    let items = format!(" {items}");
    let Some((_, arguments)) = items.split_once(&format!(" {name}: int(")) else { return false };
    arguments.split([',', ')']).nth(1).is_some_and(|upper| Spec::number(upper.trim()).is_none())
}

fn counts_tests(spec: &Spec, name: &str) -> bool {
    name.eq_ignore_ascii_case("t") && spec.variables().first() == Some(&name) && spec.is_size(name)
}
