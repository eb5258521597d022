//! Which modules a JavaScript source loads.

use crate::language::file_index::first_part;

/// Those that come with Node. One that is missing here only keeps a pass from being reused.
const STANDARD: &str = "assert buffer console crypto events fs os path perf_hooks process readline stream \
    string_decoder timers url util v8 worker_threads zlib";

const COMPUTED_NAME_SIGNS: &[&str] = &["__dirname", "import.meta", "readdir", "process.env"];
const QUOTES: [char; 2] = ['"', '\''];

/// The packages that do not come with Node, and the stems of files. Nothing if it may load a file whose name it computes.
pub fn imports(text: &str) -> Option<Vec<&str>> {
    if COMPUTED_NAME_SIGNS.iter().any(|sign| text.contains(sign)) {
        return None;
    }
    let after = |opening| text.split(opening).skip(1).map(|rest: &'_ str| rest.trim_start());
    let mut modules = Vec::new();
    for argument in after("require(").chain(after("import(")) {
        let (module, rest) = argument.strip_prefix(QUOTES)?.split_once(QUOTES)?;
        rest.trim_start().strip_prefix(')')?;
        modules.push(module);
    }
    let statements = after("from").chain(after("import"));
    modules.extend(statements.filter_map(|rest| Some(rest.strip_prefix(QUOTES)?.split_once(QUOTES)?.0)));
    let names = modules.into_iter().filter(|module| !module.starts_with("node:")).filter_map(|module| {
        let mut parts = module.split('/');
        if module.starts_with(['.', '/']) {
            return parts.next_back().map(first_part);
        }
        parts.next().filter(|package| !STANDARD.split_whitespace().any(|it| it == *package))
    });
    Some(names.filter(|name| !name.is_empty()).collect())
}

#[cfg(test)]
mod tests {
    use super::imports;

    #[test]
    fn finds_what_does_not_come_with_node() {
        let text = "require('fs'); require(\"../a/b.js\"); import c from 'c/d'; import 'node:sqlite'";
        assert_eq!(imports(text), Some(vec!["b", "c"]));
        assert_eq!(imports("require('./a' + 1)"), None);
    }
}
