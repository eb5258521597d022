//! What one Rust file declares, names and calls. Its tests, comments and strings do not count.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

pub type ItemPath = Vec<String>;

#[derive(Default)]
pub struct Source {
    /// The modules that it declares with `mod NAME;`.
    pub children: Vec<String>,
    pub imports: Vec<Import>,
    /// The paths outside `use`, those of one word included, but no fields or methods.
    pub paths: Vec<ItemPath>,
    /// Its tokens, with brackets left out.
    pub words: Vec<String>,
    pub defined: BTreeSet<String>,
}

pub struct Import {
    /// `*` for a glob.
    pub name: String,
    pub path: ItemPath,
    pub is_public: bool,
}

impl Source {
    pub fn parse(text: &str) -> Self {
        let mut source = Self::default();
        source.read(text.parse().unwrap());
        source
    }

    fn read(&mut self, stream: TokenStream) {
        let tokens: Vec<_> = stream.into_iter().collect();
        let word = |at: usize| match tokens.get(at) {
            Some(TokenTree::Group(_)) | None => String::new(),
            Some(token) => token.to_string(),
        };
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let before = |steps| word(at.wrapping_sub(steps));
            match token {
                TokenTree::Group(group) if before(1) == "#" && is_for_tests(group.stream()) => {
                    at += tokens[at..].iter().position(ends_item).unwrap_or(0);
                }
                TokenTree::Group(group) => self.read(group.stream()),
                TokenTree::Ident(name) if name == "use" && word(at + 1) != "<" => {
                    let is_public = before(1) == "pub" || before(2) == "pub";
                    let end = (at..tokens.len()).find(|&end| word(end) == ";").unwrap();
                    self.read_use(&tokens[at + 1..end], Vec::new(), is_public);
                    at = end;
                }
                TokenTree::Ident(name) if name == "mod" && word(at + 2) == ";" => {
                    self.children.push(word(at + 1));
                    at += 2;
                }
                TokenTree::Ident(name) => {
                    let is_member = before(1) == "." && before(2) != ".";
                    if ["struct", "enum", "fn", "type", "const", "static", "trait"].contains(&&*before(1)) {
                        self.defined.insert(name.to_string());
                    }
                    let mut path = vec![name.to_string()];
                    while word(at + 1) == ":"
                        && word(at + 2) == ":"
                        && matches!(tokens.get(at + 3), Some(TokenTree::Ident(_)))
                    {
                        at += 3;
                        path.push(word(at));
                    }
                    self.words.extend(path.iter().cloned());
                    if !is_member {
                        self.paths.push(path);
                    }
                }
                TokenTree::Punct(mark) => self.words.push(mark.to_string()),
                TokenTree::Literal(_) => {}
            }
            at += 1;
        }
    }

    fn read_use(&mut self, tree: &[TokenTree], mut path: ItemPath, is_public: bool) {
        let mut alias = None;
        for (at, token) in tree.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let inner: Vec<_> = group.stream().into_iter().collect();
                    for branch in inner.split(|token| token.to_string() == ",") {
                        if !branch.is_empty() {
                            self.read_use(branch, path.clone(), is_public);
                        }
                    }
                    return;
                }
                TokenTree::Ident(word) if word == "as" => {
                    alias = Some(tree[at + 1].to_string());
                    break;
                }
                TokenTree::Ident(word) if word == "self" && !path.is_empty() => {}
                TokenTree::Ident(word) => path.push(word.to_string()),
                TokenTree::Punct(mark) if mark.as_char() == '*' => alias = Some("*".to_owned()),
                _ => {}
            }
        }
        let name = alias.unwrap_or_else(|| path.last().unwrap().clone());
        self.imports.push(Import { name, path, is_public });
    }
}

fn is_for_tests(attribute: TokenStream) -> bool {
    let text = attribute.to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}

fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => token.to_string() == ";",
    }
}
