//! The warnings of GCC and Clang that can explain a failure.

use crate::language::trace::{Place, Warning};

const EXTRA_ARGUMENTS: &str = "[-Wformat-extra-args]";

/// Each is a warning's option, a part of its text, and whether it is certain. GCC's and Clang's words differ.
const TELLING: &[(&str, &str, bool)] = &[
    ("[-Wreturn-type]", "non-void", false),
    ("[-Wuninitialized]", "", true),
    ("[-Wmaybe-uninitialized]", "", false),
    ("[-Wsometimes-uninitialized]", "", false),
    ("[-Wformat=]", "expects a", true),
    ("[-Wformat]", "but the argument has type", true),
    ("[-Wformat]", "length modifier 'I64'", true),
    (EXTRA_ARGUMENTS, "", true),
    ("[-Wmain]", "return type", false),
];

pub fn warnings(messages: &str) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut lines = messages.lines().peekable();
    while let Some(line) = lines.next() {
        // The line of code follows its warning.
        warnings.extend(warning(line, lines.peek().unwrap_or(&"")));
    }
    warnings
}

fn warning(line: &str, code: &str) -> Option<Warning> {
    let (place, text) = line.split_once(": warning: ")?;
    let (option, _, is_certain) =
        TELLING.iter().find(|(option, part, _)| text.ends_with(option) && text.contains(part))?;
    // `scanf("%s", &word)` passes the right address.
    if text.contains("char (*)[") && (text.contains("%s") || text.contains("'char *'")) {
        return None;
    }
    // An argument that `printf` leaves out does no harm.
    if *option == EXTRA_ARGUMENTS && !code.contains("scanf") {
        return None;
    }
    let text = text.strip_suffix(option)?.trim_end().to_owned();
    Some(Warning { place: Place::parse(place)?, text, is_certain: *is_certain })
}
