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
                if !has_list && !is_graph {
                    self.find_order_of_lines(line);
                }
            }
        }
    }

    fn find_order_of_lines(&mut self, line: usize) {
        let first = (line + 1, 0);
        let is_distinct = self.is_said(first, DISTINCT, '≠');
        // In `x1 ≤ x2`, an inequality is about one line, so only words count here.
        let is_sorted = self.is_said_in_words(first, SORTED);
        let kinds = [
            ("increasing repeat", is_sorted && is_distinct),
            ("sorted repeat", is_sorted),
            ("distinct repeat", is_distinct),
        ];
        for (kind, is_said) in kinds {
            if is_said && self.repeat_as(line, kind) {
                break;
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
        in_formula || self.is_said_in_words(at, phrases)
    }

    fn is_said_in_words(&self, at: FieldPosition, phrases: &[&str]) -> bool {
        self.statement.says_of_input(phrases) && self.may_be_meant(at, phrases)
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

    fn repeat_as(&mut self, line: usize, words: &'static str) -> bool {
        self.attempt_rule(&|draft| {
            if let DraftLine::Open { keyword, .. } = &mut draft.lines[line] {
                *keyword = words;
            }
        })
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
        for (kind, is_likely) in kinds {
            let is_kept = is_likely
                && self.attempt_rule(&|draft| {
                    let field = &mut draft.lines[at.0].fields_mut()[at.1];
                    field.item = DraftItem::List(kind);
                    if kind == "permutation" {
                        field.is_stated = [!is_shown; 2];
                    }
                    field.options = if from_zero { ", from=0".into() } else { String::new() };
                });
            if is_kept {
                break;
            }
        }
    }

    /// Whether a sentence says that there may be such a thing.
    fn allows(&self, phrases: &[&str]) -> bool {
        let mut sentences = self.statement.sentences.iter();
        sentences.any(|it| it.mentions(phrases) && it.mentions(MAY) && !it.mentions(NOT))
    }

    /// Returns whether the repeat at `line` has become a tree or a graph.
    fn find_edges(&mut self, line: usize, count: &str) -> bool {
        for form in self.possible_graphs(line, count) {
            let is_kept = self.attempt_rule(&|draft| {
                if let DraftLine::Open { edges, .. } = &mut draft.lines[line] {
                    *edges = Some(form.clone());
                }
            });
            if is_kept {
                return true;
            }
        }
        false
    }

    /// Returns the trees and graphs that the repeat at `line` may be, as a spec writes them, the strictest first.
    fn possible_graphs(&self, line: usize, count: &str) -> Vec<String> {
        let statement = self.statement;
        let first = self.field((line + 1, 0));
        let second = self.field((line + 1, 1));
        let mut numbering = String::new();
        if first.bounds[0] == "0" {
            numbering += ", from=0";
        }
        if second.is_stated[0] && starts_with_name(&second.bounds[0], &first.name) {
            numbering += ", ordered";
        }
        let may_be_tree = statement.says(TREE) || statement.says(CONNECTED) || statement.is_empty();
        // Queries on a graph are pairs of numbers too.
        let passage = first.passage.map(|at| &statement.passages[at]);
        let may_be_graph = statement.says(GRAPH)
            && passage.is_none_or(|it| it.mentions(&[POSITIONS, GRAPH, &["connect", "연결"]].concat()));
        let mut forms = Vec::new();
        for size in self.earlier((line, 0)).into_iter().rev() {
            let vertices = &self.field(size).name;
            if may_be_tree && count == format!("{vertices} - 1") {
                forms.push(format!("tree({vertices}{numbering})"));
            }
            if may_be_graph && [first, second].iter().all(|end| starts_with_name(&end.bounds[1], vertices)) {
                for kind in self.kinds_of_graph() {
                    forms.push(format!("graph({vertices}, {count}{kind}{numbering})"));
                }
            }
        }
        forms
    }

    /// Returns the words that may follow a graph's counts, the strictest first.
    fn kinds_of_graph(&self) -> Vec<String> {
        let statement = self.statement;
        let direction = if statement.says(ACYCLIC) {
            ", dag"
        } else if statement.says(DIRECTED) {
            ", directed"
        } else {
            ""
        };
        let strictest = if self.allows(LOOPS) { 2 } else { usize::from(self.allows(DOUBLE_EDGES)) };
        let connections: &[&str] = if statement.says(CONNECTED) { &[", connected", ""] } else { &[""] };
        let mut kinds = Vec::new();
        for connection in connections {
            for extra_edges in &["", ", multi", ", multi, loops"][strictest..] {
                kinds.push(format!("{direction}{connection}{extra_edges}"));
            }
        }
        kinds
    }
}

/// Whether a bound is `name`, or something like `name - 1`.
fn starts_with_name(bound: &str, name: &str) -> bool {
    bound.split(' ').next() == Some(name)
}
