//! The rules of docs/architecture.md that a compiler does not enforce.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The rooms in the order of the page's table.
fn rooms() -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0.to_owned())).collect()
}

/// Each file of the judge's own code, with its room and its text before any tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let src = root().join("src");
    let paths = WalkDir::new(&src).into_iter().map(|entry| entry.unwrap().into_path());
    let is_ours = |path: &PathBuf| {
        let foreign = ["drivers", "templates", "tests", "tests.rs"];
        let mut parts = path.strip_prefix(&src).unwrap().iter();
        path.extension().is_some_and(|ending| ending == "rs")
            && *path != src.join("main.rs")
            && !parts.any(|part| foreign.iter().any(|name| part == *name))
    };
    let describe = |path: PathBuf| {
        let room = path.strip_prefix(&src).unwrap().with_extension("");
        let room = room.iter().next().unwrap().to_str().unwrap().to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (path, room, code)
    };
    paths.filter(is_ours).map(describe).collect()
}

#[test]
fn a_room_imports_only_from_those_before_it() {
    let rooms = rooms();
    for (path, room, code) in sources() {
        let position = rooms.iter().position(|known| *known == room);
        let position = position.unwrap_or_else(|| panic!("{room} is not on the architecture page"));
        for later in &rooms[position + 1..] {
            assert!(!code.contains(&format!("crate::{later}::")), "{} imports {later}", path.display());
        }
    }
}

#[test]
fn only_reports_print() {
    for (path, _, code) in sources().into_iter().filter(|(_, room, _)| room != "report") {
        for call in ["println!(", "print!(", "dbg!("] {
            assert!(!code.contains(call), "{} calls {call})", path.display());
        }
    }
}
