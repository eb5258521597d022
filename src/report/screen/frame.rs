//! All rows of the screen.

use colored::Colorize;

use super::view::{Draft, Mode, Notice, View};
use super::{case, strip};
use crate::report::text::line::{StyledLine, styled};
use crate::support::text::{count, printable};
use crate::watch::Board;

type Keys = &'static [(&'static str, &'static str)];

const CASE_KEYS: Keys = &[
    ("Tab", "problem"),
    ("←→", "case"),
    ("↑↓", "scroll"),
    ("v", "all lines"),
    ("r", "run"),
    ("l", "local"),
    ("o", "open source"),
    ("a", "add case"),
    ("e", "edit case"),
    ("y", "accept"),
    ("s", "stress"),
    ("b", "brute"),
    ("c", "copy bundle"),
    ("q", "quit"),
];

/// A smaller terminal shows the top left corner of a screen of this width.
const NARROWEST: usize = 20;
/// Of a long text that is being pasted, the end is shown.
const DRAFT_LINES: usize = 200;

/// Returns exactly `height` rows. It also keeps the view from scrolling past the end.
pub fn rows(board: &Board, view: &mut View, (width, height): (usize, usize)) -> Vec<StyledLine> {
    let width = width.max(NARROWEST);
    let mut rows = vec![strip::problems(board, width)];
    if let Some(entry) = board.entry() {
        rows.push(strip::solution(entry, view.is_local));
        rows.push(strip::cases(entry, width));
    }
    rows.push(rule(&errors_elsewhere(board), width));

    let mut foot = wrap(view.notice.iter().flat_map(notice_lines), width);
    foot.truncate(height / 4);
    foot.extend(key_lines(keys(board, view), width));
    // What went wrong matters more than the names of the keys.
    foot.truncate(height / 3);

    let room = height.saturating_sub(rows.len() + foot.len() + 1);
    let middle = wrap(middle(board, view, width), width);
    let last_scroll = middle.len().saturating_sub(room);
    let follows_end = matches!(view.mode, Mode::Adding(_) | Mode::Command { is_running: true, .. });
    view.scroll = if follows_end { last_scroll } else { view.scroll.min(last_scroll) };
    let end = rows.len() + room;
    rows.extend(middle.into_iter().skip(view.scroll));
    rows.resize(end, StyledLine::default());

    let remark = match (last_scroll - view.scroll, view.port) {
        (0, None) => String::new(),
        (0, Some(port)) => format!(" listening on {port} "),
        (below, _) => format!(" ↓ {below} more "),
    };
    rows.push(rule(&remark, width));
    rows.extend(foot);
    rows.truncate(height);
    rows.iter().map(|row| row.clipped(width)).collect()
}

fn errors_elsewhere(board: &Board) -> String {
    let Some(entry) = board.entry() else { return String::new() };
    match board.errors.iter().filter(|error| !entry.errors.contains(error)).count() {
        0 => String::new(),
        errors => format!(" {} elsewhere; see `judge list` ", count(errors, "error")),
    }
}

fn wrap(lines: impl IntoIterator<Item = StyledLine>, width: usize) -> Vec<StyledLine> {
    lines.into_iter().flat_map(|line| line.wrapped(width)).collect()
}

fn rule(remark: &str, width: usize) -> StyledLine {
    let length = width.saturating_sub(remark.chars().count() + 2);
    styled![format!("{}{remark}──", "─".repeat(length)).dimmed()]
}

fn middle(board: &Board, view: &View, width: usize) -> Vec<StyledLine> {
    match (&view.mode, board.entry()) {
        (Mode::Adding(draft), _) => draft_lines(draft),
        (Mode::Command { title, lines, is_running, .. }, _) => {
            let dots = if *is_running { " …" } else { "" };
            let mut shown = vec![styled![" ", printable(title).bold(), dots.cyan()]];
            shown.extend(lines.iter().map(|line| styled![" ", printable(line)]));
            shown
        }
        (_, Some(entry)) => case::lines(entry, view.shows_all, width),
        (_, None) => {
            let advice = match view.port {
                Some(_) => " Press Competitive Companion's green plus in the browser, or save a source file.",
                None => " Save a source file here. With --listen, problems also arrive from the browser.",
            };
            let mut lines = vec![styled![" There is no solution yet.".bold()], styled![advice]];
            lines.extend(case::error_lines(&board.errors));
            lines
        }
    }
}

fn draft_lines(draft: &Draft) -> Vec<StyledLine> {
    let mut lines = vec![styled![" Paste or type the input:".bold()]];
    lines.extend(typed_lines(&draft.input));
    if let Some(answer) = &draft.answer {
        lines.push(styled![" Paste or type the right answer, or nothing if you do not know it:".bold()]);
        lines.extend(typed_lines(answer));
    }
    if let Some(last) = lines.pop() {
        lines.push(last.then(styled!["▏".cyan()]));
    }
    lines
}

fn typed_lines(text: &str) -> Vec<StyledLine> {
    let mut lines = Vec::new();
    for line in text.rsplit('\n').take(DRAFT_LINES) {
        lines.push(styled![" │ ".dimmed(), printable(&line[..line.floor_char_boundary(400)])]);
    }
    lines.reverse();
    lines
}

fn notice_lines(notice: &Notice) -> Vec<StyledLine> {
    match notice {
        Notice::Done(text) => text.lines().map(|line| styled![" ", printable(line).green()]).collect(),
        Notice::Failed(text) => text.lines().map(|line| styled![" ", printable(line).yellow()]).collect(),
    }
}

fn keys(board: &Board, view: &View) -> Keys {
    match &view.mode {
        Mode::Cases if board.entries.is_empty() => &[("q", "quit")],
        Mode::Cases => CASE_KEYS,
        Mode::Adding(Draft { answer: None, .. }) => &[("Ctrl-D", "go on to the answer"), ("Esc", "cancel")],
        Mode::Adding(_) => &[("Ctrl-D", "save the case"), ("Esc", "cancel")],
        Mode::Accepting(_) => &[("Enter", "keep this output as a right answer"), ("Esc", "cancel")],
        Mode::Command { is_running: true, .. } => &[("Esc", "stop"), ("q", "quit")],
        Mode::Command { find: Some(_), .. } => {
            &[("Enter", "keep it as a case, if the input is legal"), ("Esc", "back"), ("↑↓", "scroll")]
        }
        Mode::Command { .. } => &[("Esc", "back to the cases"), ("↑↓", "scroll"), ("q", "quit")],
    }
}

fn key_lines(keys: Keys, width: usize) -> Vec<StyledLine> {
    let mut lines: Vec<StyledLine> = Vec::new();
    for (key, action) in keys {
        let item = styled![" ", key.cyan().bold(), " ", action.dimmed(), " "];
        match lines.last_mut() {
            Some(line) if line.width() + item.width() <= width => line.0.extend(item.0),
            _ => lines.push(item),
        }
    }
    wrap(lines, width)
}
