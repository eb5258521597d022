//! The entry includes the user's file where it lies, and templates deduce the types.

use anyhow::{Result, anyhow};

use crate::language::steps::{Original, Staged};
use crate::language::tokens::{self, Syntax, Token};
use crate::support::paths;

const ENTRY: &str = "judge_main.cpp";

pub fn wrap(source: &Original, function: &str) -> Result<Staged> {
    let (path, tokens) = (source.unicode_path()?, tokens::scan(source.text, Syntax::Cpp));
    let is_method = is_method(&tokens, function);
    // A free function with its own includes chose its names without `std` in scope.
    let is_bare = is_method || tokens::find(&tokens, 0, &["#", "include"]).is_none();
    let prelude = if is_bare { "#include \"judge_prelude.hpp\"\n" } else { "" };
    // Naming the owner through the template parameter lets a private overload drop out quietly.
    let (owner, address) = if is_method {
        ("Solution", format!("&decltype(judge_pick)::Owner::{function}"))
    } else {
        ("void", format!("&::{function}"))
    };
    let copy = source.is_utf16().then(|| paths::file_name(source.path));
    let entry = format!(
        "#include \"judge_driver.hpp\"\n\
         {prelude}\
         #define main judge_unused_main\n\
         #include {header}\n\
         #undef main\n\
         #undef int\n\
         int main() {{\n\
         judge_driver::run<{owner}>(\"{function}\", [](auto judge_pick) -> decltype(judge_pick(\n\
         {address} // judge driver: define `{function}`, free or in class Solution\n\
         )) {{ return judge_pick(\n\
         {address} // judge driver: define `{function}`, free or in class Solution\n\
         ); }});\n\
         }}\n",
        header = header_name(copy.as_deref().unwrap_or(path))?,
    );
    let mut staged = Staged::with_entry(ENTRY, entry);
    staged.add("judge_driver.hpp", include_str!("drivers/driver.hpp"));
    staged.add("judge_json.hpp", include_str!("drivers/judge_json.hpp"));
    staged.add("judge_prelude.hpp", include_str!("drivers/prelude.hpp"));
    staged.files.extend(copy.map(|name| (name, source.text.into())));
    Ok(staged)
}

fn is_method(tokens: &[Token], function: &str) -> bool {
    (0..tokens.len()).any(|at| {
        let rest = &tokens[at..];
        ["class", "struct"].iter().any(|kind| tokens::starts_with(rest, &[kind, "Solution"]))
            && tokens::find(tokens::body(rest), 1, &[function, "("]).is_some()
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
        Err(anyhow!("C++ cannot include the path {path:?}; take its quotes and line breaks out"))
    }
}
