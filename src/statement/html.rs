//! HTML, alone or inside Markdown, to plain lines. Tables keep their tabs, and `pre` becomes a fenced block.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const FENCE: &str = "```";

const BLOCKS: &str =
    "html body p div pre table tr ul ol li dl dt dd h1 h2 h3 h4 h5 h6 hr section article blockquote";
/// Their text is not the statement's. `math` repeats a formula that is also there as text.
const HIDDEN: &str = "script style title button svg math nav noscript template select textarea";
/// The classes of a formula as KaTeX and MathJax draw it. Its TeX is beside it.
const DRAWN_FORMULAS: &str = "katex-html MathJax MathJax_Preview MathJax_Display MathJax_CHTML MathJax_SVG";

pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with(FENCE)
}

/// Whether it is a whole saved page, which is no use as a README.
pub fn is_document(text: &str) -> bool {
    text.lines().any(|line| matches!(opening_tag(line).as_deref(), Some("!doctype" | "html")))
}

pub fn to_text(page: &str) -> String {
    // What Markdown fences is literal, and so is a text without tags: `a<b` must survive in both.
    let mut text = String::new();
    let mut outside = String::new();
    let mut in_fence = false;
    for line in page.lines() {
        if is_fence(line) {
            text += &convert_if_html(std::mem::take(&mut outside));
            in_fence = !in_fence;
        }
        let part = if in_fence || is_fence(line) { &mut text } else { &mut outside };
        part.extend([line, "\n"]);
    }
    text + &convert_if_html(outside)
}

fn convert_if_html(part: String) -> String {
    let mut tags = part.lines().filter_map(opening_tag);
    let opens_block = tags.any(|tag| tag == "!doctype" || is_in(BLOCKS, &tag));
    // A copied formula can start a line with `<P`, but it closes nothing.
    if opens_block && part.contains("</")
        || is_document(&part)
        || part.contains("</p>") && part.contains("</pre>")
    {
        convert(&part)
    } else {
        part
    }
}

fn opening_tag(line: &str) -> Option<String> {
    Some(line.trim_start().strip_prefix('<')?.split([' ', '>', '/']).next()?.to_lowercase())
}

fn is_in(names: &str, name: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

fn convert(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut writer = PageTextWriter::default();
    let tokens: Vec<_> = Tokenizer::new_with_emitter(html, emitter).flatten().collect();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Token::StartTag(tag) if *tag.name == b"table" && has_one_row(&tokens[at + 1..]) => {
                writer.start_layout()
            }
            Token::StartTag(tag) => writer.start(tag),
            Token::EndTag(tag) => writer.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => writer.write(&String::from_utf8_lossy(text)),
            _ => {}
        }
    }
    writer.end("pre");
    writer.end_line();
    writer.text
}

/// Such a table only puts blocks side by side. `tokens` follow its start tag.
fn has_one_row(tokens: &[Token]) -> bool {
    let mut rows = 0;
    for token in tokens {
        match token {
            Token::StartTag(tag) if *tag.name == b"tr" => rows += 1,
            Token::StartTag(tag) if *tag.name == b"table" => break,
            Token::EndTag(tag) if *tag.name == b"table" => break,
            _ => {}
        }
    }
    rows <= 1
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    let value = tag.attributes.get(name.as_bytes());
    value.map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
}

#[derive(Default)]
struct PageTextWriter {
    text: String,
    /// The name of the element that hides its text, and how many of that name are open.
    hidden_by: Option<(String, usize)>,
    /// TeX is shown, also inside an element that is hidden.
    in_tex: bool,
    in_pre: bool,
    in_table: bool,
    /// A line break inside a paragraph is a space. Elsewhere it may be Markdown's.
    in_paragraph: bool,
    cells_in_row: usize,
}

impl PageTextWriter {
    fn start_layout(&mut self) {
        self.end_line();
        self.in_table = false;
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        let is_in_math = self.hidden_by.as_ref().is_some_and(|(hider, _)| hider == "math");
        self.in_tex = name == "annotation" && is_in_math
            || name == "script" && self.hidden_by.is_none() && attribute(tag, "type").starts_with("math/tex");
        if let Some((hider, depth)) = &mut self.hidden_by {
            *depth += usize::from(hider == name && !tag.self_closing);
            return;
        }
        // Baekjoon has the TeX inside the container, whose drawn parts have no text.
        let is_drawn = name != "mjx-container"
            && attribute(tag, "class").split(' ').any(|class| is_in(DRAWN_FORMULAS, class));
        match name {
            _ if (is_in(HIDDEN, name) || is_drawn) && !tag.self_closing => {
                self.hidden_by = Some((name.into(), 1))
            }
            "td" | "th" if !self.in_table => self.end_line(),
            "br" if self.in_table && !self.in_pre => self.text.push(' '),
            "br" => self.text.push('\n'),
            "sup" => self.text.push('^'),
            "sub" => self.text.push('_'),
            "q" => self.text.push('"'),
            "td" | "th" => {
                if self.cells_in_row > 0 {
                    self.text.push('\t');
                }
                self.cells_in_row += 1;
            }
            _ => self.block(name, true),
        }
    }

    fn end(&mut self, name: &str) {
        self.in_tex = false;
        match &mut self.hidden_by {
            Some((hider, 1)) if hider == name => self.hidden_by = None,
            Some((hider, depth)) if hider == name => *depth -= 1,
            Some(_) => {}
            None if name == "q" => self.text.push('"'),
            None => self.block(name, false),
        }
    }

    fn block(&mut self, name: &str, opens: bool) {
        let is_in_cell = self.in_table && !self.in_pre && !is_in("table tr pre", name);
        if !is_in(BLOCKS, name) || is_in_cell {
            return;
        }
        self.end_line();
        let is_heading = name.starts_with('h') && name.ends_with(|last: char| last.is_ascii_digit());
        let was_in_paragraph = self.in_paragraph;
        self.in_paragraph = opens && (is_heading || is_in("p li", name));
        match name {
            "pre" if opens != self.in_pre => {
                self.in_pre = opens;
                self.text.extend([FENCE, "\n"]);
            }
            _ if self.in_pre => {}
            "table" => {
                self.in_table = opens;
                self.text.push('\n');
            }
            "tr" => self.cells_in_row = 0,
            "li" if opens => self.text += "- ",
            _ if is_heading && opens => {
                self.text += &"#".repeat(name[1..].parse().unwrap_or(2));
                self.text.push(' ');
            }
            "p" | "section" if !opens => self.text.push('\n'),
            "ul" | "ol" if opens && !self.text.ends_with("\n\n") && !was_in_paragraph => self.text.push('\n'),
            _ => {}
        }
    }

    fn end_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn write(&mut self, text: &str) {
        if self.hidden_by.is_some() && !self.in_tex {
            return;
        }
        for character in text.chars() {
            let starts_line = self.text.is_empty() || self.text.ends_with('\n');
            match character {
                // HTML drops the line break that follows `<pre>`.
                '\n' if self.in_pre && self.text.ends_with("```\n") => {}
                _ if self.in_pre => self.text.push(character),
                ' ' | '\t' | '\n' if starts_line => {}
                '\n' if !self.in_table && !self.in_paragraph => self.text.push('\n'),
                '\t' | '\n' => self.text.push(' '),
                _ => self.text.push(character),
            }
        }
    }
}
