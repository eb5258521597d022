//! The notes at the end of a run. What holds for many files is said once.

use std::collections::{HashMap, HashSet};

use crate::report::authoring::some_of;
use crate::report::console::{Console, Verbosity};

/// Fewer notes than this with the same text keep a line each.
const FEWEST_JOINED: usize = 3;

pub fn show(console: &Console, notes: &[String]) {
    let notes = if console.verbosity == Verbosity::Verbose { notes.to_vec() } else { joined(notes) };
    for note in &notes {
        console.note(note);
    }
}

/// Joins the notes of the form `place: text` that differ only in their place, and drops exact repeats.
fn joined(notes: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let notes: Vec<_> = notes.iter().filter(|note| seen.insert(*note)).collect();
    let mut places_by_text: HashMap<&str, Vec<&str>> = HashMap::new();
    for (place, text) in notes.iter().filter_map(|note| note.split_once(": ")) {
        places_by_text.entry(text).or_default().push(place);
    }

    let mut lines = Vec::new();
    for note in notes {
        match note.split_once(": ") {
            Some((place, text)) if places_by_text[text].len() >= FEWEST_JOINED => {
                let places = &places_by_text[text];
                if places[0] == place {
                    lines.push(format!("{}: {text}", some_of(places)));
                }
            }
            _ => lines.push(note.clone()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_note_about_many_files_is_said_once() {
        let notes = ["a: x", "a: y", "plain", "b: x", "b: y", "plain", "c: x"].map(String::from);
        assert_eq!(super::joined(&notes), ["a, b, c: x", "a: y", "plain", "b: y"]);
    }
}
