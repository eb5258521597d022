//! Reading the rule in which a compiler lists what it read.

/// The files after the colon of a makefile's first rule.
pub fn prerequisites(makefile: &str) -> Vec<String> {
    let joined = makefile.replace("\\\r\n", " ").replace("\\\n", " ").replace("$$", "$");
    let rule = joined.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    let mut files = vec![String::new()];
    let mut characters = rule.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && matches!(next, ' ' | '#'));
        match (escaped, files.last_mut()) {
            (None, _) if character == ' ' => files.push(String::new()),
            (_, Some(file)) => file.push(escaped.unwrap_or(character)),
            (_, None) => {}
        }
    }
    files.retain(|file| !file.is_empty());
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_escaped_and_continued_prerequisites() {
        let rule = "C:\\out/program: a\\ b.c \\\n C:\\inc\\x.h \\#1/$$y.h\n\nother: z\n";
        assert_eq!(super::prerequisites(rule), ["a b.c", "C:\\inc\\x.h", "#1/$y.h"]);
    }
}
