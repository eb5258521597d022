//! Bounds that a user gives apart from a spec, as in `n<=2e5, 1<=a<=1e9`.

use std::cmp::Reverse;

use super::tokens::{self, SpecToken};
use crate::grammar::Spec;

const FORM: &str = "write bounds as in \"n<=2e5, 1<=a<=1e9\"";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenBound {
    pub name: String,
    /// The lower and the upper bound, as a spec would write them.
    pub ends: [Option<String>; 2],
}

impl GivenBound {
    /// As in a statement, several names may share their bounds: `1 <= n, m <= 100`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, String> {
        let text = text.replace('≤', "<=").replace('≥', ">=").replace(['·', '×'], "*");
        let mut bounds = Vec::new();
        let mut clause = String::new();
        for piece in text.split([',', ';']).map(str::trim).filter(|piece| !piece.is_empty()) {
            if !clause.is_empty() && lacks_upper_bound(&clause) && piece.starts_with(char::is_alphabetic) {
                clause = format!("{clause},{piece}");
                continue;
            }
            bounds.extend(read_clause(&clause)?);
            piece.clone_into(&mut clause);
        }
        bounds.extend(read_clause(&clause)?);
        if bounds.is_empty() { Err(FORM.into()) } else { Ok(bounds) }
    }

    /// A bound can only use the names before its own. So if `m` comes later in `names`, `n<=m` becomes `m>=n`.
    pub fn in_order(bounds: &[Self], names: &[&str]) -> Vec<Self> {
        let position = |name: &str| names.iter().position(|known| *known == name);
        let mut bounds = bounds.to_vec();
        let mut last_first: Vec<_> = (0..bounds.len()).collect();
        last_first.sort_by_key(|&at| Reverse(position(&bounds[at].name)));
        for (at, side) in last_first.into_iter().flat_map(|at| [(at, 0), (at, 1)]) {
            let Self { name, ends } = bounds[at].clone();
            let Some(old) = &ends[side] else { continue };
            let inward = [1, -1][side];
            let without_gap = old.strip_suffix([" + 1", " - 1"][side]);
            let other = without_gap.unwrap_or(old);
            if position(other) <= position(&name) {
                continue;
            }
            let is_strict = without_gap.is_some();
            let far_end = bounds.iter().filter(|it| it.name == other).find_map(|it| it.ends[side].clone());
            bounds[at].ends[side] = far_end.and_then(|far_end| end(&far_end, is_strict, inward));
            let mut turned = Self { name: other.to_owned(), ends: [None, None] };
            turned.ends[1 - side] = end(&name, is_strict, -inward);
            bounds.push(turned);
        }
        bounds
    }

    /// Returns what stands in place of `old`, the lower (0) or upper (1) bound. A number is replaced, but a tie to
    /// another name stays.
    pub fn instead_of(&self, side: usize, old: &str) -> String {
        match &self.ends[side] {
            None => old.to_owned(),
            Some(new) if Spec::number(old).is_some() => new.clone(),
            Some(new) => format!("{}({old}, {new})", ["max", "min"][side]),
        }
    }

    /// Returns the text of a spec with this bound in each `int` of its name.
    pub fn written_into(&self, source: &str) -> String {
        let tokens = tokens::split(source).unwrap_or_default();
        let mut text = source.to_owned();
        // Later places change first, so that the offsets of earlier ones still hold.
        for start in (0..tokens.len()).rev() {
            let [name, mark, item, _, arguments @ ..] = &tokens[start..] else { continue };
            if name.text != self.name || !matches!(mark.text, ":" | "=") || item.text != "int" {
                continue;
            }
            for (side, place) in places_of(arguments).into_iter().enumerate().take(2).rev() {
                let new = self.instead_of(side, source[place.clone()].trim());
                text.replace_range(place, &new);
            }
        }
        text
    }
}

/// Returns where each argument stands in the source. The tokens start after the opening bracket.
fn places_of(tokens: &[SpecToken]) -> Vec<std::ops::Range<usize>> {
    let mut places = Vec::new();
    let mut start = None;
    let mut depth = 0;
    for token in tokens {
        let first = *start.get_or_insert(token.offset);
        match token.text {
            "," | ")" if depth == 0 => {
                places.push(first..token.offset);
                start = None;
                if token.text == ")" {
                    break;
                }
            }
            "(" => depth += 1,
            ")" => depth -= 1,
            _ => {}
        }
    }
    places
}

/// Whether the clause is a list of names so far, perhaps after a lower bound.
fn lacks_upper_bound(clause: &str) -> bool {
    match clause.split('<').collect::<Vec<_>>()[..] {
        [names] => !names.contains(['>', '=']),
        [least, _] => Spec::number(least.trim()).is_some(),
        _ => false,
    }
}

fn read_clause(clause: &str) -> Result<Vec<GivenBound>, String> {
    if clause.is_empty() {
        return Ok(Vec::new());
    }
    let refusal = || format!("`{clause}` cannot be read as a bound; {FORM}, with no commas inside a number");
    let mut bounds = Vec::new();
    for link in links_of(clause) {
        let (names, ends) = names_and_ends(&link).ok_or_else(refusal)?;
        for name in names.split(',').map(str::trim) {
            if !name.starts_with(char::is_alphabetic) {
                return Err(refusal());
            }
            bounds.push(GivenBound { name: name.to_owned(), ends: ends.clone() });
        }
    }
    Ok(bounds)
}

/// Splits `1<=k<n<=9` into `1<=k<n` and `2<=n<=9`. No name gets a lower bound that depends on it in turn.
fn links_of(clause: &str) -> Vec<String> {
    let mut parts: Vec<_> = clause.split('<').map(str::to_owned).collect();
    let mut links = Vec::new();
    while parts.len() > 3 {
        links.push(parts[..3].join("<"));
        let is_strict = after_mark(&parts.remove(1)).1;
        parts[0] = end(&parts[0], is_strict, 1).unwrap_or_default();
    }
    links.push(parts.join("<"));
    links
}

fn names_and_ends(clause: &str) -> Option<(&str, [Option<String>; 2])> {
    if let Some((names, least)) = clause.split_once('>') {
        let (least, is_strict) = after_mark(least);
        return Some((names, [Some(end(least, is_strict, 1)?), None]));
    }
    let parts: Vec<_> = clause.split('<').map(after_mark).collect();
    match parts[..] {
        [_] => {
            let (names, value) = clause.split_once('=')?;
            let value = end(value, false, 0)?;
            Some((names, [Some(value.clone()), Some(value)]))
        }
        [(least, _), (names, is_strict)] if Spec::number(least).is_some() => {
            Some((names, [Some(end(least, is_strict, 1)?), None]))
        }
        [(names, _), (most, is_strict)] => Some((names, [None, Some(end(most, is_strict, -1)?)])),
        [(least, _), (names, is_above), (most, is_below)] => {
            Some((names, [Some(end(least, is_above, 1)?), Some(end(most, is_below, -1)?)]))
        }
        _ => None,
    }
}

/// Takes the `=` off what follows a `<` or a `>`, and tells whether there was none.
fn after_mark(text: &str) -> (&str, bool) {
    (text.trim_start_matches('=').trim(), !text.starts_with('='))
}

/// A strict bound moves by one `step`.
fn end(text: &str, is_strict: bool, step: i64) -> Option<String> {
    let text = text.trim();
    if text.is_empty() || !text.chars().all(|c| c.is_alphanumeric() || " _+-*/^().".contains(c)) {
        return None;
    }
    Some(match Spec::number(text) {
        _ if !is_strict => text.to_owned(),
        Some(value) => value.checked_add(step)?.to_string(),
        None => format!("{text} {} 1", if step > 0 { '+' } else { '-' }),
    })
}
