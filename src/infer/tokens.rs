//! Splits a statement's prose into words, numbers and marks.

use spec::Spec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProseTokenKind {
    Word,
    Number,
    /// A short text in quotes, without them.
    Quoted,
    Mark,
}

#[derive(Clone, Debug)]
pub struct ProseToken {
    pub kind: ProseTokenKind,
    pub text: String,
    /// The `i` of `a_i`, `a[i]` and `ai`.
    pub index: Option<String>,
    pub follows_space: bool,
}

pub fn split(line: &str) -> Vec<ProseToken> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start().trim_start_matches("- ");
    while let Some(first) = rest.trim_start().chars().next() {
        let follows_space = rest.starts_with(char::is_whitespace);
        rest = rest.trim_start();
        let mut index = None;
        let (kind, text) = if first.is_ascii_digit() {
            (ProseTokenKind::Number, number(&mut rest))
        } else if first.is_ascii_alphabetic() {
            let name = word(&mut rest);
            index = subscript(&mut rest);
            (ProseTokenKind::Word, name)
        } else if first.is_alphabetic() {
            (ProseTokenKind::Word, take(&mut rest, |c| c.is_alphabetic() && !c.is_ascii()).to_owned())
        } else if follows_space && let Some(letter) = in_braces(&mut rest) {
            (ProseTokenKind::Quoted, letter)
        } else if let Some(inside) = in_quotes(&mut rest, first) {
            (ProseTokenKind::Quoted, inside)
        } else {
            rest = &rest[first.len_utf8()..];
            if matches!(first, '`' | '\\') {
                continue;
            }
            (ProseTokenKind::Mark, first.into())
        };
        tokens.push(ProseToken { kind, text, index, follows_space });
        resolve_brackets(&mut tokens);
    }
    tokens
}

/// Programmers has brackets inside its inequalities. If `tokens` end in one, `(= n)` becomes `= n`, and a remark goes.
fn resolve_brackets(tokens: &mut Vec<ProseToken>) {
    let [before @ .., close] = &tokens[..] else { return };
    if !close.is(&[")"]) {
        return;
    }
    let Some(length) = before.iter().rev().take(8).position(|token| token.is(&["("])) else { return };
    let open = before.len() - length - 1;
    match &before[open + 1..] {
        [equals, name] if equals.is(&["="]) && name.is_name() => {
            tokens.pop();
            tokens.remove(open);
        }
        inside @ [_, ..] if inside.iter().all(|token| token.is(&["="]) || token.is_foreign_word()) => {
            tokens.truncate(open)
        }
        _ => {}
    }
}

fn take<'a>(rest: &mut &'a str, belongs: fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    taken
}

/// Words that multiply the number before them, each with its zeros.
const MAGNITUDES: [(&str, usize); 7] =
    [("천만", 7), ("백만", 6), ("만", 4), ("억", 8), ("천", 3), (" million", 6), (" billion", 9)];

/// Also `1,000`, `100 000`, `2e5`, `10만` and the `3.` of `3.10^4`.
fn number(rest: &mut &str) -> String {
    let digits = |c: char| c.is_ascii_digit();
    let mut text = take(rest, digits).to_owned();
    while let Some(separator) = rest.chars().next() {
        let mut after = &rest[separator.len_utf8()..];
        let group = take(&mut after, digits);
        let is_thousands =
            group.len() == 3 && (separator == ',' || (separator.is_whitespace() && group == "000"));
        match separator {
            _ if is_thousands => text += group,
            '.' if group == "10" && after.starts_with('^') => break,
            '.' | 'e' if !group.is_empty() => text += &format!("{separator}{group}"),
            _ => break,
        }
        *rest = after;
    }
    if let Some((word, zeros)) = MAGNITUDES.iter().find(|(word, _)| rest.starts_with(word))
        && text.bytes().all(|byte| byte.is_ascii_digit())
    {
        *rest = &rest[word.len()..];
        text += &"0".repeat(*zeros);
    }
    if text.contains('e') { Spec::number(&text).map_or(text, |value| value.to_string()) } else { text }
}

/// `max_weight` and the `nums1` of `nums1[i]` are one word, and `a_i` is not.
fn word(rest: &mut &str) -> String {
    let letters = |c: char| c.is_ascii_alphabetic();
    let mut text = take(rest, letters).to_owned();
    while let Some(mut after) = rest.strip_prefix('_')
        && let part = take(&mut after, letters)
        && part.len() > 1
        && part != "ij"
    {
        text = format!("{text}_{part}");
        *rest = after;
    }
    let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with('[') || after_digits.starts_with(".length") {
        text += take(rest, |c| c.is_ascii_digit());
    }
    if let Some(after) =
        rest.strip_prefix('\'').filter(|after| text.len() == 1 && !after.starts_with(letters))
    {
        text += "_";
        *rest = after;
    }
    text
}

fn subscript(rest: &mut &str) -> Option<String> {
    let mut parts = Vec::new();
    loop {
        let marked = rest.strip_prefix('_').or_else(|| rest.strip_prefix("\\_"));
        let mut after = marked.unwrap_or(rest);
        let closing = match after.chars().next() {
            Some('[') => after.find(']'),
            Some('{') if marked.is_some() => after.find('}'),
            Some('(') if marked.is_some() => after.find(')'),
            _ => None,
        };
        let part = match closing {
            Some(end) => &std::mem::replace(&mut after, &marked.unwrap_or(rest)[end + 1..])[1..end],
            None if after.starts_with(|c: char| c.is_ascii_digit()) => {
                take(&mut after, |c| c.is_ascii_digit())
            }
            None if marked.is_some() => take(&mut after, |c| c.is_ascii_alphabetic()),
            None => "",
        };
        if part.is_empty() {
            return (!parts.is_empty()).then(|| parts.join(","));
        }
        parts.push(part.trim());
        *rest = after;
    }
}

/// `\texttt{L}` has lost its command, and is still a letter of the input.
fn in_braces(rest: &mut &str) -> Option<String> {
    let mut letters = rest.strip_prefix('{')?.chars();
    let letter = letters.next()?;
    let after = letters.as_str().strip_prefix('}').filter(|after| !after.starts_with(['_', '{', '^']))?;
    *rest = after;
    Some(letter.into())
}

fn in_quotes(rest: &mut &str, opening: char) -> Option<String> {
    let closing = ["\"\"", "''", "“”", "‘’", "«»", "``"]
        .iter()
        .find(|pair| pair.starts_with(opening))?
        .chars()
        .last()?;
    let (inside, after) = rest[opening.len_utf8()..].split_once(closing)?;
    // Code marks also stand around names and formulas.
    let is_literal = opening != '`' || (inside.len() == 1 && !inside.starts_with(char::is_alphanumeric));
    if !is_literal || inside.is_empty() || inside.contains(' ') {
        return None;
    }
    *rest = after;
    Some(inside.to_owned())
}

impl ProseToken {
    pub fn is(&self, texts: &[&str]) -> bool {
        self.kind != ProseTokenKind::Quoted
            && self.index.is_none()
            && texts.iter().any(|text| self.text.eq_ignore_ascii_case(text))
    }

    pub fn is_foreign_word(&self) -> bool {
        self.kind == ProseTokenKind::Word && !self.text.is_ascii()
    }

    /// Could be a variable.
    pub fn is_name(&self) -> bool {
        self.kind == ProseTokenKind::Word && self.text.is_ascii()
    }

    /// Is a variable, and hardly a word of a sentence.
    pub fn is_short_name(&self) -> bool {
        self.is_name() && (self.index.is_some() || self.text.trim_end_matches('_').len() == 1)
    }

    /// Is the "a" of "a string", judging by the tokens after it.
    pub fn is_article(&self, after: &[Self]) -> bool {
        let is_noun =
            |next: &Self| next.is_name() && !next.is_short_name() && !next.is(&["and", "is", "of", "to"]);
        self.is(&["a"]) && after.first().is_some_and(is_noun)
    }

    /// Stands for any item of a list, as `a[i]` does and `a1` does not.
    pub fn is_item(&self) -> bool {
        self.index.as_deref().is_some_and(|index| index.starts_with(['i', 'j']))
    }

    /// What a bound knows it by: `a` for `a_i`, which stands for all, but `d1` for `d_1` and `s_x` for itself.
    pub fn key(&self) -> String {
        match self.index.as_deref() {
            Some(index) if index.parse::<u8>().is_ok() => format!("{}{index}", self.text),
            Some(index @ ("x" | "y" | "z")) => format!("{}_{index}", self.text),
            _ => self.text.clone(),
        }
    }
}
