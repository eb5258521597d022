//! A page as sections, whether it came as HTML, as Markdown or as a browser's copy.

use std::sync::OnceLock;

use super::headings::{Heading, Role, is_button, markdown_level};
use super::html::{self, is_fence};
use super::notation;
use super::phrases::{has, is_among, is_prose};
use super::values::ValueCursor;

/// What comes under these is no longer the statement.
const AFTERWORDS: &str = "solution|solutions|editorial|discussion|similar questions|풀이";
const BAEKJOON_FOOTER: &str = "출처|알고리즘 분류";

pub struct Document {
    /// The statement in plain lines. Tables have tabs, and blocks have Markdown's fences.
    pub text: String,
    pub sections: Vec<Section>,
}

/// A heading, and what follows it as far as the next one.
pub struct Section {
    pub heading: Heading,
    /// As the page has them.
    pub lines: Vec<String>,
    prose: OnceLock<String>,
}

impl Document {
    pub fn read(page: &str) -> Self {
        let page = notation::composed(page).replace("\r\n", "\n").replace('\r', "\n");
        // Editors leave these in statements, where nobody sees them.
        let text = html::to_text(&page).replace('\u{a0}', " ").replace(['\u{200b}', '\u{feff}'], "");
        let mut splitter = Splitter::default();
        let mut length = 0;
        for line in text.split_inclusive('\n') {
            if splitter.is_afterword(line) {
                break;
            }
            splitter.add(line.trim_end_matches('\n'));
            length += line.len();
        }
        let mut sections = splitter.finish();
        find_samples(&mut sections);
        Self { text: text[..length].to_owned(), sections }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Section> {
        self.sections.iter().filter(move |section| section.role() == role)
    }

    /// The text of all sections that have one of these roles, in the page's order.
    pub fn prose(&self, roles: &[Role]) -> String {
        let sections = self.sections.iter().filter(|section| roles.contains(&section.role()));
        sections.map(Section::prose).collect()
    }
}

impl Section {
    fn new(heading: Heading) -> Self {
        Self { heading, lines: Vec::new(), prose: OnceLock::new() }
    }

    pub fn role(&self) -> Role {
        self.heading.role
    }

    /// Its text with whole sentences on a line, and with formulas and numbers in one notation.
    pub fn prose(&self) -> &str {
        self.prose.get_or_init(|| notation::plain(&self.text()))
    }

    /// Its text as the page has it, starting with the rest of the heading's line.
    pub(super) fn text(&self) -> String {
        let inline = Some(&self.heading.inline).filter(|inline| !inline.is_empty());
        inline.into_iter().chain(&self.lines).flat_map(|line| [line, "\n"]).collect()
    }

    pub(super) fn first_line(&self) -> Option<&str> {
        let lines = [&self.heading.inline].into_iter().chain(&self.lines);
        lines.map(|line| line.trim()).find(|line| !line.is_empty() && !is_button(line))
    }

    fn may_be_sample(&self) -> bool {
        self.heading.is_bare || matches!(self.role(), Role::SampleInput | Role::SampleOutput)
    }

    fn starts_with_prose(&self) -> bool {
        // SW Expert Academy has remarks beside its data.
        self.first_line().and_then(|line| line.split("//").next()).is_some_and(is_prose)
    }

    fn starts_with_call(&self) -> bool {
        let text = self.text();
        let Ok(arguments) = ValueCursor(&text).arguments() else { return false };
        text.starts_with(['[', '"']) || arguments.iter().all(|argument| argument.name.is_some())
    }

    /// Codeforces names the streams above the story, under the headings `input` and `output`.
    pub(super) fn stream_name(&self) -> Option<&str> {
        let name = self.first_line().filter(|_| self.heading.is_bare && self.role() == Role::Story)?;
        is_stream_name(name).then_some(name)
    }
}

fn is_stream_name(text: &str) -> bool {
    let is_file = !text.contains(' ') && [".txt", ".in", ".out"].iter().any(|ending| text.ends_with(ending));
    is_file
        || is_among("standard input|standard output|stdin|stdout|стандартный ввод|стандартный вывод", text)
}

/// Takes a page line by line, and starts a section at each heading.
struct Splitter {
    done: Vec<Section>,
    current: Section,
    /// The current section has more than its heading, blank lines and buttons.
    has_content: bool,
    has_examples: bool,
    in_fence: bool,
    /// The open fence holds a sample, in which no line is a heading. Other fences may hold a whole statement.
    in_sample_fence: bool,
}

impl Default for Splitter {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            current: Section::new(Heading::new(Role::Story, 0)),
            has_content: false,
            has_examples: false,
            in_fence: false,
            in_sample_fence: false,
        }
    }
}

impl Splitter {
    fn is_afterword(&self, line: &str) -> bool {
        let is_marked = line.starts_with('#') || line.starts_with("Similar");
        self.has_examples && !self.in_fence && is_marked && is_among(AFTERWORDS, line)
    }

    fn add(&mut self, line: &str) {
        if is_fence(line) {
            self.add_fence(line);
        } else if !self.in_sample_fence {
            if let Some([first, second]) = two_headings(line) {
                self.start(first);
                return self.start(second);
            }
            if let Some(heading) = self.heading(line) {
                return self.start(heading);
            }
        }
        self.has_content |= !line.trim().is_empty() && !is_button(line);
        self.current.lines.push(line.to_owned());
    }

    fn add_fence(&mut self, line: &str) {
        // Hydro and the sites that are built on it label the fence itself: `input1`.
        let label = line.trim().trim_start_matches('`').split('|').next().unwrap_or_default();
        if label.ends_with(|it: char| it.is_ascii_digit()) && is_among("input|output", label) {
            let role = if is_among("input", label) { Role::SampleInput } else { Role::SampleOutput };
            self.start(Heading::new(role, 0));
        }
        self.in_sample_fence = !self.in_fence && !self.has_content && self.current.may_be_sample();
        self.in_fence = !self.in_fence;
    }

    fn heading(&self, line: &str) -> Option<Heading> {
        let Some(heading) = Heading::read(line) else { return self.unknown_heading(line) };
        let ends_sample = self.current.may_be_sample() && self.current.role() != Role::Input;
        let is_heading = match heading.role {
            Role::Input | Role::Output | Role::SampleInput | Role::SampleOutput => true,
            Role::Examples => heading.inline.is_empty(),
            // Baekjoon's footer follows at once where the last sample's output is empty.
            Role::Footer if self.current.role() == Role::SampleOutput && is_among(BAEKJOON_FOOTER, line) => {
                true
            }
            // The first line of a sample is data, whatever it says.
            _ if self.current.may_be_sample() && !self.has_content && heading.level == 0 => false,
            Role::Constraints | Role::Subtasks => true,
            // "Note: ..." among the lines of a format is a part of it.
            _ => heading.inline.is_empty() || ends_sample,
        };
        is_heading.then_some(heading)
    }

    fn unknown_heading(&self, line: &str) -> Option<Heading> {
        let level = markdown_level(line);
        let deepest = match self.current.heading.level {
            // In a copied sample, `# a` is data.
            0 if self.current.may_be_sample() && !self.current.starts_with_prose() => 0,
            0 => 2,
            own => own,
        };
        if self.in_fence || !(1..=deepest).contains(&level) {
            return None;
        }
        let role = if self.has_examples { Role::Explanation } else { Role::Story };
        Some(Heading { inline: line[level..].trim().to_owned(), ..Heading::new(role, level) })
    }

    fn start(&mut self, heading: Heading) {
        self.has_examples |= matches!(heading.role, Role::Examples | Role::SampleInput);
        self.has_content = !heading.inline.is_empty();
        self.done.push(std::mem::replace(&mut self.current, Section::new(heading)));
    }

    fn finish(mut self) -> Vec<Section> {
        self.done.push(self.current);
        self.done
    }
}

/// Both labels can be on one line, as the titles of two columns or in a page that lost its line breaks.
fn two_headings(line: &str) -> Option<[Heading; 2]> {
    if !has(line, "Output") {
        return None;
    }
    let line = line.trim().trim_matches('|');
    let at = ["\tSample Output", "| Sample Output", "|Sample Output", " Sample Output", " Output:"]
        .iter()
        .find_map(|label| line.find(label))?;
    Some([Heading::read(&line[..at])?, Heading::read(line[at..].trim_start_matches('|'))?])
}

/// Decides what each bare "Input" and "Output" heads: the name of a stream, a format or a sample.
fn find_samples(sections: &mut [Section]) {
    let has_labels = sections.iter().any(|section| section.role() == Role::SampleInput);
    let mut follows_examples = false;
    let mut follows_format = false;
    let mut previous = Role::Story;
    for at in 0..sections.len() {
        let section = &sections[at];
        let role = match section.role() {
            role if !section.heading.is_bare => role,
            _ if !follows_format && section.first_line().is_some_and(is_stream_name) => Role::Story,
            // Older USACO pages describe the output between the two parts of a sample.
            Role::Output if sections.get(at + 1).is_some_and(|next| next.role() == Role::SampleOutput) => {
                Role::Output
            }
            Role::Output if previous == Role::SampleInput => Role::SampleOutput,
            Role::Output if previous == Role::Examples && !has_labels => Role::SampleOutput,
            Role::Input if has_labels => Role::Input,
            Role::Input if section.starts_with_call() && !section.heading.inline.is_empty() => {
                Role::SampleInput
            }
            Role::Input if follows_examples && (follows_format || !section.heading.inline.is_empty()) => {
                Role::SampleInput
            }
            Role::Input if section.starts_with_prose() && !section.starts_with_call() => Role::Input,
            Role::Input if follows_examples || follows_format || is_data_pair(&sections[at..]) => {
                Role::SampleInput
            }
            role => role,
        };
        follows_examples |= role == Role::Examples;
        follows_format |= matches!(role, Role::Input | Role::Output);
        previous = role;
        sections[at].heading.role = role;
    }
}

/// Whether the first two sections can only be a sample, although no heading says so.
fn is_data_pair(sections: &[Section]) -> bool {
    let [input, output, ..] = sections else { return false };
    let first = input.lines.iter().find(|line| !line.trim().is_empty() && !is_fence(line));
    let is_data =
        first.is_some_and(|line| line.trim().starts_with(|it: char| it.is_ascii_digit() || it == '['));
    is_data && output.heading.is_bare && output.role() == Role::Output && !output.starts_with_prose()
}
