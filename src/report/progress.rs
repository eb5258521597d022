//! A line that shows how far the work is, on a terminal only. It is gone when dropped.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::console::{Console, Verbosity};
use crate::support::text::printable;

pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new(console: &Console) -> Self {
        let wanted =
            console.is_terminal() && std::io::stderr().is_terminal() && console.verbosity > Verbosity::Quiet;
        let style = wanted
            .then(|| ProgressStyle::with_template("{prefix} {bar:24} {pos}/{len} {wide_msg}").ok())
            .flatten();
        Self(style.map(|style| {
            let bar = ProgressBar::new(0).with_style(style.progress_chars("━╸─"));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        }))
    }

    /// `stage` is a word such as `building`; `remark` may be any text.
    pub fn show(&self, stage: &'static str, done: usize, total: usize, remark: &str) {
        if let Some(bar) = &self.0 {
            bar.set_prefix(stage);
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(printable(remark));
        }
    }

    /// Lets `print` write above the line.
    pub fn above(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
