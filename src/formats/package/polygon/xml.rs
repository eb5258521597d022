//! Reading the elements of `problem.xml`, and the paths in them.

use std::path::{Component, PathBuf};

use roxmltree::Node;

use crate::formats::package::PackageReader;
use crate::support::error::{Error, Result};
use crate::support::paths;

pub const DEEPEST_XML: usize = 100;

/// The parser recurses, so this is looked at first.
pub fn nests_too_deep(text: &str) -> bool {
    let mut depth = 0_usize;
    text.split('<').skip(1).any(|tag| {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.trim_end().ends_with("/>") {
            depth += 1;
        }
        depth > DEEPEST_XML
    })
}

/// Fills in a pattern such as `tests/%02d`.
pub fn numbered(pattern: &str, number: usize) -> Result<String> {
    let filled = pattern.split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = usize::from(if width.is_empty() { 0 } else { width.parse::<u8>().ok()? });
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or_else(|| {
        Error::new(format!("the path pattern `{pattern}` needs a number such as %02d")).advice("fix it")
    })
}

pub fn inside(package: &PackageReader, name: &str) -> Result<PathBuf> {
    let relative = PathBuf::from(name.replace('\\', "/"));
    if relative.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        Ok(paths::absolute(&package.place.folder, &relative))
    } else {
        Err(Error::new(format!("the path {name} leads out of the package")).advice("fix it"))
    }
}

/// Returns the file that `problem.xml` names, which must be there.
pub fn existing_file(package: &PackageReader, name: &str) -> Result<PathBuf> {
    let path = inside(package, name)?;
    if !path.is_file() {
        let cause = format!("it names {name}, which is not in the package");
        return Err(Error::new(cause).advice("download the package again"));
    }
    Ok(path)
}

/// The elements at a path such as `assets/checker`.
pub fn all<'a, 'input>(node: Node<'a, 'input>, path: &str) -> Vec<Node<'a, 'input>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

pub fn text<'a>(node: Node<'a, '_>, name: &str) -> Result<&'a str> {
    let text = all(node, name).first().and_then(Node::text).map(str::trim);
    text.ok_or_else(|| Error::new(format!("<{}> has no <{name}>", node.tag_name().name())).advice("add it"))
}
