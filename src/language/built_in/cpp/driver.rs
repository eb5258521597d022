//! The entry includes the user's file where it lies, and templates deduce the types.

use std::path::Path;

use super::lambdas::without_explicit_this;
use crate::language::function::Callee;
use crate::language::steps::{Original, Staged};
use crate::language::text::start_of;
use crate::language::tokens::{self, Syntax, Token};
use crate::support::error::{Error, Result};
use crate::support::paths;

const ENTRY: &str = "judge_main.cpp";

/// The types that LeetCode gives unasked, with an empty line between them.
const GIVEN_TYPES: &str = include_str!("drivers/given.hpp");

pub fn wrap(source: &Original, callee: &Callee) -> Result<Staged> {
    let path = source.unicode_path()?;
    let tokens = tokens::scan(source.text, Syntax::Cpp);
    let owner = callee.declarations.first().and_then(|it| it.owner.as_deref());
    let owner = owner.filter(|owner| callee.is_class || *owner == "Solution");
    // A free function with its own includes chose its names without `std` in scope.
    let is_bare = owner.is_some() || tokens::find(&tokens, 0, &["#", "include"]).is_none();
    let mut entry = headers(source, &tokens, is_bare);
    for definition in GIVEN_TYPES.split("\n\n") {
        let name = definition.split(' ').nth(1).unwrap_or_default();
        if callee.mentions(name) && !defines(&tokens, name, Some(source.path)) {
            entry += &format!("{definition}\n");
        }
    }

    // A copy would not find the headers beside the original.
    let has_own_header = tokens.windows(2).any(|it| it[0].text == "include" && it[1].text.starts_with('"'));
    let edits = if has_own_header { Vec::new() } else { without_explicit_this(&tokens) };
    let copy = (source.needs_copy() || !edits.is_empty()).then(|| paths::file_name(source.path));
    let mut include = format!("#include {}", header_name(copy.as_deref().unwrap_or(path))?);
    if copy.is_some() && !source.needs_copy() {
        let original = header_name(path)?;
        include = format!("#if __cpp_explicit_this_parameter\n#include {original}\n#else\n{include}\n#endif");
    }
    entry += &format!("#define main judge_unused_main\n{include}\n#undef main\n");
    let body = if callee.is_class {
        // A constructor has no address to deduce its types from. The solution's macros still hold here.
        let constructor = callee.declarations.iter().find(|it| it.name == callee.name);
        let parameters: Vec<_> =
            constructor.iter().flat_map(|it| &it.parameters).map(|it| &*it.text).collect();
        entry += &format!("using JudgeConstructor = void (*)({});\n", parameters.join(", "));
        class_calls(callee)
    } else {
        call(owner, &callee.name)
    };
    entry += &format!(
        "#undef int\nint main() {{\ndo {{\n{body}}} while (judge_driver::the_case.next_case());\njudge_driver::the_case.finish();\n}}\n"
    );

    let mut staged = Staged::with_entry(ENTRY, entry);
    staged.add("judge_driver.hpp", include_str!("drivers/driver.hpp"));
    staged.add("judge_json.hpp", include_str!("drivers/judge_json.hpp"));
    staged.add("judge_nodes.hpp", include_str!("drivers/nodes.hpp"));
    staged.add("judge_prelude.hpp", include_str!("drivers/prelude.hpp"));
    if let Some(name) = copy {
        staged.add(&name, format!("#line 1 {path:?}\n{}", tokens::edit(source.text, &edits)));
    }
    Ok(staged)
}

/// The `#include` lines that come before the solution. The system's are first, where they can be precompiled.
fn headers(source: &Original, tokens: &[Token], is_bare: bool) -> String {
    let mut lines = String::new();
    if is_bare && source.built_in {
        lines += "#include <bits/stdc++.h>\n";
    } else if !is_bare {
        for line in source.text.lines().filter(|line| !line.trim().is_empty()) {
            if !line.starts_with("#include <") || !line.ends_with('>') {
                break;
            }
            lines += &format!("{line}\n");
        }
    }
    lines += "#include \"judge_driver.hpp\"\n";
    if tokens.iter().any(|token| token.text.ends_with("Node")) {
        lines += "#include \"judge_nodes.hpp\"\n";
    }
    if is_bare {
        lines += "#include \"judge_prelude.hpp\"\n";
    }
    lines
}

fn call(owner: Option<&str>, function: &str) -> String {
    // Naming the owner through the template parameter lets a private overload drop out quietly.
    let scope = if owner.is_some() { "decltype(judge_pick)::Owner" } else { "" };
    let address =
        format!("&{scope}::{function} // judge driver: define `{function}`, free or in class Solution");
    format!(
        "judge_driver::run<{}>(\"{function}\", [](auto judge_pick) -> decltype(judge_pick(\n\
         {address}\n)) {{ return judge_pick(\n{address}\n); }});\n",
        owner.unwrap_or("void")
    )
}

fn class_calls(Callee { name: class, declarations, .. }: &Callee) -> String {
    let methods = declarations.iter().filter(|it| it.is_public && it.name != *class && it.name != "operator");
    let branches =
        methods.map(|it| format!("if (judge_name == \"{}\") {}else ", it.name, call(Some(class), &it.name)));
    format!(
        "judge_driver::run_class<{class}>(\"{class}\", JudgeConstructor(), [](const std::string& judge_name) {{\n\
         {}return false;\nreturn true;\n}});\n",
        String::from_iter(branches)
    )
}

/// Whether these tokens define the type, or, given their `file`, a header that they include from beside it does.
fn defines(tokens: &[Token], name: &str, file: Option<&Path>) -> bool {
    tokens.windows(3).any(|words| match (words[0].text, words[1].text, words[2].text, file) {
        ("struct" | "class", declared, "{" | ":", _) => declared == name,
        ("#", "include", header, Some(file)) if header.starts_with('"') => {
            let text = start_of(&paths::parent(file).join(header.trim_matches('"')));
            defines(&tokens::scan(&text, Syntax::Cpp), name, None)
        }
        _ => false,
    })
}

/// `#include` knows no escapes, so the path has to do without one of the two kinds of quotes.
fn header_name(path: &str) -> Result<String> {
    let path = path.strip_prefix(r"\\?\").unwrap_or(path);
    if !path.contains(['"', '\n', '\r']) {
        Ok(format!("\"{path}\""))
    } else if !path.contains(['>', '\n', '\r']) {
        Ok(format!("<{path}>"))
    } else {
        Err(Error::new(format!("C++ cannot include the path {path:?}"))
            .advice("rename it without quotes and line breaks"))
    }
}
