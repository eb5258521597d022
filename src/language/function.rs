//! Which of a source's functions, or which class, a driver is to call.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::declarations::{self, Declaration, words};
use super::tokens::{self, Syntax, is_name};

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
                bail!(
                    "function = {name:?} is not a function's name; give the bare name, such as \"solution\""
                )
            }
            None => self.choose(&declarations)?,
        };
        let is_method = |it: &Declaration| it.owner.as_ref() == Some(&name);
        let is_class = declarations.iter().any(is_method);
        // LeetCode's `twoSum` is `two_sum` in Rust, and one setting serves every language.
        let is_renamed = syntax == Syntax::Rust && !declarations.iter().any(|it| it.name == name);
        let is_named = |it: &Declaration| it.name == name || is_renamed && plain(&it.name) == plain(&name);
        declarations.retain(|it| if is_class { is_method(it) } else { is_named(it) });
        declarations
            .sort_by_key(|it| (it.owner.as_deref() != Some("Solution"), it.owner.is_some(), !it.is_public));
        if let Some(unknown) = declarations.first().and_then(|it| type_of_the_site(it, text, syntax)) {
            bail!(
                "{name} needs `{unknown}`, which only the site defines; ListNode and TreeNode are the only \
                 types of its own that can be judged here"
            );
        }
        Ok(Callee { name, is_class, declarations })
    }

    /// Each sign narrows the candidates, unless none of them has it.
    fn choose(&self, all: &[Declaration]) -> Result<String> {
        let callers = all.iter().filter(|it| it.name != "main");
        let helpers: HashSet<_> =
            callers.flat_map(|it| it.calls.iter().filter(|name| **name != it.name)).collect();
        let takes_arguments = |it: &Declaration| {
            let required = it.parameters.iter().filter(|parameter| !parameter.is_optional).count();
            !self.arguments.is_empty() && (required..=it.parameters.len()).contains(&self.arguments.len())
        };
        let has_their_names = |it: &Declaration| {
            let names = it.parameters.iter().map(|parameter| plain(&parameter.name));
            !self.arguments.is_empty() && names.eq(self.arguments.iter().map(|name| plain(name)))
        };
        let signs: [&dyn Fn(&Declaration) -> bool; 7] = [
            &|it| it.owner.is_some(),
            &|it| it.name == "solution",
            &takes_arguments,
            &|it| !helpers.contains(&it.name),
            &|it| it.is_public,
            &has_their_names,
            // In JavaScript, such a function is a class.
            &|it| !it.name.starts_with(char::is_uppercase),
        ];
        let mut candidates: Vec<_> = all
            .iter()
            .filter(|it| it.owner.as_deref().is_none_or(|owner| owner == "Solution"))
            .filter(|it| !matches!(&*it.name, "main" | "Solution" | "new" | "constructor" | "__init__"))
            .collect();
        for sign in signs {
            if candidates.iter().any(|it| sign(it)) {
                candidates.retain(|it| sign(it));
            }
        }
        let mut names: Vec<_> = candidates.iter().map(|it| it.name.as_str()).collect();
        names.sort_unstable();
        names.dedup();
        match names[..] {
            [name] => Ok(name.into()),
            [] => match all.iter().rev().find_map(|it| it.owner.as_ref().filter(|it| *it != "Solution")) {
                Some(class) => bail!(
                    "the examples do not say which methods of {class} to call; in problem.toml set \
                     function = {class:?}, and write each case as the calls and their arguments"
                ),
                None => bail!(
                    "the file defines no function, free or in class Solution; paste the site's code into it"
                ),
            },
            _ => bail!(
                "any of {} could be the function to call; keep one, or set function = \"NAME\" in problem.toml",
                names.join(", ")
            ),
        }
    }
}

/// A type in the signature that the source declares only in a comment, as LeetCode's outlines do.
fn type_of_the_site<'a>(declaration: &Declaration, text: &'a str, syntax: Syntax) -> Option<&'a str> {
    let declared = |words: Vec<&'a str>| -> Vec<_> {
        let pairs =
            words.windows(2).filter(|pair| matches!(pair[0], "class" | "struct" | "interface" | "enum"));
        pairs.map(|pair| pair[1]).collect()
    };
    let code: Vec<_> = tokens::scan(text, syntax).iter().map(|token| token.text).collect();
    // Then another file may define it.
    if code.iter().any(|word| matches!(*word, "import" | "include" | "mod")) {
        return None;
    }
    let own = declared(code);
    declared(words(text).collect()).into_iter().find(|name| {
        name.starts_with(char::is_uppercase)
            && !matches!(*name, "ListNode" | "TreeNode" | "List" | "String")
            && declaration.mentions(name)
            && !own.contains(name)
    })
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
    }

    #[test]
    fn the_sites_code_counts_before_the_outline_that_it_was_pasted_under() {
        let text = "def solution(a, b): pass\nclass Solution:\n def kth(self, a, b): pass";
        assert_eq!(found(text, Syntax::Python), "kth");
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
        fn what_is_found_in_any_text_is_a_name(text in "(class |def |fn |impl |f|function|=|=>|[(){}<>,;:.\n '`]){0,30}") {
            for syntax in [Syntax::Cpp, Syntax::Java, Syntax::JavaScript, Syntax::Python, Syntax::Rust] {
                if let Ok(callee) = Function::default().find(&text, syntax) {
                    prop_assert!(is_name(&callee.name));
                }
            }
        }
    }
}
