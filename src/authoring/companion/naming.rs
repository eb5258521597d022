//! What a received problem is called.

use crate::authoring::names::slug;
use crate::formats::tools::companion::Message;

/// The usual short name, on sites whose addresses hold one.
pub fn from_url(url: &str) -> Option<String> {
    let address = url.split_once("://")?.1.split(['?', '#']).next()?.to_lowercase();
    let mut parts = address.split('/').filter(|part| !part.is_empty());
    let host = parts.next()?;
    let (group, name) = match parts.collect::<Vec<_>>()[..] {
        ["contests", contest, "tasks", task] if is_on(host, "atcoder.jp") => {
            // A task that another contest lent keeps its whole name, or `abc1_a` and `arc1_a` would be one.
            let own = task.strip_prefix(&format!("{}_", contest.replace('-', "_")));
            (contest.to_owned(), own.unwrap_or(task))
        }
        [.., "contest" | "gym", contest, "problem", index] | ["problemset", "problem", contest, index]
            if is_on(host, "codeforces.com") =>
        {
            (format!("cf{contest}"), index)
        }
        ["problem", number] if is_on(host, "acmicpc.net") => ("boj".into(), number),
        [.., "problems", name] if is_on(host, "kattis.com") => ("kattis".into(), name),
        ["problem", name] if is_on(host, "yosupo.jp") => ("yosupo".into(), name),
        ["problem", name] if is_on(host, "luogu.com.cn") => ("luogu".into(), name),
        ["problems", "no", number] if is_on(host, "yukicoder.me") => ("yukicoder".into(), number),
        _ => return None,
    };
    Some(format!("{}/{}", slug(&group, "contest"), slug(name, "problem")))
}

fn is_on(host: &str, site: &str) -> bool {
    host.strip_suffix(site).is_some_and(|start| start.is_empty() || start.ends_with('.'))
}

/// Like `from_url`, but with the letter that AtCoder shows. Its addresses count from `a` even where a round starts at C.
pub fn short_name(message: &Message) -> Option<String> {
    let name = from_url(&message.url)?;
    let is_letter =
        |word: &str| (1..=2).contains(&word.len()) && word.starts_with(|it: char| it.is_ascii_uppercase());
    match (message.name.split_once(" - "), name.split_once('/')) {
        (Some((letter, _)), Some((contest, _)))
            if is_letter(letter) && message.url.contains("atcoder.jp/") =>
        {
            Some(format!("{contest}/{}", slug(letter, "problem")))
        }
        _ => Some(name),
    }
}

/// Whether a problem with this `url` and `title` came from the page of `message`.
pub fn is_same_page(message: &Message, url: Option<&str>, title: Option<&str>) -> bool {
    match (from_url(&message.url), url) {
        (Some(site_name), Some(url)) => from_url(url) == Some(site_name),
        // Some sites show all problems of a contest at one address.
        _ => url.unwrap_or("") == message.url && title == Some(&message.name),
    }
}

/// The title, in a group named after the contest or else the site.
pub fn from_title(message: &Message) -> String {
    let title = slug(&message.name, "problem");
    let (site, contest) = message.group.split_once(" - ").unwrap_or((&message.group, ""));
    match [contest, site].into_iter().find(|group| group.contains(char::is_alphanumeric)) {
        Some(group) => format!("{}/{title}", slug(group, "contest")),
        None => title,
    }
}
