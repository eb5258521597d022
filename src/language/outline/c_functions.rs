//! The functions of a C or C++ source that the linker could join with those of another.

use std::collections::HashSet;

use super::Outline;
use crate::language::tokens::{Syntax, is_name, line_length};

/// Only those outside all classes and namespaces.
#[derive(Default)]
pub struct CFunctions {
    pub defined: HashSet<String>,
    /// Those that have a prototype and no body.
    pub needed: HashSet<String>,
}

impl Outline {
    pub(in crate::language) fn c_functions(&self) -> CFunctions {
        let mut functions = CFunctions::default();
        // The names before a parenthesis in the current statement.
        let mut names = Vec::new();
        let mut has_value = false;
        let mut depth = 0;
        let mut previous = "";
        for token in self.tokens_outside_directives() {
            if depth == 0 {
                match token {
                    // Words such as `__attribute__` are the compiler's.
                    "(" if !has_value && is_name(previous) && !previous.starts_with("__") => {
                        names.push(previous.to_owned());
                    }
                    "=" => has_value = true,
                    "{" => functions.defined.extend(names.drain(..)),
                    ";" => functions.needed.extend(names.drain(..)),
                    _ => {}
                }
                has_value &= !matches!(token, "{" | ";");
            }
            match token {
                "(" | "{" => depth += 1,
                ")" | "}" => depth -= 1,
                _ => {}
            }
            previous = token;
        }
        functions.needed.retain(|name| !functions.defined.contains(name));
        functions
    }

    fn tokens_outside_directives(&self) -> Vec<&str> {
        let mut tokens = Vec::new();
        let mut directive_end = 0;
        for span in &self.code {
            if span.start < directive_end {
                continue;
            }
            match &self.text[span.clone()] {
                "#" => directive_end = span.start + line_length(&self.text[span.start..], Syntax::Cpp),
                token => tokens.push(token),
            }
        }
        tokens
    }
}
