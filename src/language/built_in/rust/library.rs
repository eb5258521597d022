//! Turns the user's own crates, those with a `path`, into modules at the end of a bundle.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use compare::clean::read_text;
use toml::{Table, Value};

use crate::language::tokens::{Syntax, Token, edit, find, scan, starts_with, word};
use crate::support::error::{At, Error, Result};
use crate::support::paths;
use crate::support::units::MIB;

pub struct Library {
    /// As code calls it.
    pub name: String,
    pub root: PathBuf,
    pub entry: PathBuf,
    pub dependencies: Table,
}

impl Library {
    /// Returns `None` for a crate that cannot become a module: one from a registry, or a procedural macro.
    pub fn of(base: &Path, key: &str, dependency: &Value) -> Result<Option<Self>> {
        let Some(path) = dependency.get("path").and_then(Value::as_str) else { return Ok(None) };
        let root = paths::absolute(base, path.as_ref());
        let file = root.join("Cargo.toml");
        let label = paths::label(base, &file);
        let manifest: Table = read_text(&file, MIB).at(&label)?.parse().map_err(Error::new).at(&label)?;
        let lib = |key| manifest.get("lib").and_then(|lib| lib.get(key));
        if lib("proc-macro").and_then(Value::as_bool) == Some(true) {
            return Ok(None);
        }
        let own_name = if dependency.get("package").is_some() { None } else { lib("name") };
        Ok(Some(Self {
            name: own_name.and_then(Value::as_str).unwrap_or(key).replace('-', "_"),
            entry: root.join(lib("path").and_then(Value::as_str).unwrap_or("src/lib.rs")),
            dependencies: manifest.get("dependencies").and_then(Value::as_table).cloned().unwrap_or_default(),
            root,
        }))
    }
}

/// The code of the crate `name` as a module of that name, and the macros that it exports.
///
/// An exported macro lands in the bundle's root, where it would clash with a `use` of it. So it gets a longer name
/// there, and its own name in the module.
pub fn as_module(name: &str, code: &str) -> (String, Vec<String>) {
    let tokens = scan(code, Syntax::Rust);
    let mut edits = Vec::new();
    let mut macros = Vec::new();
    let mut is_exported = false;
    for (at, token) in tokens.iter().enumerate() {
        let rest = &tokens[at..];
        is_exported |= starts_with(rest, &["[", "macro_export"]);
        if matches!(token.text, "crate" | "$crate") && starts_with(&rest[1..], &[":", ":"]) {
            edits.push((token.span(), format!("{}::{name}", token.text)));
        } else if let [_, _, own, open, ..] = rest
            && starts_with(rest, &["macro_rules", "!"])
            && std::mem::take(&mut is_exported)
        {
            edits.push((own.span(), format!("__{name}_{}", own.text)));
            if let Some(close) = rest[4..].iter().find(|it| it.depth == open.depth && open.text == "{") {
                edits.push((close.span(), format!("}}\n{}", alias(name, own.text))));
            }
            if !macros.iter().any(|known| known == own.text) {
                macros.push(own.text.to_owned());
            }
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    let exports: String =
        macros.iter().map(|own| format!("pub use crate::__{name}_{own} as {own};\n")).collect();
    (format!("\n#[allow(warnings)]\npub mod {name} {{\n{}{exports}}}\n", edit(code, &edits)), macros)
}

/// An `extern crate alloc;` names that crate for all modules only if it is in the root, which a library no longer is.
/// So such statements of Rust's own crates are repeated in the root of the bundle.
pub fn with_standard_crates(solution: &str, modules: &str) -> String {
    let own = scan(solution, Syntax::Rust);
    let tokens = scan(modules, Syntax::Rust);
    let mut statements = BTreeSet::new();
    let mut edits = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let name = word(&tokens, at + 2);
        let is_extern = token.depth == 1 && starts_with(&tokens[at..], &["extern", "crate"]);
        if !is_extern || !matches!(name, "alloc" | "core" | "std") {
            continue;
        }
        // Only the root may have this attribute, and `std` gives the same macros.
        if let Some(start) = ending(&tokens[..at], &["#", "[", "macro_use", "]"]) {
            edits.push((start..token.start, String::new()));
        }
        let mut words = vec!["extern", "crate", name];
        if word(&tokens, at + 3) == "as" {
            words.extend(["as", word(&tokens, at + 4)]);
        } else if name != "alloc" {
            continue;
        }
        if find(&own, 0, &words).is_none() {
            statements.insert(format!("{};\n", words.join(" ")));
        }
    }
    edit(modules, &edits) + &String::from_iter(statements)
}

/// For code that knows a macro from its place in the text, and not by a path.
fn alias(library: &str, own: &str) -> String {
    format!(
        "#[allow(unused)] macro_rules! {own} {{ ($($t:tt)*) => {{ crate::__{library}_{own}!{{$($t)*}} }} }}"
    )
}

/// Makes every path that starts with the crate `name` start with its module.
pub fn redirect(code: &str, name: &str, macros: &[String]) -> String {
    let tokens = scan(code, Syntax::Rust);
    let mut edits = Vec::<(Range<usize>, String)>::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.text == name) {
        let before = &tokens[..at];
        let after = &tokens[at + 1..];
        let end = after.iter().find(|it| it.text == ";").unwrap_or(token).span().end;
        // In the root the module has that name already.
        let is_needless = token.depth == 0 && starts_with(after, &[";"]);
        let plain_use =
            if is_needless { String::new() } else { format!("use crate::{}", &code[token.start..end]) };
        if let Some(start) = ending(before, &["#", "[", "macro_use", "]", "extern", "crate"]) {
            let aliases: Vec<_> = macros.iter().map(|own| alias(name, own)).collect();
            edits.push((start..end, aliases.join("\n") + &plain_use));
        } else if let Some(start) = ending(before, &["extern", "crate"]) {
            edits.push((start..end, plain_use));
        } else if let Some(start) = ending(before, &["use"])
            && is_needless
        {
            edits.push((start..end, String::new()));
        } else if let Some(start) = ending(before, &[":", ":"]) {
            let previous = at.checked_sub(3).map(|at| tokens[at]);
            let continues_a_path =
                previous.is_some_and(|it| it.span().end == start && !"({[<,;=&".contains(it.text));
            if !continues_a_path {
                edits.push((start..start, "crate".into()));
            }
        } else if starts_with(after, &[":", ":"]) || ending(before, &["use"]).is_some() {
            edits.push((token.start..token.start, "crate::".into()));
        }
    }
    edit(code, &edits)
}

/// Where `words` start, if `tokens` end with them.
fn ending(tokens: &[Token], words: &[&str]) -> Option<usize> {
    let last = &tokens[tokens.len().checked_sub(words.len())?..];
    starts_with(last, words).then(|| last[0].start)
}
