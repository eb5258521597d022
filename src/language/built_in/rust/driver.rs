//! The entry includes the user's file at the crate root, and inference finds the types.

use std::ops::Range;
use std::path::Path;

use crate::language::declarations::{Declaration, words};
use crate::language::function::{Callee, plain};
use crate::language::steps::{Original, Staged};
use crate::language::tokens::{self, Syntax, Token};
use crate::support::error::Result;
use crate::support::paths;

const ENTRY: &str = "judge_main.rs";

/// The types that LeetCode gives unasked, each with the module that defines and converts it.
const NODES: [(&str, &str, &str); 2] = [
    ("ListNode", "judge_list", include_str!("drivers/list.rs")),
    ("TreeNode", "judge_tree", include_str!("drivers/tree.rs")),
];

/// The words of the types that the driver can pass.
const PASSABLE: &str = "i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 bool char str String \
    Vec VecDeque Option Box Rc RefCell ListNode TreeNode mut";

pub fn wrap(source: &Original, callee: &Callee) -> Result<Staged> {
    let text = source.text;
    let tokens = tokens::scan(text, Syntax::Rust);
    let mut staged = Staged { entry: Some(ENTRY.into()), ..Staged::default() };
    staged.add("judge_driver.rs", include_str!("drivers/driver.rs"));
    staged.add("judge_json.rs", include_str!("drivers/judge_json.rs"));
    let mut entry = String::from("#![allow(dead_code)]\n");

    // `include!` refuses inner attributes, so a file that opens with some is included as a copy.
    let header = inner_attributes(&tokens);
    // It also refuses the doc comment with which LeetCode ends a class, since no item follows.
    let tail = tokens.last().map_or(0, |last| last.span().end)..text.len();
    let has_loose_doc = ["/**", "///"].iter().any(|start| text[tail.clone()].contains(start));
    let mut included = source.unicode_path()?.to_owned();
    if source.needs_copy() || !header.is_empty() || has_loose_doc {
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
        edits.push(tokens::blank(text, tail));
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
    for (_, module, text) in NODES.iter().filter(|(name, ..)| callee.mentions(name)) {
        entry += &format!("mod {module};\nuse {module}::given::*;\n");
        staged.add(&format!("{module}.rs"), *text);
    }
    let calls = if callee.is_class { class_calls(callee) } else { call(&tokens, callee) };
    let start = if callee.mentions("TreeNode") { "judge_tree::start_case();" } else { "" };
    let name = callee.declarations.first().filter(|it| plain(&it.name) == plain(&callee.name));
    entry += &format!(
        "fn judge_call() {{\njudge_driver::Case::answer_all({:?}, |judge_case| {{\n{start}{calls}\n}});\n}}\n",
        name.map_or(&callee.name, |declaration| &declaration.name),
    );
    staged.add(ENTRY, entry);
    Ok(staged)
}

/// The statements that read the arguments, call the solution and take the result.
fn call(tokens: &[Token], callee: &Callee) -> String {
    let found = callee.declarations.iter().find(|it| it.owner.as_deref().is_none_or(|it| it == "Solution"));
    let Some(declaration @ Declaration { name, parameters, .. }) = found else {
        return format!(
            "compile_error!(\"judge driver: the file defines no function `{}`, free or in `impl Solution`\");",
            callee.name
        );
    };
    let function = match (&declaration.receiver, &declaration.owner) {
        (Some(_), _) => format!("({}).{name}", instance(tokens)),
        (_, Some(_)) => format!("Solution::{name}"),
        _ => name.clone(),
    };
    let (check, arguments) = arguments(declaration);
    let returns = declaration.result.starts_with("->") && words(&declaration.result).next().is_some();
    if !returns
        && parameters
            .first()
            .is_some_and(|first| first.text.contains('&') && words(&first.text).any(|it| it == "mut"))
    {
        let arguments = arguments.replacen(ARGUMENT, "judge_first", 1);
        format!("{check}\njudge_case.answer_in_place(|judge_first| {function}({arguments}));")
    } else if returns {
        format!("{check}\njudge_case.answer(&{function}({arguments}));")
    } else {
        format!(
            "compile_error!(\"judge driver: cannot return a result of type `()`: `{name}` must return one, or take `&mut`\");"
        )
    }
}

const ARGUMENT: &str = "judge_case.argument()";

/// The statement that checks their number, and the arguments themselves.
fn arguments(declaration: &Declaration) -> (String, String) {
    let count = declaration.parameters.len();
    (format!("judge_case.takes({count});"), vec![ARGUMENT; count].join(", "))
}

fn class_calls(Callee { name: class, declarations, .. }: &Callee) -> String {
    let mut arms = String::new();
    for declaration @ Declaration { name, .. } in declarations {
        let (check, arguments) = arguments(declaration);
        if name == "new" {
            arms += &format!(
                "\"new\" => {{ {check} judge_object = Some({class}::new({arguments})); judge_case.answer(&()) }}\n"
            );
        } else if can_be_called(declaration) {
            let call = format!("judge_object.as_mut().unwrap().{name}({arguments})");
            arms += &format!("{:?} => {{ {check} judge_case.answer(&{call}) }}\n", plain(name));
        }
    }
    format!(
        "let mut judge_object: Option<{class}> = None;\n\
         judge_case.each_call(|judge_case, judge_name| {{\nmatch judge_name {{\n{arms}_ => return false,\n}}\ntrue\n}});"
    )
}

/// LeetCode's methods are not `pub`, so only their types tell them from the helpers that would not compile here.
fn can_be_called(declaration: &Declaration) -> bool {
    let types = declaration.parameters.iter().map(|it| it.text.split_once(':').map_or("", |(_, its)| its));
    declaration.receiver.as_ref().is_some_and(|receiver| receiver.starts_with('&'))
        && types.chain([&*declaration.result]).all(is_passable)
}

fn is_passable(type_text: &str) -> bool {
    let has_known_words = words(type_text).all(|word| PASSABLE.split_whitespace().any(|known| known == word));
    let is_tuple = type_text.replace("()", "").contains('(');
    let has_pointer = type_text.contains("Box") || type_text.contains("Rc");
    has_known_words && !is_tuple && type_text.contains("Node") == has_pointer
}

/// The bodies of the `impl` blocks of `Solution`.
fn methods<'a, 'b>(tokens: &'a [Token<'b>]) -> impl Iterator<Item = &'a [Token<'b>]> {
    (1..tokens.len())
        .filter(|&at| tokens[at].depth == 0 && matches!(tokens[at - 1].text, "impl" | "for"))
        .filter(|&at| tokens[at].text == "Solution")
        .map(|at| tokens::body(&tokens[at..]))
}

fn lacks_solution_type(tokens: &[Token]) -> bool {
    methods(tokens).next().is_some() && !tokens.split(|token| token.text == ";").any(declares_solution_type)
}

fn declares_solution_type(statement: &[Token]) -> bool {
    let import = statement.iter().skip_while(|token| token.depth > 0 || token.text != "use");
    let is_imported = import.skip(1).any(|token| token.text == "Solution");
    is_imported
        || ["struct", "enum", "type"]
            .iter()
            .any(|kind| tokens::find(statement, 0, &[kind, "Solution"]).is_some())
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
    let mut edits = Vec::new();
    let mut item = 0;
    let mut has_path = false;
    for (at, token) in tokens.iter().enumerate() {
        let words: Vec<_> = tokens[at..].iter().take(4).map(|token| token.text).collect();
        match words[..] {
            ["[", "path", "=", path] | ["include" | "include_str" | "include_bytes", "!", "(", path]
                if token.depth == 0 || token.text != "[" =>
            {
                has_path |= token.text == "[";
                if let Ok(relative) = serde_json::from_str::<String>(path) {
                    edits.push((tokens[at + 3].span(), path_literal(folder, &relative)));
                }
            }
            ["mod", name, ";", ..] if token.depth == 0 && !has_path => {
                let flat = format!("{name}.rs");
                let file = if folder.join(&flat).exists() { flat } else { format!("{name}/mod.rs") };
                let start = tokens[item].start;
                edits.push((start..start, format!("#[path = {}] ", path_literal(folder, &file))));
            }
            [";" | "}", ..] if token.depth == 0 => {
                item = at + 1;
                has_path = false;
            }
            _ => {}
        }
    }
    edits.sort_by_key(|(span, _)| span.start);
    edits
}

fn path_literal(folder: &Path, relative: &str) -> String {
    format!("{:?}", folder.join(relative).to_string_lossy())
}
