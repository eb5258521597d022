//! Finds the examples in a Markdown page.

pub const EMPTY_FOLDER: &str = "<!-- test: empty folder -->";

/// How the docs call the judge. The README's way would build it again in the scratch folder.
const BY_CARGO: [&str; 2] = ["cargo run --bin judge --", "cargo run --bin judge"];

pub struct Page {
    pub name: String,
    pub starts_empty: bool,
    /// The arguments of each `judge` line, with the line's number.
    pub invocations: Vec<(usize, Vec<String>)>,
    pub steps: Vec<Step>,
    /// The numbers of the `$ ` lines in other blocks.
    pub not_run: Vec<usize>,
}

/// A `$ ` line of a `console` block.
pub struct Step {
    pub line: usize,
    pub command: String,
    pub code: i32,
    pub shown: Vec<String>,
    pub needs: Vec<String>,
}

impl Page {
    pub fn parse(name: String, text: &str) -> Self {
        let mut page = Self {
            name,
            starts_empty: text.contains(EMPTY_FOLDER),
            invocations: Vec::new(),
            steps: Vec::new(),
            not_run: Vec::new(),
        };
        let mut lines = text.lines().zip(1..);
        let mut needs = Vec::new();
        while let Some((line, _)) = lines.next() {
            if let Some(tools) = line.trim().strip_prefix("<!-- test: needs ") {
                needs = tools.trim_end_matches("-->").split_whitespace().map(str::to_owned).collect();
            } else if let Some((indent, kind)) =
                line.split_once("```").filter(|(indent, _)| indent.trim().is_empty())
            {
                let block = lines.by_ref().take_while(|(line, _)| line.trim() != "```");
                let block = block.map(|(line, number)| (line.strip_prefix(indent).unwrap_or(line), number));
                page.read_block(block, kind.trim() == "console", &std::mem::take(&mut needs));
            }
        }
        page
    }

    fn read_block<'a>(
        &mut self,
        mut lines: impl Iterator<Item = (&'a str, usize)>,
        runs: bool,
        needs: &[String],
    ) {
        let earlier_steps = self.steps.len();
        while let Some((line, number)) = lines.next() {
            let prompted = line.strip_prefix("$ ");
            if runs && prompted.is_none() {
                self.steps[earlier_steps..]
                    .iter_mut()
                    .rev()
                    .take(1)
                    .for_each(|step| step.shown.push(by_name(line)));
                continue;
            }
            let mut command = by_name(prompted.unwrap_or(line));
            while command.ends_with('\\') {
                command.pop();
                command += lines.next().map_or("", |(line, _)| line);
            }
            self.invocations.extend(arguments(&command).map(|arguments| (number, arguments)));
            if runs {
                let code =
                    command.rsplit_once("# exits ").map_or(0, |(_, code)| code.trim().parse().unwrap());
                if command.contains("<<'EOF'") {
                    let document = lines.by_ref().take_while(|(line, _)| *line != "EOF");
                    command.extend(document.flat_map(|(line, _)| ["\n", line]).chain(["\nEOF"]));
                }
                self.steps.push(Step {
                    line: number,
                    command,
                    code,
                    shown: Vec::new(),
                    needs: needs.to_vec(),
                });
            } else if prompted.is_some() {
                self.not_run.push(number);
            }
        }
    }
}

fn by_name(line: &str) -> String {
    BY_CARGO.iter().fold(line.to_owned(), |line, by_cargo| line.replace(by_cargo, "judge"))
}

/// The words after `judge`, up to a comment, a pipe or a redirection.
fn arguments(command: &str) -> Option<Vec<String>> {
    let rest = command.strip_prefix("judge ").or_else(|| Some(command.split_once("| judge ")?.1))?;
    let is_operator = |word: &String| word.starts_with(['|', '<', '>', '&', ';']) || word.starts_with("2>");
    Some(shlex::Shlex::new(rest).take_while(|word| !is_operator(word)).collect())
}
