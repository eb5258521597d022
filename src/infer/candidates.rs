//! The lines and repeats that could come next, judging by one line of one case.

use super::shape::{CaseCursor, Column, Count, LineShape, ShapeNode, integer};

const MOST_SINGLES: usize = 12;
const MOST_BRANCHES: usize = 6;

/// `scope` holds the single values so far, and `first` is the next free column.
pub fn candidates(places: &[CaseCursor], scope: &[Column], first: Column) -> Vec<ShapeNode> {
    let Some(example) = places.iter().max_by_key(|place| place.lines.len()) else { return Vec::new() };
    let Some(words) = example.lines.first() else { return Vec::new() };
    let lines = lines(example, scope, first);
    let mut repeats = counts(scope);
    repeats.retain(|count| {
        places.iter().all(|place| count.value(&place.values).is_some_and(|n| n <= place.lines.len()))
    });
    repeats.retain(|count| count.value(&example.values) != Some(0));
    let alike = example.lines.iter().take_while(|line| line.len() == words.len()).count();
    repeats.extend((alike.saturating_sub(1).max(3)..=alike).map(Count::Fixed));
    if example.lines.len() > 1 {
        repeats.push(Count::Rest);
    }

    let mut nodes: Vec<_> = lines.iter().copied().map(ShapeNode::Line).collect();
    for count in repeats {
        let bodies = lines.iter().copied().map(ShapeNode::Line).chain(either(places, count, first));
        nodes.extend(bodies.map(|body| ShapeNode::Repeat(count, vec![body])));
    }
    nodes
}

/// The first test may have no edges or queries, so that it does not show what their lines look like.
pub fn empty_repeats(places: &[CaseCursor], scope: &[Column], first: Column) -> Vec<ShapeNode> {
    let mut nodes = Vec::new();
    for count in counts(scope) {
        let is_plain = matches!(count, Count::Of { times: 1, plus: 0 | -1, .. });
        if is_plain && places.iter().all(|place| count.value(&place.values) == Some(0)) {
            let lines = (1..=4).map(|singles| ShapeNode::Line(LineShape { first, singles, list: None }));
            nodes.extend(lines.map(|line| ShapeNode::Repeat(count, vec![line])));
        }
    }
    nodes
}

fn counts(scope: &[Column]) -> Vec<Count> {
    let scope = &scope[scope.len().saturating_sub(MOST_SINGLES)..];
    let mut counts = Vec::new();
    for (at, &column) in scope.iter().enumerate() {
        let forms = [(1, 0), (1, -1), (1, 1), (2, 0), (3, 0), (2, -1), (2, 1), (1, -2), (2, -2)];
        counts.extend(forms.map(|(times, plus)| Count::Of { column, times, plus }));
        counts.extend([Count::Product(column, column), Count::PowerOfTwo(column)]);
        counts.extend(
            scope
                .get(at + 1)
                .into_iter()
                .flat_map(|&next| [Count::Product(column, next), Count::Sum(column, next)]),
        );
    }
    counts
}

fn lines(example: &CaseCursor, scope: &[Column], first: Column) -> Vec<LineShape> {
    let words = &example.lines[0];
    let mut example = example.clone();
    let mut lines = vec![LineShape { first, singles: 0, list: Some(Count::Rest) }];
    if (1..=MOST_SINGLES).contains(&words.len()) {
        lines.push(LineShape { first, singles: words.len(), list: None });
    }
    if words.len() >= 3 {
        lines.push(LineShape { first, singles: 0, list: Some(Count::Fixed(words.len())) });
    }
    for singles in 0..=words.len().min(3) {
        // Words cannot share a line with the number that counts them.
        if singles > 0 && words[singles..].iter().any(|word| integer(word).is_none()) {
            continue;
        }
        example.note(first, &words[..singles]);
        let mut counts = counts(&[scope, &Vec::from_iter(first..first + singles)].concat());
        counts.retain(|count| count.value(&example.values) == Some(words.len() - singles));
        lines.extend(counts.into_iter().map(|count| LineShape { first, singles, list: Some(count) }));
    }
    lines
}

/// If the next lines differ in length, and their first word tells it.
fn either(places: &[CaseCursor], count: Count, mut first: Column) -> Option<ShapeNode> {
    let mut branches: Vec<(String, LineShape)> = Vec::new();
    for place in places {
        for words in place.lines.get(..count.value(&place.values)?)? {
            let key = *words.first()?;
            if branches.iter().all(|(known, _)| known != key) {
                if branches.len() == MOST_BRANCHES {
                    return None;
                }
                branches.push((key.to_owned(), LineShape { first, singles: words.len(), list: None }));
                first += words.len();
            }
        }
    }
    branches
        .iter()
        .any(|(_, line)| line.singles != branches[0].1.singles)
        .then_some(ShapeNode::Either(branches))
}
