//! The first files of a problem: the user's own templates, or the built-in ones.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use crate::config::{Family, Language};
use crate::formats::{is_main, walk};
use crate::model::Project;
use crate::support::clean::clean_bytes;
use crate::support::files::explain;

/// Paths inside the problem's folder, with their content.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

/// Each built-in template has a comment line with these words.
const MARKER: &str = "Solve it here.";

/// A family's file name and template, and the lines that make it add two numbers.
fn built_in(family: Family) -> Option<(&'static str, &'static str, &'static str)> {
    Some(match family {
        Family::Rust => (
            "main.rs",
            include_str!("templates/main.rs.in"),
            "let (a, b): (i64, i64) = (read(&mut words), read(&mut words));\nwriteln!(out, \"{}\", a + b)?;",
        ),
        Family::C => (
            "main.c",
            include_str!("templates/main.c.in"),
            "long long a, b;\nif (scanf(\"%lld %lld\", &a, &b) != 2) return 1;\nprintf(\"%lld\\n\", a + b);",
        ),
        Family::Cpp => (
            "main.cpp",
            include_str!("templates/main.cpp.in"),
            "long long a, b;\ncin >> a >> b;\ncout << a + b << '\\n';",
        ),
        Family::Python => {
            ("main.py", include_str!("templates/main.py.in"), "a, b = map(int, read().split())\nprint(a + b)")
        }
        Family::Java => (
            "Main.java",
            include_str!("templates/Main.java.in"),
            "out.println(Long.parseLong(next()) + Long.parseLong(next()));",
        ),
        Family::Kotlin => (
            "main.kt",
            include_str!("templates/main.kt.in"),
            "out.appendLine(next().toLong() + next().toLong())",
        ),
        Family::JavaScript => {
            ("main.js", include_str!("templates/main.js.in"), "out.push(BigInt(next()) + BigInt(next()));")
        }
        Family::Go => (
            "main.go",
            include_str!("templates/main.go.in"),
            "var a, b int64\nfmt.Fscan(in, &a, &b)\nfmt.Fprintln(out, a+b)",
        ),
        Family::Other => return None,
    })
}

/// A solution that prints the sum of two numbers.
pub fn example(language: &Language) -> Option<Files> {
    let (file, template, solution) = built_in(language.family)?;
    let mut text = String::new();
    for line in template.lines() {
        let indent = &line[..line.len() - line.trim_start().len()];
        match line.contains(MARKER) {
            true => text.extend(solution.lines().flat_map(|line| [indent, line, "\n"])),
            false => text.extend([line, "\n"]),
        }
    }
    Some(vec![(file.into(), text.into_bytes())])
}

/// The files of a new problem: all of `problems/_templates/ID/`, or `problems/_templates/main.EXT`, or built in.
pub fn for_problem(project: &Project, language: &Language, name: &str) -> Result<Files> {
    let top = project.problems_folder().join("_templates");
    let is_solution = |path: &PathBuf| {
        is_main(path)
            && project.config.languages.of(path, Some(&language.id)).is_some_and(|its| its.id == language.id)
    };
    let own_folder = top.join(&language.id);
    let (base, mut files) = match own_folder.is_dir() {
        true => (&own_folder, walk::visible_files(&own_folder).files),
        false => (&top, fs::read_dir(&top).into_iter().flatten().flatten().map(|file| file.path()).collect()),
    };
    files.retain(|path| *base == own_folder || is_solution(path));
    files.sort_by_key(|path| (!is_solution(path), path.clone()));

    let mut made = Files::new();
    if !files.first().is_some_and(is_solution) {
        let (file, template, _) = built_in(language.family).ok_or_else(|| {
            let extension = language.extensions.first().map_or("EXT", String::as_str);
            anyhow!("there is no template for {}; write problems/_templates/main.{extension}", language.id)
        })?;
        made.push((file.into(), template.into()));
    }
    for path in &files {
        let content = fs::read(path)
            .map_err(|error| anyhow!("{}: cannot be read: {}", project.label(path), explain(&error)))?;
        let inside = path.strip_prefix(base).unwrap_or(path);
        made.push((inside.to_owned(), filled(content, name, inside)));
    }
    Ok(made)
}

fn filled(content: Vec<u8>, name: &str, inside: &Path) -> Vec<u8> {
    let up = "../".repeat(name.split('/').count() + inside.components().count() - 1);
    match String::from_utf8(clean_bytes(&content)) {
        Ok(text) => text.replace("{{lib}}", &format!("{up}_lib")).replace("{{name}}", name).into_bytes(),
        Err(_) => content,
    }
}

/// The outline of a function-style solution.
pub fn for_function(language: &Language, function: &str) -> Result<Files> {
    let (file, text) = match language.family {
        Family::Rust => ("main.rs", "fn NAME(n: i64) -> i64 {\n    n\n}\n"),
        Family::Cpp => (
            "main.cpp",
            "#include <string>\n#include <vector>\n\nusing namespace std;\n\nint NAME(int n) {\n    return n;\n}\n",
        ),
        Family::Python => ("main.py", "def NAME(n):\n    return n\n"),
        Family::Java => {
            ("Solution.java", "class Solution {\n    public int NAME(int n) {\n        return n;\n    }\n}\n")
        }
        Family::JavaScript => ("main.js", "function NAME(n) {\n  return n;\n}\n"),
        _ => bail!("--function needs --lang rust, cpp, python, pypy, java or javascript"),
    };
    Ok(vec![(file.into(), text.replace("NAME", function).into_bytes())])
}
