//! Which words of a command line are paths to files that are judged where they lie.

use anyhow::Result;

use super::Layout;
use super::filter::{Catalogue, Filter};
use crate::formats::Selection;
use crate::formats::project::{find_root, find_workspace};
use crate::support::paths;

/// Outside a workspace that is every filter. Inside one, a word that picks any of its problems keeps that meaning.
pub fn outside_paths(selection: &Selection) -> Result<Vec<String>> {
    let Selection { start, filters, .. } = selection;
    let Some(root) = find_root(start) else { return Ok(filters.clone()) };
    let path = |text: &String| paths::absolute(start, text.as_ref());
    let is_outside = |text: &&String| {
        let is_inside = ["problems", "cases"].iter().any(|top| path(text).starts_with(root.join(top)));
        !text.is_empty() && path(text).exists() && !is_inside
    };
    let mut outside: Vec<_> = filters.iter().filter(is_outside).cloned().collect();
    if !outside.is_empty() {
        let project = find_workspace(start)?;
        let layout = Layout::scan(&project);
        let catalogue = Catalogue::new(&project, &layout);
        outside.retain(|text| match catalogue.parse(text, start) {
            // `.` was tried from the root too.
            Ok(Filter::Folder(place)) if place.is_empty() && path(text) != root => true,
            Ok(filter) => !catalogue.has_match(&filter),
            Err(_) => true,
        });
    }
    Ok(outside)
}
