//! Files with an answer's name that a program made. A solution would be compared with itself, and always pass.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::language::{Outline, SearchPath};
use crate::support::paths;

/// How the programs of Linux, macOS and Windows start.
const PROGRAM_SIGNS: [[u8; 4]; 4] = [*b"\x7fELF", *b"\xcf\xfa\xed\xfe", *b"\xca\xfe\xba\xbe", *b"MZ\x90\0"];
/// Of one source and its headers.
const MOST_FILES: usize = 32;

/// The file names that sources and the files that they include spell, each with the sources that do.
///
/// Code that is commented out counts, since people switch a `freopen` on and off.
pub struct MentionedFiles(HashMap<String, BTreeSet<String>>);

impl MentionedFiles {
    pub fn by(sources: &[PathBuf], search: &SearchPath) -> Self {
        let mut mentioned = HashMap::<_, BTreeSet<_>>::new();
        for source in sources {
            let label = paths::file_name(source);
            for name in names(source, &with_headers(source, search)) {
                mentioned.entry(name).or_default().insert(label.clone());
            }
        }
        Self(mentioned)
    }

    /// The sources in `folder` that spell the name of `file`.
    pub fn sources_naming<'a>(
        &'a self,
        file: &Path,
        folder: &Path,
    ) -> impl Iterator<Item = &'a String> + use<'a> {
        self.0.get(&name_in_source(file, folder).to_lowercase()).into_iter().flatten()
    }

    /// Why `file` is no answer, if one of these sources, which lie in `folder`, may have written it.
    pub fn why_written(&self, file: &Path, folder: &Path) -> Option<String> {
        let name = name_in_source(file, folder);
        let sources_of = |part: &str| self.0.get(&part.to_lowercase());
        let in_two_parts = || {
            // A number in quotes is mostly printed.
            let dot = name.rfind('.').filter(|&dot| name[..dot].contains(char::is_alphabetic))?;
            let (stem, ending) = name.split_at(dot);
            let source = sources_of(stem)?.intersection(sources_of(ending)?).next()?;
            Some(format!("{source} names {stem} and {ending}"))
        };
        let whole =
            sources_of(&name).and_then(BTreeSet::first).map(|source| format!("{source} names {name}"));
        Some(
            whole.or_else(in_two_parts)?
                + ", so it may have written that file; if that file is the right answer, rename it",
        )
    }
}

/// A source in `folder` names a file beside it alone, and any other with its folder.
fn name_in_source(file: &Path, folder: &Path) -> String {
    let place = paths::parent(file);
    paths::label(if place == folder { folder } else { paths::parent(place) }, file)
}

/// As `why_written`, for the names in the judged source itself. There the ending `.out` is enough for a file beside
/// it, since the rest of the name may come from anywhere.
pub fn why_written_by(own: &MentionedFiles, file: &Path, folder: &Path) -> Option<String> {
    let is_beside = paths::parent(file) == folder && paths::extension(file).eq_ignore_ascii_case("out");
    match own.0.get(".out").and_then(BTreeSet::first) {
        Some(source) if is_beside && paths::stem(file).contains(char::is_alphabetic) => Some(format!(
            "{source} names .out, so it may have written that file; if that file is the right answer, rename it"
        )),
        _ => own.why_written(file, folder),
    }
}

/// In lower case, both alone and with the last folder. `%s.out` and `{name}.out` give `.out`.
fn names(source: &Path, outlines: &[Outline]) -> Vec<String> {
    let mut names = Vec::new();
    for outline in outlines {
        if outline.has(&["__file__"]) || outline.has(&["argv", "[", "0", "]"]) {
            names.push(paths::stem(source).to_lowercase());
        }
        for string in outline.strings.iter().chain(&outline.disabled_strings) {
            let path = string.to_lowercase();
            let mut parts = path.rsplit(['/', '\\']).filter(|part| !part.is_empty());
            let name = parts.next().unwrap_or_default();
            let start = if name.contains(['%', '}', '$']) { name.rfind('.').unwrap_or(0) } else { 0 };
            names.extend(parts.next().map(|folder| format!("{folder}/{name}")));
            names.push(name[start..].to_owned());
        }
    }
    names
}

fn with_headers(source: &Path, search: &SearchPath) -> Vec<Outline> {
    let mut files = vec![source.to_owned()];
    let mut outlines = Vec::new();
    for at in 0..MOST_FILES {
        let Some(file) = files.get(at).cloned() else { break };
        let outline = Outline::read(&file);
        for import in &outline.imports {
            let name = &import.name;
            let mut places =
                [file.with_file_name(name)].into_iter().chain(search.all().map(|it| it.join(name)));
            files.extend(places.find(|header| header.is_file()).filter(|header| !files.contains(header)));
        }
        outlines.push(outline);
    }
    outlines
}

/// Why `file` is no answer, if a compiler or a tool made it.
pub fn why_made(file: &Path) -> Option<String> {
    let name = paths::file_name(file);
    let mut start = [0; 4];
    if File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && PROGRAM_SIGNS.contains(&start)
    {
        return Some(format!("{name} is a compiled program"));
    }
    // cpbooster writes `a.out1` beside the real `a.ans1`.
    let answer = name.rsplit_once(".out").map(|(stem, rest)| format!("{stem}.ans{rest}"));
    answer
        .filter(|answer| file.with_file_name(answer).is_file())
        .map(|answer| format!("{answer} is the answer"))
}
