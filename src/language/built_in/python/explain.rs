//! Explaining Python: tracebacks, the samples that `faulthandler` writes, and pdb.

use std::env;

use crate::language::steps::{CommandLine, Run};
use crate::language::trace::{
    FailureTools, Frame, NO_FILES, NO_TOOLS, Place, Probe, Trace, with_plain_words,
};

pub const EXPLAIN: FailureTools = FailureTools {
    traces,
    flags: |probe| (probe != Probe::Checks).then_some(""),
    files: &[
        ("probe/sitecustomize.py", include_str!("probes/sampler.py")),
        ("probe/judge_debug.py", include_str!("probes/debug.py")),
    ],
    samples,
    adjust_run,
    debugger: |run, command, _| {
        command.words.truncate(1);
        command.words.extend(["-X", "utf8", "-B"].map(Into::into));
        command.words.extend([
            run.folder.join("probe/judge_debug.py").into(),
            run.entry.into(),
            run.source.into(),
        ]);
        Ok("`break LINE` sets a breakpoint, `continue` starts it, and `where` shows the calls")
    },
    ..NO_TOOLS
};

const SIGNS: &[(&str, &str)] = &[
    ("EOFError", "it reads more lines than the input has"),
    ("invalid literal for int() with base 10: ''", "an empty text is read as a number"),
    ("RecursionError", "the recursion goes too deep"),
    ("FileNotFoundError", NO_FILES),
    ("KeyError", "this key is missing"),
    ("MemoryError", "the memory runs out here"),
];

/// Python imports `sitecustomize` before any script, whatever the command is.
fn adjust_run(probe: Probe, run: &Run, command: &mut CommandLine) {
    if probe == Probe::Samples {
        let set = command.env.iter().rfind(|(name, _)| name == "PYTHONPATH").map(|(_, value)| value.clone());
        let others = set.or_else(|| env::var_os("PYTHONPATH"));
        let folders = [run.folder.join("probe")].into_iter().chain(others.iter().flat_map(env::split_paths));
        if let Ok(joined) = env::join_paths(folders) {
            command.set("PYTHONPATH", joined);
        }
    }
}

/// From `  File "a.py", line 3, in f`.
fn place(line: &str) -> Option<Place> {
    let (file, rest) = line.strip_prefix("  File \"")?.rsplit_once("\", line ")?;
    Some(Place { file: file.to_owned(), line: rest.split([',', ' ']).next()?.parse().ok()?, column: None })
}

/// Only the last counts. Those before it were handled.
fn traces(stderr: &str) -> Vec<Trace> {
    let Some((_, report)) = stderr.rsplit_once("Traceback (most recent call last):") else {
        return Vec::new();
    };
    let mut frames = Vec::new();
    let mut before_def = None;
    for line in report.lines() {
        // The middle of a long report is missing, and the cut can fall inside a line.
        let name = line.split(':').next().unwrap_or(line);
        if name.contains(char::is_uppercase)
            && name.chars().all(|it| it.is_alphanumeric() || "._".contains(it))
        {
            // The memory can run out in a call that is still at its `def`. The line that made the call says more.
            if name == "MemoryError"
                && let Some(count @ 1..) = before_def
            {
                frames.truncate(count);
            }
            frames.reverse();
            return vec![Trace::fatal(with_plain_words(line, SIGNS), frames)];
        }
        if line.starts_with("    def ") && line.ends_with(':') {
            before_def = frames.len().checked_sub(1);
        }
        frames.extend(place(line).map(Frame::Place));
    }
    Vec::new()
}

fn samples(text: &str) -> Vec<Trace> {
    let mut samples = Vec::new();
    for stack in text.split("Stack (most recent call first):").skip(1) {
        let mut frames = Vec::new();
        for place in stack.lines().skip(1).map_while(place) {
            frames.push(Frame::Place(Place { file: unescaped(&place.file), ..place }));
        }
        samples.push(Trace { frames, weight: 1, ..Trace::default() });
    }
    samples
}

/// `faulthandler` writes only ASCII.
fn unescaped(name: &str) -> String {
    let mut parts = name.split('\\');
    let mut text = parts.next().unwrap_or(name).to_owned();
    for part in parts {
        let (character, rest) = escaped_character(part).unwrap_or(('\\', part));
        text.push(character);
        text.push_str(rest);
    }
    text
}

/// Reads what follows a backslash, such as `xe9`. Also returns the rest of the text.
fn escaped_character(text: &str) -> Option<(char, &str)> {
    let digits = match text.chars().next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    let (code, rest) = text[1..].split_at_checked(digits)?;
    Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_that_has_not_begun_is_not_blamed_for_the_memory() {
        let report = "Traceback (most recent call last):\n  File \"a.py\", line 2, in deep\n    return deep(n) + 1\n  \
            File \"a.py\", line 1, in deep\n    def deep(n):\n  File \"probe.py\", line 9, in look\nMemoryError\n";
        let found = traces(report);
        assert!(matches!(&found[0].frames[..], [Frame::Place(Place { line: 2, .. })]));
    }
}
