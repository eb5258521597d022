//! A copy of the user's file, line for line, beside a driver that calls it by reflection.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use crate::language::steps::{Original, Staged};
use crate::language::tokens::{self, Syntax, Token};

const ENTRY: &str = "JudgeDriver.java";
const IMPLICIT_IMPORTS: &str =
    "import java.util.*; import java.util.function.*; import java.util.stream.*; import java.math.*; ";

pub fn wrap(source: &Original, function: &str) -> Result<Staged> {
    let text = source.text;
    let tokens = tokens::scan(text, Syntax::Java);
    let (package, declarations) = split_package(&tokens);
    let class = format!("{package}{}", owner(&tokens, function));
    let driver = include_str!("drivers/JudgeDriver.java")
        .replacen("{function}", function, 1)
        .replacen("{class}", &class, 1);

    let mut edits = Vec::new();
    edits.extend(declarations.first().map(|first| (first.start..first.start, IMPLICIT_IMPORTS.into())));
    for (at, token) in declarations.iter().enumerate() {
        if token.text == "public" && token.depth == 0 {
            // Without it the copy may keep the user's file name, which messages then show.
            edits.push(tokens::blank(text, token.span()));
        } else if tokens::starts_with(&declarations[at..], &["FileDescriptor", ".", "out"]) {
            // `System.setOut` does not reach this way to the real stdout.
            edits.push((declarations[at + 2].span(), "err".into()));
        }
    }

    let stem = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let mut staged = Staged::with_entry(ENTRY, driver);
    staged.add("JudgeJson.java", include_str!("drivers/JudgeJson.java"));
    staged.add(&format!("{stem}.java"), tokens::edit(text, &edits));
    for (name, sibling) in siblings(source.path, text) {
        // The files beside the source can be other people's solutions.
        let file = source.path.with_file_name(&name);
        if !source.confined || (source.modules.contains(&file) && !file.is_symlink()) {
            staged.add(&name, sibling);
        }
    }
    Ok(staged)
}

/// The package as a prefix of class names, and the tokens after its line.
fn split_package<'a, 'b>(tokens: &'a [Token<'b>]) -> (String, &'a [Token<'b>]) {
    match tokens.iter().position(|token| token.text == ";") {
        Some(end) if tokens[0].text == "package" => {
            let name = tokens[1..end].iter().map(|token| token.text);
            (name.chain(["."]).collect(), &tokens[end + 1..])
        }
        _ => (String::new(), tokens),
    }
}

/// The name and the body of each top-level type.
fn types<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = (&'b str, &'a [Token<'b>])> {
    (1..tokens.len())
        .filter(|&at| tokens[at].depth == 0 && tokens[at].text.chars().all(tokens::is_word_character))
        .filter(|&at| matches!(tokens[at - 1].text, "class" | "interface" | "enum" | "record"))
        .map(|at| (tokens[at].text, tokens::body(&tokens[at..])))
}

/// `Solution`, unless only another class has the method.
fn owner<'a>(tokens: &[Token<'a>], function: &str) -> &'a str {
    types(tokens)
        .min_by_key(|(name, body)| (tokens::find(body, 1, &[function, "("]).is_none(), *name != "Solution"))
        .map_or("Solution", |(name, _)| name)
}

/// The files beside `source` that declare the classes it names, and so on for those.
fn siblings(source: &Path, text: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    seen.extend(source.file_stem().map(|stem| stem.to_string_lossy().into_owned()));
    let mut pending = vec![text.to_owned()];
    while let Some(text) = pending.pop() {
        let tokens = tokens::scan(&text, Syntax::Java);
        seen.extend(types(&tokens).map(|(name, _)| name.to_owned()));
        for word in tokens.iter().map(|token| token.text) {
            if !word.starts_with(char::is_alphabetic) || !seen.insert(word.to_owned()) {
                continue;
            }
            let name = format!("{word}.java");
            let Ok(bytes) = std::fs::read(source.with_file_name(&name)) else { continue };
            let sibling = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
            if types(&tokens::scan(&sibling, Syntax::Java)).any(|(declared, _)| declared == word) {
                pending.push(sibling.clone());
                found.push((name, sibling));
            }
        }
    }
    found
}
