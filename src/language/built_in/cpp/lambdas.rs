//! LeetCode compiles as C++23, where `auto f = [&](this auto&& f, int n)` is the usual recursive lambda.
//! GCC before 14 lacks that, so the lambda is given itself as an argument instead: `f(f, n)`.

use std::ops::Range;

use crate::language::tokens::{Token, starts_with};

/// Edits that keep the lines. A use that they miss is left a compile error.
pub fn without_explicit_this(tokens: &[Token]) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    for at in 0..tokens.len() {
        if !starts_with(&tokens[at..], &["]", "(", "this", "auto"]) {
            continue;
        }
        let before = &tokens[..tokens[..at].iter().rposition(|token| token.text == "[").unwrap_or(0)];
        let [.., variable, Token { text: "=", .. }] = before else { continue };
        let scope = &tokens[at..];
        let scope = &scope[..scope.iter().take_while(|token| token.depth >= variable.depth).count()];
        let Some(parameter) = scope.iter().skip(4).find(|token| token.text != "&") else { continue };
        edits.push((scope[2].span(), "    ".into()));
        for words in scope.windows(5) {
            let [far, near, name, open, next] = [0, 1, 2, 3, 4].map(|at| words[at].text);
            let is_member = matches!((far, near), (_, ".") | ("-", ">") | (":", ":"));
            if (name == variable.text || name == parameter.text) && open == "(" && !is_member {
                edits.push((words[3].span(), format!("({name}{}", if next == ")" { "" } else { ", " })));
            }
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    // Two lambdas can both call their parameter `self`.
    edits.dedup();
    edits
}
