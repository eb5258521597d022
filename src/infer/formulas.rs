//! Reads the inequalities of a statement, such as `1 ≤ a, b ≤ n ≤ 2·10^5`.

use spec::Spec;

use super::quantity::korean_key;
use super::tokens::{ProseToken, ProseTokenKind};

#[derive(Clone, Debug, PartialEq)]
pub enum FormulaPart {
    /// As a spec would write it.
    Text(String),
    /// `|s|` is the length of `s`.
    Key(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formula(pub Vec<FormulaPart>);

/// `sides[i]` stands in the relation `marks[i]` to `sides[i + 1]`: `<`, `≤`, `=` or `≠`.
#[derive(Debug, Default)]
pub struct Inequality {
    pub sides: Vec<Vec<Formula>>,
    pub marks: Vec<char>,
    /// The position of the passage that has it.
    pub passage: Option<usize>,
}

const MOST_PARTS: usize = 40;

impl Inequality {
    /// The names that it gives an upper bound.
    pub fn bounded_keys(&self) -> Vec<&str> {
        let sides = self.sides.iter().zip(&self.marks).filter(|(_, mark)| matches!(mark, '<' | '≤'));
        sides.flat_map(|(side, _)| side).filter_map(Formula::key).collect()
    }

    /// No integer of a spec reaches 10^100, so `x ≤ 10^100` becomes `1 ≤ |x| ≤ 100`. Returns the names that it is
    /// about, or none if it stays as it is.
    pub fn count_digits_if_huge(&mut self) -> Vec<String> {
        const MOST_DIGITS: i64 = 18;
        let [.., names, most] = &self.sides[..] else { return Vec::new() };
        let most = most[0].text(&|_| None).unwrap_or_default();
        let digits = most.strip_prefix("10^").and_then(Spec::number).filter(|&digits| digits > MOST_DIGITS);
        let keys: Vec<_> = names.iter().filter_map(Formula::key).map(str::to_owned).collect();
        let (Some(digits), Some('<' | '≤'), false) = (digits, self.marks.last(), keys.is_empty()) else {
            return Vec::new();
        };
        let lengths = keys.iter().map(|key| Formula(vec![FormulaPart::Key(format!("|{key}|"))])).collect();
        self.sides = vec![vec![Formula::number(1)], lengths, vec![Formula::number(digits)]];
        self.marks = vec!['≤', '≤'];
        keys
    }

    /// The number at its upper end.
    pub fn upper_value(&self) -> Option<i64> {
        self.marks.last().filter(|mark| matches!(mark, '<' | '≤'))?;
        self.sides.last()?.first()?.value()
    }
}

impl Formula {
    pub fn number(value: i64) -> Self {
        Self(vec![FormulaPart::Text(value.to_string())])
    }

    pub fn key(&self) -> Option<&str> {
        if let [FormulaPart::Key(key)] = &self.0[..] { Some(key) } else { None }
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(|part| if let FormulaPart::Key(key) = part { Some(key.as_str()) } else { None })
    }

    /// `None` if `name_of` does not know one of its keys.
    pub fn text(&self, name_of: &dyn Fn(&str) -> Option<String>) -> Option<String> {
        let part = |part: &FormulaPart| match part {
            FormulaPart::Text(text) => Some(text.clone()),
            FormulaPart::Key(key) => name_of(key),
        };
        self.0.iter().map(part).collect()
    }

    pub fn value(&self) -> Option<i64> {
        Spec::number(&self.text(&|_| None)?)
    }

    pub fn minus_one(mut self) -> Self {
        self.push(" - 1");
        self
    }

    /// The longest formula at the start of `tokens`, which then lose it.
    pub fn read(tokens: &mut &[ProseToken]) -> Option<Self> {
        let mut formula = Self::default();
        formula.sum(tokens)?;
        formula.clear_decimals();
        Some(formula)
    }

    /// A spec counts in integers, so `1.5 * 10^5` becomes `15 * 10^5 / 10`.
    fn clear_decimals(&mut self) {
        let is = |part: &FormulaPart, mark: &str| matches!(part, FormulaPart::Text(text) if text == mark);
        if self.0.iter().any(|part| is(part, " + ") || is(part, " - ")) {
            return;
        }
        let start = usize::from(is(&self.0[0], "-"));
        if let [FormulaPart::Text(number), times, ..] = &mut self.0[start..]
            && is(times, " * ")
            && let Some((whole, decimals)) = number.split_once('.')
        {
            let divisor = format!(" / 1e{}", decimals.len());
            *number = format!("{whole}{decimals}").trim_start_matches('0').to_owned();
            self.push(&divisor);
        }
    }

    fn push(&mut self, text: &str) {
        self.0.push(FormulaPart::Text(text.to_owned()));
    }

    /// Adds the number of pairs among `name` things.
    fn push_pairs(&mut self, name: &ProseToken) {
        for text in [" * (", " - 1) / 2"] {
            self.0.push(FormulaPart::Key(name.key()));
            self.push(text);
        }
    }

    fn sum(&mut self, tokens: &mut &[ProseToken]) -> Option<()> {
        *tokens = self.operand(tokens)?;
        while let [next, after @ ..] = *tokens {
            let is_tight = |token: &ProseToken| !token.follows_space;
            let (mark, rest) = match next.text.as_str() {
                "^" => ("^".into(), after),
                mark @ ("+" | "-" | "*" | "/") => (format!(" {mark} "), after),
                "." if is_tight(next)
                    && after.first().is_some_and(|ten| is_tight(ten) && ten.text == "10") =>
                {
                    (" * ".into(), after)
                }
                "mod" | "bmod" => (" % ".into(), after),
                _ if is_tight(next) && (next.is_short_name() || next.text == "(") => (" * ".into(), *tokens),
                _ => break,
            };
            // In "at most 100 - the number of days", the dash is no minus.
            let is_prose =
                next.text == "-" && after.first().is_some_and(|word| word.is_name() && !word.is_short_name());
            let length = self.0.len();
            self.push(&mark);
            match self.operand(rest) {
                Some(rest) if !is_prose => *tokens = rest,
                _ => {
                    self.0.truncate(length);
                    break;
                }
            }
        }
        Some(())
    }

    /// Returns what follows it.
    fn operand<'a>(&mut self, tokens: &'a [ProseToken]) -> Option<&'a [ProseToken]> {
        if self.0.len() > MOST_PARTS {
            return None;
        }
        let (key, rest) = match tokens {
            [minus, rest @ ..] if minus.is(&["-"]) => {
                self.push("-");
                return self.operand(rest);
            }
            [number, rest @ ..] if number.kind == ProseTokenKind::Number => {
                self.push(&with_lost_power(&number.text));
                return Some(rest);
            }
            [_, name, call, two, _, rest @ ..] if call.is(&["choose"]) && two.is(&["2"]) => {
                self.push_pairs(name);
                return Some(rest);
            }
            [open, rest @ ..] if open.is(&["(", "{"]) => return self.in_brackets(rest),
            [call, open, rest @ ..] if call.is(&["min", "max"]) && open.is(&["(", "{"]) => {
                self.push(&call.text.to_lowercase());
                let has_both = open.is(&["{"]) && rest.first().is_some_and(|inner| inner.is(&["("]));
                return if has_both {
                    self.in_brackets(&rest[1..])?.get(1..)
                } else {
                    self.in_brackets(rest)
                };
            }
            [call, open, rest @ ..] if call.is(&["frac", "dfrac"]) && open.is(&["{"]) => {
                let rest = self.in_brackets(rest)?;
                self.push(" / ");
                return self.operand(rest);
            }
            [call, _, name, _, _, two, _, rest @ ..] if call.is(&["binom"]) && two.is(&["2"]) => {
                self.push_pairs(name);
                return Some(rest);
            }
            [bar, name, end, rest @ ..] if bar.is(&["|"]) && end.is(&["|"]) => {
                (format!("|{}|", name.key()), rest)
            }
            [len, _, name, end, rest @ ..] if len.is(&["len"]) && end.is(&[")"]) => {
                (format!("|{}|", name.key()), rest)
            }
            [name, dot, length, rest @ ..]
                if dot.is(&["."]) && length.is(&["length", "size"]) && !length.follows_space =>
            {
                (format!("|{}{}|", name.text, if name.index.is_some() { "[]" } else { "" }), rest)
            }
            [_, dot, value, rest @ ..] if dot.is(&["."]) && value.is(&["val"]) => (value.key(), rest),
            [name, rest @ ..] if name.is_name() => korean_key(tokens).unwrap_or((name.key(), rest)),
            _ => return None,
        };
        self.0.push(FormulaPart::Key(key));
        Some(rest)
    }

    fn in_brackets<'a>(&mut self, mut tokens: &'a [ProseToken]) -> Option<&'a [ProseToken]> {
        self.push("(");
        loop {
            self.sum(&mut tokens)?;
            let (next, rest) = tokens.split_first()?;
            tokens = rest;
            match next.text.as_str() {
                "," => self.push(", "),
                ")" | "}" => break,
                _ => return None,
            }
        }
        self.push(")");
        Some(tokens)
    }
}

/// Copied from a page, 10⁵ becomes 105, and no statement means that number. Likewise 2³¹.
fn with_lost_power(number: &str) -> String {
    if let Some(power @ ("31" | "32")) = number.strip_prefix('2') {
        return format!("2^{power}");
    }
    match number
        .strip_prefix("10")
        .filter(|power| !power.starts_with('0'))
        .and_then(|power| power.parse::<u8>().ok())
    {
        Some(power @ 3..=18) => format!("1e{power}"),
        _ => number.to_owned(),
    }
}

pub fn chains(mut tokens: &[ProseToken]) -> Vec<Inequality> {
    let mut chains = Vec::new();
    while !tokens.is_empty() {
        let mut rest = tokens;
        match chain(&mut rest) {
            Some(chain) => chains.push(chain),
            None => rest = &tokens[1..],
        }
        tokens = rest;
    }
    chains
}

fn mark(tokens: &[ProseToken]) -> Option<char> {
    tokens.first().filter(|token| token.is(&["<", "≤", ">", "≥", "=", "≠"]))?.text.chars().next()
}

fn chain(tokens: &mut &[ProseToken]) -> Option<Inequality> {
    let mut chain = Inequality { sides: vec![side(tokens, "<≤>≥")?], ..Inequality::default() };
    let mut has_dots = false;
    while let Some(mark) = mark(tokens) {
        let mut rest = &tokens[1..];
        if let [dots, _, after @ ..] = rest
            && dots.is(&["…"])
        {
            has_dots = true;
            rest = after;
        }
        let Some(side) = side(
            &mut rest,
            if "<≤".contains(mark) {
                "<≤"
            } else if ">≥".contains(mark) {
                ">≥"
            } else {
                ""
            },
        ) else {
            break;
        };
        chain.sides.push(side);
        chain.marks.push(mark);
        *tokens = rest;
    }
    if has_dots {
        // In `1 ≤ a_1 < … < a_n`, the first item stands for the whole list.
        for part in chain.sides.iter_mut().flatten().flat_map(|formula| &mut formula.0) {
            if let FormulaPart::Key(key) = part {
                key.truncate(key.trim_end_matches(char::is_numeric).len());
            }
        }
    }
    let falls = |mark: &char| ">≥".contains(*mark);
    if chain.marks.iter().any(falls) {
        if chain.marks.iter().any(|mark| "<≤".contains(*mark)) {
            return None;
        }
        chain.sides.reverse();
        chain.marks.reverse();
        chain
            .marks
            .iter_mut()
            .filter(|mark| falls(mark))
            .for_each(|mark| *mark = if *mark == '>' { '<' } else { '≤' });
    }
    (!chain.marks.is_empty()).then_some(chain)
}

/// One formula, or a list of names if one of `marks` follows it. Any other comma ends the chain.
fn side(tokens: &mut &[ProseToken], marks: &str) -> Option<Vec<Formula>> {
    let mut list = vec![Formula::read(tokens)?];
    let mut rest = *tokens;
    while list.len() < MOST_PARTS && rest.first().is_some_and(|comma| comma.is(&[","])) {
        rest = &rest[1..];
        if rest.first().is_some_and(|dots| dots.is(&["…"])) {
            rest = &rest[1..];
        } else {
            list.extend(Formula::read(&mut rest));
        }
    }
    if list.iter().all(|formula| formula.key().is_some())
        && mark(rest).is_some_and(|mark| marks.contains(mark))
    {
        *tokens = rest;
    } else {
        list.truncate(1);
    }
    Some(list)
}
