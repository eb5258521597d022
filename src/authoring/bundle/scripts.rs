//! Finds imports of local files in scripts, which no compiler would miss before the site does.

use anyhow::{Result, anyhow};

use crate::config::Family;
use crate::model::Source;
use crate::support::paths;

pub fn refuse_local_imports(source: &Source, text: &str) -> Result<()> {
    let is_local = |line: &str| match source.language.family {
        Family::Python => imports_python_file(source, line),
        Family::JavaScript => imports_javascript_file(line),
        _ => false,
    };
    match text.lines().position(|line| is_local(line.trim_start())) {
        Some(index) => Err(anyhow!(
            "{}:{}: imports a local file, and only Rust, C and C++ files can be joined; copy that code into the solution",
            source.label,
            index + 1
        )),
        None => Ok(()),
    }
}

fn imports_python_file(source: &Source, line: &str) -> bool {
    let modules = match line.split_once(' ') {
        Some(("import", modules)) => modules,
        Some(("from", rest)) if rest.contains(" import") => rest.split(" import").next().unwrap_or(rest),
        _ => return false,
    };
    let home = paths::parent(&source.path);
    let shared = home.ancestors().map(|folder| folder.join("_lib")).find(|folder| folder.is_dir());
    modules.split(',').filter_map(|module| module.split_whitespace().next()).any(|module| {
        let top = module.split('.').next().unwrap_or(module);
        let files = [module.replace('.', "/") + ".py", format!("{top}.py"), format!("{top}/__init__.py")];
        let lies_in = |folder: &std::path::Path| {
            files.iter().map(|file| folder.join(file)).any(|file| file.is_file() && file != source.path)
        };
        top == "_lib" || lies_in(home) || shared.as_deref().is_some_and(lies_in)
    })
}

fn imports_javascript_file(line: &str) -> bool {
    let mut arguments = ["require(", "import(", "import ", "from "]
        .into_iter()
        .flat_map(|opening| line.split(opening).skip(1));
    !line.starts_with("//")
        && arguments.any(|rest| {
            let path = rest.trim_start().strip_prefix(['"', '\'', '`']);
            path.is_some_and(|path| path.starts_with("./") || path.starts_with("../"))
        })
}
