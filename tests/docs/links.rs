//! The links of the manual lead somewhere.

use std::fs;
use std::path::Path;

use super::{REPOSITORY, pages};

/// The lines outside fenced blocks.
fn prose(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).flat_map(str::lines).map(str::to_owned).collect()
}

/// As GitHub makes it.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
    let is_section = |line: &String| line.starts_with('#') && anchor(line.trim_start_matches('#')) == section;
    target.exists() && (section.is_empty() || prose(&target).iter().any(is_section))
}

#[test]
fn every_link_leads_somewhere() {
    let root = Path::new(REPOSITORY);
    assert!(!leads_somewhere(&root.join("README.md"), "docs/ci.md#no-such-section"));
    let mut broken = Vec::new();
    for page in pages() {
        let path = root.join(&page.name);
        // Code, such as a C++ lambda, may look like a link.
        let text: String = prose(&path).join("\n").split('`').step_by(2).collect();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        let local = links.filter(|link| !link.contains("://"));
        broken.extend(
            local.filter(|link| !leads_somewhere(&path, link)).map(|link| format!("{}: {link}", page.name)),
        );
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
