//! Names for new problems and cases: inside their folder, seen by the judge, and valid on every system.

use crate::support::error::{Error, Result};
use crate::support::names::{composed, is_ignored};
use crate::support::text::{clip, is_hidden};

/// Leaves room for an ending within the 255 bytes that file systems allow.
const LONGEST_PART: usize = 200;
const LONGEST_SLUG: usize = 48;
const MOST_PARTS: usize = 16;

/// The name in its usual form, or why it cannot be one.
pub fn checked(name: &str) -> Result<String> {
    let name = composed(if cfg!(windows) { name.replace('\\', "/") } else { name.to_owned() });
    let name = name.trim_end_matches('/');
    let too_deep = (name.split('/').count() > MOST_PARTS).then_some("it has too many folders");
    match name.split('/').find_map(fault_of).or(too_deep) {
        Some(fault) => Err(Error::new(format!("`{}` cannot be a name: {fault}", clip(name, 80)))
            .advice("choose one like big-1")),
        None => Ok(name.to_owned()),
    }
}

fn fault_of(part: &str) -> Option<&'static str> {
    Some(match part {
        "" | ".." => "it must be a path inside its folder",
        _ if is_ignored(part) => "the judge ignores such names, for example those that start with . or _",
        _ if part.contains(is_forbidden) => {
            r#"some systems do not allow control characters or any of \ : * ? " < > |"#
        }
        _ if part.ends_with(['.', ' ']) || is_device(part) => "Windows does not allow it",
        _ if part.len() > LONGEST_PART => "it is too long",
        _ => return None,
    })
}

fn is_forbidden(character: char) -> bool {
    character.is_control() || is_hidden(character) || r#"\:*?"<>|"#.contains(character)
}

fn is_device(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or(part).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    )
}

/// Someone else's name for a case, with each part that cannot stay replaced.
pub fn repaired(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split('/').take(MOST_PARTS) {
        parts.push(if fault_of(part).is_some() { slug(part, "case") } else { part.to_owned() });
    }
    parts.join("/")
}

/// The words of `text`, in any script, in lower case and joined by hyphens; `otherwise` if it has none.
pub fn slug(text: &str, otherwise: &str) -> String {
    let text = composed(text).to_lowercase().replace(['\'', '’'], "");
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let joined: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_SLUG).collect();
    match joined.trim_end_matches('-') {
        "" => otherwise.to_owned(),
        slug if slug == "solutions" || fault_of(slug).is_some() => format!("{slug}-{otherwise}"),
        slug => slug.to_owned(),
    }
}

/// `name`, then `name-2`, `name-3` and so on.
pub fn alternatives(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |number| format!("{name}-{number}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn any_text_gives_a_valid_name(text in "(con|nul|[./\\\\_ :~#가𐐀\u{202e}\n\0a1]){0,70}") {
            prop_assert!(checked(&repaired(&text)).is_ok());
            let slug = slug(&text, "problem");
            prop_assert!(checked(&slug).is_ok() && !slug.contains('/'));
        }
    }
}
