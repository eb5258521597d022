//! What Java needs and users need not give: the file's name, the main class's, and a locale.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context as _, Result};
use memchr::memmem;

use super::function::tokens::{self, Syntax};
use crate::formats::walk;
use crate::support::paths;

/// Without a UTF-8 locale, as in most containers, the JVM cannot open a path that is not ASCII.
pub fn locale() -> Vec<(String, OsString)> {
    if cfg!(target_os = "linux") { vec![("LC_ALL".into(), "C.UTF-8".into())] } else { Vec::new() }
}

/// The top-level public type, after which javac wants the file named.
pub fn public_class(text: &str) -> Option<String> {
    let tokens = tokens::scan(text, Syntax::Java);
    let from_public = tokens[tokens::find(&tokens, 0, &["public"])?..].iter();
    let mut words =
        from_public.take_while(|token| token.depth == 0 && token.text != "{").map(|token| token.text);
    words.find(|word| matches!(*word, "class" | "interface" | "enum" | "record"))?;
    words.next().filter(|name| name.chars().all(tokens::is_word_character)).map(str::to_owned)
}

/// The compiled class under `folder` that has `main`. Of several, `preferred` or a customary name wins.
pub fn main_class(folder: &Path, preferred: &str) -> Result<String> {
    let classes =
        walk::files(folder, |_| true).files.into_iter().filter(|path| paths::extension(path) == "class");
    let ranked = classes.filter_map(|path| {
        let bytes = fs::read(&path).ok()?;
        // The method's name and its type, as the constant pool spells them.
        memmem::find(&bytes, b"\x01\x00\x04main")?;
        let takes_arguments = memmem::find(&bytes, b"([Ljava/lang/String;)V").is_some();
        let stem = paths::stem(&path);
        let custom = [preferred, "Main", "Solution"].iter().position(|name| *name == stem).unwrap_or(3);
        Some((!takes_arguments, custom, paths::label(folder, &path.with_extension("")).replace('/', ".")))
    });
    ranked.min().map(|(.., name)| name).context(
        "no class has a main method; add `public static void main(String[] args)`, \
         or set function = \"solution\" in problem.toml",
    )
}
