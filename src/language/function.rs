//! Which of a source's functions, or which class, a driver is to call.

use std::collections::HashSet;

use super::declarations::{self, Declaration, words};
use super::tokens::{self, Syntax, is_name};
use crate::support::error::{Error, Result};

/// What a function-style problem asks for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Function {
    /// Of a function or a class. Without it, each source shows which function is meant.
    pub name: Option<String>,
    /// Their names on the problem's page, if known.
    pub arguments: Vec<String>,
}

/// What is called in one source.
pub struct Callee {
    pub name: String,
    /// Whether it is a class, whose methods the input calls one after another.
    pub is_class: bool,
    /// The function's overloads, or the methods of the class. None if the source gets it from elsewhere.
    pub declarations: Vec<Declaration>,
}

impl Function {
    pub fn named(name: &str) -> Self {
        Self { name: Some(name.into()), arguments: Vec::new() }
    }

    pub(super) fn find(&self, text: &str, syntax: Syntax) -> Result<Callee> {
        let mut declarations = declarations::scan(text, syntax);
        let name = match &self.name {
            Some(name) if is_name(name) => name.clone(),
            Some(name) => {
                let error = Error::new(format!("function = {name:?} is not a function's name"));
                return Err(error.advice("give the bare name, such as \"solution\""));
            }
            None => self.choose(&declarations)?,
        };
        let is_class = declarations.iter().any(|it| it.owner.as_ref() == Some(&name));
        if is_class {
            declarations.retain(|it| it.owner.as_ref() == Some(&name));
        } else if syntax == Syntax::Rust && !declarations.iter().any(|it| it.name == name) {
            // LeetCode's `twoSum` is `two_sum` in Rust, and one setting serves every language.
            declarations.retain(|it| plain(&it.name) == plain(&name));
        } else {
            declarations.retain(|it| it.name == name);
        }
        declarations
            .sort_by_key(|it| (it.owner.as_deref() != Some("Solution"), it.owner.is_some(), !it.is_public));
        if let Some(unknown) = declarations.first().and_then(|it| type_of_the_site(it, text, syntax)) {
            let error = Error::new(format!("{name} needs `{unknown}`, which only the site defines"));
            return Err(error.advice("of the site's types, the judge has only ListNode and TreeNode"));
        }
        Ok(Callee { name, is_class, declarations })
    }

    /// The name of the function that is most likely meant.
    fn choose(&self, all: &[Declaration]) -> Result<String> {
        let mut helpers = HashSet::new();
        let mut candidates = Vec::new();
        for declaration in all.iter().filter(|it| it.name != "main") {
            helpers.extend(declaration.calls.iter().filter(|called| **called != declaration.name));
            let is_constructor =
                matches!(&*declaration.name, "Solution" | "new" | "constructor" | "Constructor" | "__init__");
            if !is_constructor && declaration.owner.as_deref().is_none_or(|owner| owner == "Solution") {
                candidates.push(declaration);
            }
        }
        prefer(&mut candidates, |it| it.owner.is_some());
        // Go calls a function of this name by itself.
        prefer(&mut candidates, |it| it.name != "init");
        prefer(&mut candidates, |it| it.name == "solution");
        if !self.arguments.is_empty() {
            prefer(&mut candidates, |it| it.can_take(self.arguments.len()));
        }
        prefer(&mut candidates, |it| !helpers.contains(&it.name));
        prefer(&mut candidates, |it| it.is_public);
        if !self.arguments.is_empty() {
            prefer(&mut candidates, |it| self.has_argument_names(it));
        }
        // In JavaScript, a function whose name starts with a capital is a class.
        prefer(&mut candidates, |it| !it.name.starts_with(char::is_uppercase));

        let mut names: Vec<_> = candidates.iter().map(|it| it.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        match names[..] {
            [name] => Ok(name.into()),
            [] => Err(no_function(all)),
            _ => Err(Error::new(format!("any of {} could be the function to call", names.join(", ")))
                .advice("keep one, or set function = \"NAME\" in problem.toml")),
        }
    }

    fn has_argument_names(&self, declaration: &Declaration) -> bool {
        let names = declaration.parameters.iter().map(|parameter| plain(&parameter.name));
        names.eq(self.arguments.iter().map(|name| plain(name)))
    }
}

/// Keeps the candidates that have the sign, unless none has it.
fn prefer(candidates: &mut Vec<&Declaration>, has_sign: impl Fn(&Declaration) -> bool) {
    if candidates.iter().any(|it| has_sign(it)) {
        candidates.retain(|it| has_sign(it));
    }
}

fn no_function(all: &[Declaration]) -> Error {
    for [there, back] in [["serialize", "deserialize"], ["encode", "decode"]] {
        if all.iter().any(|it| it.name == there) && all.iter().any(|it| it.name == back) {
            return Error::new(format!("a round trip through {there} and {back} is not supported"))
                .advice("add a function `solution` that makes the round trip and returns its result");
        }
    }
    let mut classes = all.iter().filter_map(|it| it.owner.as_ref());
    match classes.rfind(|class| *class != "Solution") {
        Some(class) => Error::new(format!("the examples do not say which methods of {class} to call")).advice(format!(
            "in problem.toml set function = {class:?}, and write each case as the calls and their arguments"
        )),
        None => Error::new("the file defines no function, free or in class Solution").advice("paste the site's code into it"),
    }
}

/// A type in the signature that the source declares only in a comment, as LeetCode's outlines do.
fn type_of_the_site<'a>(declaration: &Declaration, text: &'a str, syntax: Syntax) -> Option<&'a str> {
    let code: Vec<_> = tokens::scan(text, syntax).iter().map(|token| token.text).collect();
    // Then another file may define it.
    if code.iter().any(|word| matches!(*word, "import" | "include" | "mod")) {
        return None;
    }
    let own = declared_types(&code);
    declared_types(&Vec::from_iter(words(text))).into_iter().find(|name| {
        name.starts_with(char::is_uppercase)
            && !matches!(*name, "ListNode" | "TreeNode" | "List" | "String")
            && declaration.mentions(name)
            && !own.contains(name)
    })
}

fn declared_types<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let pairs = words.windows(2).filter(|pair| matches!(pair[0], "class" | "struct" | "interface" | "enum"));
    pairs.map(|pair| pair[1]).collect()
}

impl Callee {
    /// Fills in the text of a driver.
    pub(super) fn fill(&self, driver: &str) -> String {
        let kind = if self.is_class { "class" } else { "function" };
        driver.replacen("{function}", &self.name, 1).replacen("{kind}", kind, 1)
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.declarations.iter().any(|declaration| declaration.mentions(name))
    }
}

/// A name without what `twoSum` and `two_sum` differ by.
pub(super) fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn found(text: &str, syntax: Syntax) -> String {
        let function = Function { name: None, arguments: vec!["rootNode".into(), "k".into()] };
        function.find(text, syntax).map_or_else(|error| error.to_string(), |callee| callee.name)
    }

    #[test]
    fn helpers_comments_and_other_classes_are_not_the_function() {
        let python = "class Heap:\n def top(self, a, b): pass\nclass Solution:\n '''\n def old(self, a, b)\n'''\n \
            def dfs(self, a, b):\n  return a // b\n def kth(\n  self, a: Dict[int, int], b, c=1\n ):\n  \
            def inner(x, y): pass\n  return self.dfs(a, b)\nprint(Solution().kth(1, 2))";
        assert_eq!(found(python, Syntax::Python), "kth");
        let cpp = "template <class T> T low(T a, T b) { return a; } struct Node { int f(int a, int b) {} };\
            class Solution { int n = g(1, 2); int unused(int a, int b) {} public: Solution() : a(1), b(2) {} \
            int kth(map<int, int>& a, int b); }; int Solution::kth(map<int, int>& a, int b) {}";
        assert_eq!(found(cpp, Syntax::Cpp), "kth");
        let java = "class Solution { int[] a = new int[f(1, 2)]; class In { public int g(int a, int b) {} } \
            public int other(int a, int b) {} @Override public int kth(TreeNode rootNode, int k) throws E {} }";
        assert_eq!(found(java, Syntax::Java), "kth");
        let script =
            "const low = (a, b) => a; const n = (1 + 2); var kth = function (a, b) { return low(`}`); };";
        assert_eq!(found(script, Syntax::JavaScript), "kth");
        let rust = "impl Ord for A { fn cmp(&self, b: A) {} } fn go(a: u8, b: u8) -> impl X {} \
            impl Solution { fn a(a: u8, b: u8) {} fn kth(mut root_node: Map<u8, u8>, k: u8) {} }";
        assert_eq!(found(rust, Syntax::Rust), "kth");
        let go = "type hp struct{ a []int }\nfunc (h *hp) Less(i, j int) bool {}\nvar f = func(a, b int) {}\n\
            func low[T any](a, b T) T {}\nfunc kth(a, b int) (c []interface{}) { return low(a, b) }";
        assert_eq!(found(go, Syntax::Go), "kth");
        let kotlin = "class P(val a: Int)\nclass Solution { val n = f(1, 2)\n private fun low(a: Int, b: Int) = a\n\
            fun kth(a: Map<Int, Int>, b: Int): Int { fun inner(a: Int, b: Int) {} } }";
        assert_eq!(found(kotlin, Syntax::Kotlin), "kth");
        let typed =
            "function low<T>(a: T, b: T): T {} const kth = (a: Map<A, B>, b: B): B[] => { low(a, b); };";
        assert_eq!(found(typed, Syntax::JavaScript), "kth");
    }

    #[test]
    fn the_sites_code_counts_before_the_outline_that_it_was_pasted_under() {
        let text = "def solution(a, b): pass\nclass Solution:\n def kth(self, a, b): pass";
        assert_eq!(found(text, Syntax::Python), "kth");
    }

    #[test]
    fn a_helper_below_the_sites_comment_does_not_take_it() {
        let comment = "/**\n * @param {TreeNode} root\n * @return {TreeNode}\n */\n";
        for helper in ["function swap(node) {}", "const N = 1;", "/** Swaps. */ const swap = (root) => {};"] {
            let text =
                format!("{comment}{helper}\nvar flip = function (root) {{}};\nfunction sum(list) {{}}");
            for (name, is_tree) in [("flip", true), ("sum", false)] {
                let callee = Function::named(name).find(&text, Syntax::JavaScript).unwrap();
                let found = &callee.declarations[0];
                assert_eq!([found.gives_tree, found.parameters[0].is_tree], [is_tree; 2], "{text}");
            }
        }
    }

    #[test]
    fn a_doubt_lists_the_candidates() {
        assert!(
            found("def b(x, y): pass\ndef a(x, y): pass", Syntax::Python).starts_with("any of a, b could")
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn what_is_found_in_any_text_is_a_name(text in "(class |def |fn |fun |func |impl |f|function|=|=>|[(){}<>,;:.\n '`]){0,30}") {
            for syntax in [Syntax::Cpp, Syntax::Go, Syntax::Kotlin, Syntax::Java, Syntax::JavaScript, Syntax::Python, Syntax::Rust] {
                if let Ok(callee) = Function::default().find(&text, syntax) {
                    prop_assert!(is_name(&callee.name));
                }
            }
        }
    }
}
