//! Finds trees, graphs, permutations and lists that are sorted or distinct.

use spec::InputLayout;

use super::claims::Claim;
use super::draft::{DraftItem, DraftLine};
use super::formulas::Formula;
use super::phrases::{
    ACYCLIC, CONNECTED, DIRECTED, DISTINCT, DOUBLE_EDGES, GRAPH, LOOPS, MAY, NOT, PERMUTATION, POSITIONS,
    SORTED, TREE,
};
use super::refiner::{FieldPosition, Refiner};

/// Without a statement, so many values must show a structure before it is taken for a rule.
const ENOUGH_VALUES: usize = 7;

impl Refiner<'_> {
    pub fn find_structures(&mut self) {
        for at in self.places() {
            if self.field(at).item == DraftItem::List("ints") {
                self.find_list(at);
            }
        }
        for line in 0..self.draft.lines.len() {
            if let [DraftLine::Open { keyword: "row", .. }, DraftLine::Fields(_), ..] =
                &self.draft.lines[line..]
                && self.is_said((line + 1, 0), DISTINCT, '≠')
            {
                self.repeat_as(line, "distinct row");
            }
            if let [
                DraftLine::Open { keyword: "repeat", count, .. },
                DraftLine::Fields(fields),
                DraftLine::Close,
                ..,
            ] = &self.draft.lines[line..]
            {
                let has_ends = fields.len() >= 2 && fields[..2].iter().all(|end| end.item == DraftItem::Int);
                let has_list = fields.iter().any(|field| matches!(field.item, DraftItem::List(_)));
                let is_graph = has_ends && !has_list && self.find_edges(line, &count.clone());
                if !has_list && !is_graph && self.is_said((line + 1, 0), DISTINCT, '≠') {
                    self.repeat_as(line, "distinct repeat");
                }
            }
        }
    }

    /// In words, or as `a_i ≠ a_j` or `a_i < a_{i+1}`.
    fn is_said(&self, at: FieldPosition, phrases: &[&str], mark: char) -> bool {
        let keys = self.keys(at);
        let is_own = |side: &Vec<_>| {
            side.iter()
                .flat_map(Formula::keys)
                .any(|key| keys.iter().any(|own| key.trim_end_matches(char::is_numeric) == own))
        };
        let in_formula = self.statement.chains.iter().any(|chain| {
            chain
                .sides
                .windows(2)
                .zip(&chain.marks)
                .any(|(pair, found)| *found == mark && pair.iter().all(is_own))
        });
        in_formula || self.statement.says_of_input(phrases) && self.may_be_meant(at, phrases)
    }

    /// Whether a sentence with one of `phrases` is about this field.
    /// Of a function's lists, a sentence means the one that it names, or else the only one.
    fn may_be_meant(&self, at: FieldPosition, phrases: &[&str]) -> bool {
        let mut sentences = self.statement.sentences.iter().filter(|sentence| sentence.mentions(phrases));
        if self.layout == InputLayout::Lines {
            // That different lines may do something is no rule.
            let rules =
                sentences.filter(|sentence| !sentence.mentions(&[" may "]) || sentence.mentions(&["assume"]));
            let mut claims = rules.filter_map(|sentence| self.claim(sentence, at));
            return claims.any(|claim| claim <= Claim::Elsewhere);
        }
        let is_only_list = self.places().into_iter().filter(|&other| self.is_hidden(other)).count() <= 1;
        sentences.any(|sentence| is_only_list || self.is_named_by(sentence, at))
    }

    fn repeat_as(&mut self, line: usize, words: &'static str) {
        self.attempt_rule(&|draft| {
            if let DraftLine::Open { keyword, .. } = &mut draft.lines[line] {
                *keyword = words;
            }
        });
    }

    fn find_list(&mut self, at: FieldPosition) {
        let is_shown = self.statement.is_empty() && self.field(at).seen.count >= ENOUGH_VALUES;
        let is_distinct = self.is_said(at, DISTINCT, '≠');
        let is_sorted = self.is_said(at, SORTED, '≤') || self.is_said(at, &[], '<');
        let field = self.field(at);
        let fills_range = is_distinct && field.bounds[1] == field.length;
        let is_permutation = is_shown || fills_range || self.statement.says_of_input(PERMUTATION);
        let from_zero = field.seen.values.ends().0 == 0;
        let is_strict = is_distinct || self.is_said(at, &[], '<');
        let kinds = [
            ("permutation", is_permutation),
            ("increasing", is_sorted && is_strict),
            ("sorted", is_sorted || is_shown),
            ("distinct", is_distinct),
        ];
        kinds.into_iter().filter(|kind| kind.1).any(|(kind, _)| {
            self.attempt_rule(&|draft| {
                let field = &mut draft.lines[at.0].fields_mut()[at.1];
                field.item = DraftItem::List(kind);
                field.options = if from_zero { ", from=0".into() } else { String::new() };
            })
        });
    }

    /// Whether a sentence says that there may be such a thing.
    fn allows(&self, phrases: &[&str]) -> bool {
        let mut sentences = self.statement.sentences.iter();
        sentences.any(|it| it.mentions(phrases) && it.mentions(MAY) && !it.mentions(NOT))
    }

    fn find_edges(&mut self, line: usize, count: &str) -> bool {
        let statement = self.statement;
        let end = self.field((line + 1, 0));
        let from = if end.bounds[0] == "0" { ", from=0" } else { "" };
        // Queries on a graph are pairs of numbers too.
        let passage = end.passage.map(|at| &statement.passages[at]);
        let is_about_edges =
            passage.is_none_or(|it| it.mentions(&[POSITIONS, GRAPH, &["connect", "연결"]].concat()));
        let strictest = if self.allows(LOOPS) { 2 } else { usize::from(self.allows(DOUBLE_EDGES)) };
        let mut forms = Vec::new();
        for size in self.earlier((line, 0)).into_iter().rev() {
            let vertices = &self.field(size).name;
            if count == format!("{vertices} - 1")
                && (statement.says(TREE) || statement.says(CONNECTED) || statement.is_empty())
            {
                forms.push(format!("tree({vertices}{from})"));
            }
            let is_vertex = |bound: &String| bound.split(' ').next() == Some(vertices);
            let other_end = &self.field((line + 1, 1)).bounds[1];
            if statement.says(GRAPH) && is_about_edges && is_vertex(&end.bounds[1]) && is_vertex(other_end) {
                let direction = if statement.says(ACYCLIC) {
                    ", dag"
                } else if statement.says(DIRECTED) {
                    ", directed"
                } else {
                    ""
                };
                let connected = if statement.says(CONNECTED) { &[", connected", ""][..] } else { &[""] };
                for kind in connected.iter().flat_map(|first| {
                    ["", ", multi", ", multi, loops"][strictest..]
                        .iter()
                        .map(move |second| format!("{first}{second}"))
                }) {
                    forms.push(format!("graph({vertices}, {count}{direction}{kind}{from})"));
                }
            }
        }
        forms.iter().any(|form| {
            self.attempt_rule(&|draft| {
                if let DraftLine::Open { edges, .. } = &mut draft.lines[line] {
                    *edges = Some(form.clone());
                }
            })
        })
    }
}
