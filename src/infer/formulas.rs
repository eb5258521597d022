//! Reads the formulas of a statement, such as `2·10^5`, `n(n-1)/2` and `|s|`.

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

pub const MOST_PARTS: usize = 40;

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

    /// Returns `None` if `name_of` does not know one of its keys.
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

    /// How many numbers there are from this one to `last`, with both ends.
    pub fn count_up_to(&self, last: &Self) -> Self {
        let mut count = last.clone();
        count.push(" + 1 - (");
        count.0.extend_from_slice(&self.0);
        count.push(")");
        count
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

/// Returns the values that were read as powers, such as 10^5 for 105, unless the page clearly has lost its powers.
/// It has if it shows none, and has several such numbers or a product such as `2·105`.
pub fn doubtful_powers(tokens: &[ProseToken]) -> Vec<i64> {
    let mut values = Vec::new();
    let mut has_product = false;
    for (at, token) in tokens.iter().enumerate() {
        let power = with_lost_power(&token.text);
        if token.kind == ProseTokenKind::Number && power != token.text {
            values.extend(Spec::number(&power));
            has_product |= at > 0 && tokens[at - 1].is(&["*"]);
        }
    }
    let shows_powers = tokens.iter().any(|token| token.is(&["^"]));
    if !shows_powers && (values.len() > 1 || has_product) { Vec::new() } else { values }
}

/// Copied from a page, 10⁵ becomes 105, and hardly a statement means that number. Likewise 2³¹.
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
