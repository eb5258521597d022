//! Keeps the large functions of ac-library out of programs that do not call them.
//!
//! They are neither templates nor `inline`, so each compile would make their code, even with a precompiled header.
//! That is two thirds of its time. Small ones such as `pow_mod` stay as they are, since `inline` could speed them up.

use std::path::Path;

use crate::language::text_of;

/// Each with its file and its namespace.
const LARGE_FUNCTIONS: &[(&str, &str, &str)] = &[
    (
        "convolution",
        "atcoder",
        "std::vector<long long> convolution_ll(const std::vector<long long>& a, const std::vector<long long>& b)",
    ),
    ("string", "atcoder::internal", "std::vector<int> sa_naive(const std::vector<int>& s)"),
    ("string", "atcoder::internal", "std::vector<int> sa_doubling(const std::vector<int>& s)"),
    ("string", "atcoder", "std::vector<int> suffix_array(const std::vector<int>& s, int upper)"),
    ("string", "atcoder", "std::vector<int> suffix_array(const std::string& s)"),
    ("string", "atcoder", "std::vector<int> lcp_array(const std::string& s, const std::vector<int>& sa)"),
    ("string", "atcoder", "std::vector<int> z_algorithm(const std::string& s)"),
];

/// The lines to put before `#include <NAME>`. They declare only what the library in `folder` defines in these words.
pub fn inline_declarations(name: &str, folder: &Path) -> String {
    let mut lines = String::new();
    for (file, namespace, head) in LARGE_FUNCTIONS {
        let path = format!("atcoder/{file}.hpp");
        let is_included = ["atcoder/all", &path, &format!("atcoder/{file}")].contains(&name);
        if is_included && defines(&folder.join(&path), head) {
            let standard = if *file == "string" { "#include <string>\n" } else { "" };
            lines += &format!("{standard}#include <vector>\nnamespace {namespace} {{ inline {head}; }}\n");
        }
    }
    lines
}

fn defines(file: &Path, head: &str) -> bool {
    let words = Vec::from_iter(text_of(file).split_whitespace().map(str::to_owned));
    words.join(" ").contains(&format!(" {head} {{"))
}
