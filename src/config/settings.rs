//! How a problem is judged, once its files and the flags are laid over the defaults.

use std::time::Duration;

use compare::{Comparison, Mode};

use super::generate::Generate;
use super::sites::{NO_SITE, Site};
use super::subtasks::{Expect, Group};
use crate::language::Function;

use crate::support::units::GIB;

/// How checkers, interactors and validators are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    /// No `protocol` is set. A helper that uses testlib's words is read by them, and any other by its exit code.
    TestlibOrExitCode,
    Testlib,
    Kattis,
    Cms,
    ExitCode,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// For a language that `time_table` does not name. A solution's own limit is `time_limit_for`.
    pub time_limit: Duration,
    pub time_table: LimitTable<Duration>,
    /// For checkers, interactors, validators and generators.
    pub helper_time_limit: Duration,
    pub build_time_limit: Duration,
    pub memory_limit: u64,
    pub memory_table: LimitTable<u64>,
    pub stack_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub comparison: Comparison,
    /// The mode that was asked for. Without one, the other settings decide.
    pub chosen_mode: Option<Mode>,
    /// What `ignore_case` was set to. Without it, the site decides.
    pub chosen_ignore_case: Option<bool>,
    /// The site that was asked for. Without one, `url` decides.
    pub chosen_site: Option<&'static Site>,
    /// Without a checker, an output that is none of the known answers may still be right.
    pub many_answers: bool,
    /// The solution talks with the site's program, so it cannot be judged without an interactor.
    pub interactive: bool,
    pub protocol: Protocol,
    pub expected_files: bool,
    /// Whether `expected_files` was set. If not, a problem with an interactor may do without them.
    pub has_chosen_expected_files: bool,
    /// Later entries win; one without a language holds for all.
    pub time_factors: Vec<(Option<String>, f64)>,
    pub function: Option<Function>,
    /// Paths from the problem's folder.
    pub graders: Vec<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub language: Option<String>,
    /// Build the solutions with checks and sanitizers, and relax the limits.
    pub checked: bool,
    /// Build the solutions with `LOCAL` defined and `ONLINE_JUDGE` not.
    pub local: bool,
    /// Confine the solutions while they build and run.
    pub sandbox: bool,
    /// Keep all that each run reads and writes, to be shown.
    pub show: bool,
    pub expect: Vec<Named<Expect>>,
    pub groups: Vec<Named<Group>>,
    pub generate: Vec<Generate>,
}

/// A limit by language, as in `time_limit = { default = "1s", python = "6s" }`.
#[derive(Clone, Debug, Default, Hash)]
pub struct LimitTable<T> {
    pub by_language: Vec<(String, T)>,
    /// The limit of the other languages came from `default` or a flag, so the site adds nothing to it.
    pub has_default: bool,
}

impl<T: Copy> LimitTable<T> {
    /// Returns `None` if the table leaves this language to the plain limit, to which the site may add.
    fn limit_for(&self, language: Option<&str>, plain: T) -> Option<T> {
        match self.by_language.iter().find(|(id, _)| Some(id.as_str()) == language) {
            Some((_, limit)) => Some(*limit),
            None => self.has_default.then_some(plain),
        }
    }
}

/// A table entry whose key names something that only the workspace can look up.
#[derive(Clone, Debug)]
pub struct Named<T> {
    pub name: String,
    pub value: T,
    /// `FILE:LINE`.
    pub place: String,
    /// Comes from a file that holds for many problems, so it need not fit each of them.
    pub inherited: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            helper_time_limit: Duration::from_secs(10),
            build_time_limit: Duration::from_secs(120),
            time_table: LimitTable::default(),
            memory_limit: GIB,
            memory_table: LimitTable::default(),
            stack_limit: None,
            output_limit: None,
            comparison: Comparison::default(),
            chosen_mode: None,
            chosen_ignore_case: None,
            chosen_site: None,
            many_answers: false,
            interactive: false,
            protocol: Protocol::TestlibOrExitCode,
            expected_files: true,
            has_chosen_expected_files: false,
            time_factors: Vec::new(),
            function: None,
            graders: Vec::new(),
            input_file: None,
            output_file: None,
            title: None,
            url: None,
            language: None,
            checked: false,
            local: false,
            sandbox: false,
            show: false,
            expect: Vec::new(),
            groups: Vec::new(),
            generate: Vec::new(),
        }
    }
}

impl Settings {
    /// Notes that what is set so far was written for many problems.
    pub fn mark_inherited(&mut self) {
        for entry in &mut self.expect {
            entry.inherited = true;
        }
        for entry in &mut self.groups {
            entry.inherited = true;
        }
    }

    pub fn site(&self) -> &'static Site {
        let of_url = self.url.as_deref().and_then(Site::of_url);
        self.chosen_site.or(of_url).unwrap_or(&NO_SITE)
    }

    /// Gives every language this limit, whatever a table or the site says.
    pub fn fix_time_limit(&mut self, limit: Duration) {
        self.time_limit = limit;
        self.time_table = LimitTable { by_language: Vec::new(), has_default: true };
    }

    /// Gives every language this limit, whatever a table or the site says.
    pub fn fix_memory_limit(&mut self, limit: u64) {
        self.memory_limit = limit;
        self.memory_table = LimitTable { by_language: Vec::new(), has_default: true };
    }

    pub fn time_limit_for(&self, language: Option<&str>) -> Duration {
        let mut factors = self.time_factors.iter().rev();
        let factor = factors.find(|(id, _)| id.is_none() || id.as_deref() == language);
        let from_table = self.time_table.limit_for(language, self.time_limit);
        match (from_table, factor, self.site().extra_for(language)) {
            // The user's own factor takes the place of the site's extra time.
            (_, Some((_, factor)), _) => from_table.unwrap_or(self.time_limit).mul_f64(*factor),
            (Some(limit), None, _) => limit,
            (None, None, Some(extra)) => extra.time(self.time_limit),
            (None, None, None) => self.time_limit,
        }
    }

    pub fn memory_limit_for(&self, language: Option<&str>) -> u64 {
        match (self.memory_table.limit_for(language, self.memory_limit), self.site().extra_for(language)) {
            (Some(limit), _) => limit,
            (None, Some(extra)) => extra.memory(self.memory_limit),
            (None, None) => self.memory_limit,
        }
    }
}
