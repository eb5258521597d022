//! The entry includes the user's file at the crate root, and inference finds the types.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use crate::language::steps::{Original, Staged};
use crate::language::tokens::{self, Syntax, Token};
use crate::support::paths;

const ENTRY: &str = "judge_main.rs";

pub fn wrap(source: &Original, function: &str) -> Result<Staged> {
    let text = source.text;
    let tokens = tokens::scan(text, Syntax::Rust);
    let mut staged = Staged { entry: Some(ENTRY.into()), ..Staged::default() };
    staged.add("judge_driver.rs", include_str!("drivers/driver.rs"));
    staged.add("judge_json.rs", include_str!("drivers/judge_json.rs"));
    let mut entry = String::from("#![allow(dead_code)]\n");

    // `include!` refuses inner attributes, so a file that opens with some is included as a copy.
    let header = inner_attributes(&tokens);
    let mut included = source.unicode_path()?.to_owned();
    if source.is_utf16() || !header.is_empty() {
        for attribute in header.iter().map(|span| &text[span.clone()]) {
            // The user's bans are not the driver's.
            if attribute.starts_with('#') && !attribute.contains("forbid") && !attribute.contains("deny") {
                entry += &format!("{attribute}\n");
            }
        }
        let mut edits: Vec<_> = header.into_iter().map(|span| tokens::blank(text, span)).collect();
        let header_end = edits.last().map_or(0, |(span, _)| span.end);
        let items = &tokens[tokens.partition_point(|token| token.start < header_end)..];
        edits.extend(absolute_paths(items, paths::parent(source.path)));
        included = paths::file_name(source.path);
        staged.add(&included, tokens::edit(text, &edits));
    }

    let main = if tokens::find(&tokens, 0, &["fn", "main"]).is_some() {
        entry += "#![no_main]\n";
        "#[unsafe(export_name = \"main\")]\n\
         extern \"C\" fn judge_main(_: i32, _: *const *const u8) -> i32 {\n\
         ::std::panic::catch_unwind(judge_call).map_or(101, |()| 0)\n\
         }"
    } else {
        "fn main() { judge_call() }"
    };
    entry += &format!("mod judge_driver;\nmod judge_json;\ninclude!({included:?});\n{main}\n");
    if lacks_solution_type(&tokens) {
        entry += "pub struct Solution;\n";
    }
    entry += &format!("fn judge_call() {{\n{}\n}}\n", call(&tokens, function));
    staged.add(ENTRY, entry);
    Ok(staged)
}

/// The body of the function that reads the arguments, calls the solution and prints the result.
fn call(tokens: &[Token], function: &str) -> String {
    let snake_case = snake_case(function);
    let found = [function, &snake_case].into_iter().find_map(|name| {
        let method = methods(tokens).find_map(|body| Some(&body[tokens::find(body, 1, &["fn", name])?..]));
        let free = || Some(("", name, &tokens[tokens::find(tokens, 0, &["fn", name])?..]));
        method.map(|declaration| ("Solution::", name, declaration)).or_else(free)
    });
    let Some((owner, name, declaration)) = found else {
        return format!(
            "compile_error!(\"judge driver: the file defines no function `{function}`, \
             free or in `impl Solution`\");"
        );
    };
    let (mut parameters, returns) = signature(declaration);
    let has = |parameter: &[Token], word| parameter.iter().any(|token| token.text == word);
    let mut callee = format!("{owner}{name}");
    if parameters.first().is_some_and(|first| has(first, "self")) {
        parameters.remove(0);
        callee = format!("({}).{name}", instance(tokens));
    }
    let count = parameters.len();
    let mut arguments = vec!["judge_case.argument()"; count];
    let start = format!("let judge_case = judge_driver::Case::read({name:?}, {count});");
    if !returns && parameters.first().is_some_and(|first| has(first, "&") && has(first, "mut")) {
        arguments[0] = "judge_first";
        let arguments = arguments.join(", ");
        format!("{start}\njudge_case.answer_in_place(|judge_first| {callee}({arguments}));")
    } else {
        format!("{start}\njudge_case.answer(&{callee}({}));", arguments.join(", "))
    }
}

/// LeetCode's `twoSum` is `two_sum` in Rust, and one setting serves every language.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for character in name.chars() {
        if character.is_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = character.is_lowercase() || character.is_numeric();
        snake.extend(character.to_lowercase());
    }
    snake
}

/// The bodies of the `impl` blocks of `Solution`.
fn methods<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    (1..tokens.len())
        .filter(|&at| tokens[at].depth == 0 && matches!(tokens[at - 1].text, "impl" | "for"))
        .filter(|&at| tokens[at].text == "Solution")
        .map(|at| tokens::body(&tokens[at..]))
}

fn lacks_solution_type(tokens: &[Token]) -> bool {
    let declares = |statement: &[Token]| {
        let imports = statement.iter().find(|token| token.depth == 0 && token.text == "use");
        let mut names = statement.iter().filter(|token| token.text == "Solution");
        imports.is_some_and(|import| names.any(|name| name.start > import.start))
            || ["struct", "enum", "type"]
                .iter()
                .any(|kind| tokens::find(statement, 0, &[kind, "Solution"]).is_some())
    };
    methods(tokens).next().is_some() && !tokens.split(|token| token.text == ";").any(declares)
}

fn instance(tokens: &[Token]) -> &'static str {
    if methods(tokens).any(|body| tokens::find(body, 1, &["fn", "new", "(", ")"]).is_some()) {
        "Solution::new()"
    } else if tokens::find(tokens, 0, &["struct", "Solution"])
        .is_some_and(|at| !tokens::body(&tokens[at..]).is_empty())
    {
        "<Solution as Default>::default()"
    } else {
        "Solution {}"
    }
}

/// The parameters of the function declared here, and whether it returns a value.
fn signature<'a, 'b>(declaration: &'a [Token<'b>]) -> (Vec<&'a [Token<'b>]>, bool) {
    let mut parameters = Vec::new();
    let mut start = None;
    let mut nesting = 0;
    for (at, token) in declaration.iter().enumerate().skip(1) {
        match (token.text, nesting) {
            ("(", 0) => (start, nesting) = (Some(at + 1), 1),
            ("," | ")", 1) if start.is_some() => {
                parameters.extend(start.replace(at + 1).map(|from| &declaration[from..at]));
                if token.text == ")" {
                    parameters.retain(|parameter| !parameter.is_empty());
                    let rest = &declaration[at + 1..];
                    let returns = tokens::starts_with(rest, &["-", ">"])
                        && !tokens::starts_with(&rest[2..], &["(", ")"]);
                    return (parameters, returns);
                }
            }
            (">", _) if declaration[at - 1].text == "-" => {}
            ("(" | "[" | "<", _) => nesting += 1,
            (")" | "]" | ">", _) => nesting -= 1,
            _ => {}
        }
    }
    (Vec::new(), true)
}

/// The `#![...]` attributes and `//!` comments with which the file opens.
fn inner_attributes(mut tokens: &[Token]) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    while let Some(first) = tokens.first() {
        let last = if tokens::is_inner_doc(first.text) {
            Some(0)
        } else if tokens::starts_with(tokens, &["#", "!", "["]) {
            tokens.iter().position(|token| token.text == "]")
        } else {
            None
        };
        let Some(last) = last else { break };
        spans.push(first.start..tokens[last].span().end);
        tokens = &tokens[last + 1..];
    }
    spans
}

/// Edits that let a copy of the file find the modules and includes beside the original.
fn absolute_paths(tokens: &[Token], folder: &Path) -> Vec<(Range<usize>, String)> {
    let literal = |relative: &str| format!("{:?}", folder.join(relative).to_string_lossy());
    let mut edits = Vec::new();
    let (mut item, mut has_path) = (0, false);
    for (at, token) in tokens.iter().enumerate() {
        let words: Vec<_> = tokens[at..].iter().take(4).map(|token| token.text).collect();
        match words[..] {
            ["[", "path", "=", path] | ["include" | "include_str" | "include_bytes", "!", "(", path]
                if token.depth == 0 || token.text != "[" =>
            {
                has_path |= token.text == "[";
                if let Ok(relative) = serde_json::from_str::<String>(path) {
                    edits.push((tokens[at + 3].span(), literal(&relative)));
                }
            }
            ["mod", name, ";", ..] if token.depth == 0 && !has_path => {
                let flat = format!("{name}.rs");
                let file = if folder.join(&flat).exists() { flat } else { format!("{name}/mod.rs") };
                let start = tokens[item].start;
                edits.push((start..start, format!("#[path = {}] ", literal(&file))));
            }
            [";" | "}", ..] if token.depth == 0 => (item, has_path) = (at + 1, false),
            _ => {}
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    edits
}
