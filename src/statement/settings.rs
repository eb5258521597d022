//! Writes what a page says as the settings of its problem.

use std::time::Duration;

use compare::AnyOrder;

use super::limits::Limits;
use super::page::Page;
use crate::support::units::{KIB, MIB};

impl Page {
    /// Returns what the page says as keys of `problem.toml`.
    pub fn settings(&self) -> toml::Table {
        let mut table = toml::Table::new();
        if let Some(function) = &self.examples.function {
            table.insert("function".into(), function.name.clone().map_or(true.into(), Into::into));
            if !function.arguments.is_empty() {
                table.insert("arguments".into(), function.arguments.clone().into());
            }
        }
        let keys: [(&str, Option<toml::Value>); 11] = [
            ("site", self.site.map(|site| site.id.into())),
            ("time_limit", self.time_limit()),
            ("memory_limit", self.limits.memory.map(size)),
            ("input_file", self.input_file.clone().map(Into::into)),
            ("output_file", self.output_file.clone().map(Into::into)),
            ("tolerance", self.tolerance.map(Into::into)),
            ("any_order", self.order()),
            ("compare", self.comparison().map(Into::into)),
            ("ignore_case", self.ignore_case().map(Into::into)),
            ("interactive", self.is_interactive.then_some(true.into())),
            ("many_answers", self.many_answers.as_ref().map(|_| true.into())),
        ];
        for (key, value) in keys {
            table.extend(value.map(|value| (key.to_owned(), value)));
        }
        table
    }

    /// A table by language is final: the site adds no extra time to it.
    fn time_limit(&self) -> Option<toml::Value> {
        let Limits { time, time_by_language, has_no_extra_time, .. } = &self.limits;
        let default = *time_by_language.get("cpp").filter(|_| !self.is_on("baekjoon")).or(time.as_ref())?;
        let mut table = toml::Table::new();
        for (language, &own) in time_by_language.iter().filter(|(_, own)| **own != default) {
            table.insert((*language).into(), seconds(own));
        }
        // Baekjoon's list is for a few languages, and the others would lose their extra time.
        if !has_no_extra_time && (table.is_empty() || self.is_on("baekjoon")) {
            return Some(seconds(default));
        }
        table.insert("default".into(), seconds(default));
        Some(table.into())
    }

    fn order(&self) -> Option<toml::Value> {
        match self.any_order {
            AnyOrder::No => None,
            AnyOrder::Outer => Some(true.into()),
            AnyOrder::Nested => Some("nested".into()),
            AnyOrder::Inner => Some("inner".into()),
        }
    }

    /// A site alone lets `3.5` pass for `3.50`. A page that states no tolerance wants the digits as they are.
    fn comparison(&self) -> Option<&'static str> {
        if self.has_unordered_lines {
            return Some("unordered");
        }
        if self.tolerance.is_some() || !self.is_lenient_by_site() || !self.answer_words().any(is_decimal) {
            return None;
        }
        Some(if self.is_on("codeforces") || self.is_on("atcoder") { "tokens" } else { "lines" })
    }

    /// A site alone lets `Yes` pass for `YES`. A page that allows it says so.
    fn ignore_case(&self) -> Option<bool> {
        if self.allows_any_case {
            return Some(true);
        }
        (self.is_lenient_by_site() && self.answer_words().any(is_yes_or_no)).then_some(false)
    }

    /// Kattis ignores letter case whatever the page says.
    fn is_lenient_by_site(&self) -> bool {
        self.site.is_some() && !self.is_on("kattis") && self.examples.function.is_none()
    }

    fn is_on(&self, id: &str) -> bool {
        self.site.is_some_and(|site| site.id == id)
    }

    fn answer_words(&self) -> impl Iterator<Item = &str> {
        self.examples.results().flat_map(str::split_whitespace)
    }
}

fn is_decimal(word: &str) -> bool {
    word.contains('.') && word.parse::<f64>().is_ok()
}

fn is_yes_or_no(word: &str) -> bool {
    word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("no")
}

fn seconds(time: Duration) -> toml::Value {
    format!("{}s", time.as_secs_f64()).into()
}

fn size(bytes: u64) -> toml::Value {
    if bytes.is_multiple_of(MIB) {
        format!("{}MiB", bytes / MIB).into()
    } else {
        format!("{}KiB", bytes / KIB).into()
    }
}
