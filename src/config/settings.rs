//! How a problem is judged, once its files and the flags are laid over the defaults.

use std::time::Duration;

use anyhow::{Result, bail};
use compare::{AnyOrder, Comparison, Mode};

use super::generate::Generate;
use super::subtasks::{Expect, Group};
use crate::language::Function;
use crate::support::units::GIB;

/// How checkers, interactors and validators are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
    Cms,
    ExitCode,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub time_limit: Duration,
    /// For a time limit that may have been meant as milliseconds.
    pub time_limit_note: Option<String>,
    /// For checkers, interactors, validators and generators.
    pub helper_time_limit: Duration,
    pub build_time_limit: Duration,
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub output_limit: Option<u64>,
    pub comparison: Comparison,
    /// The mode that was asked for. Without one, the other settings decide.
    pub(super) chosen_mode: Option<Mode>,
    pub protocol: Protocol,
    pub expected_files: bool,
    /// Later entries win; one without a language holds for all.
    pub(super) time_factors: Vec<(Option<String>, f64)>,
    pub function: Option<Function>,
    /// Paths from the problem's folder.
    pub graders: Vec<String>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub language: Option<String>,
    /// Keep all that each run reads and writes, to be shown.
    pub show: bool,
    pub expect: Vec<Named<Expect>>,
    pub groups: Vec<Named<Group>>,
    pub generate: Vec<Generate>,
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

/// Settings given as flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub compare: Option<Mode>,
    pub tolerance: Option<f64>,
    pub show: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time_limit: Duration::from_secs(2),
            time_limit_note: None,
            helper_time_limit: Duration::from_secs(10),
            build_time_limit: Duration::from_secs(120),
            memory_limit: GIB,
            stack_limit: None,
            output_limit: None,
            comparison: Comparison::default(),
            chosen_mode: None,
            protocol: Protocol::Testlib,
            expected_files: true,
            time_factors: Vec::new(),
            function: None,
            graders: Vec::new(),
            input_file: None,
            output_file: None,
            title: None,
            url: None,
            language: None,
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
        self.expect.iter_mut().for_each(|entry| entry.inherited = true);
        self.groups.iter_mut().for_each(|entry| entry.inherited = true);
    }

    /// Lays the flags over the files, and decides what depends on several settings.
    pub fn resolve(mut self, flags: &Overrides) -> Result<Self> {
        if let Some(limit) = flags.time_limit {
            (self.time_limit, self.time_limit_note) = (limit, None);
        }
        self.memory_limit = flags.memory_limit.unwrap_or(self.memory_limit);
        self.show = flags.show;
        let rules = &mut self.comparison;
        if flags.tolerance.is_some() {
            (rules.abs_tolerance, rules.rel_tolerance) = (flags.tolerance, flags.tolerance);
        }
        let tolerant = rules.abs_tolerance.or(rules.rel_tolerance).is_some();
        rules.mode = match (flags.compare, &self.function) {
            (Some(mode), _) => mode,
            (None, Some(_)) if self.chosen_mode != Some(Mode::None) => Mode::Json,
            (None, _) => self.chosen_mode.unwrap_or(if tolerant { Mode::Tokens } else { Mode::Lines }),
        };
        if tolerant && rules.mode == Mode::Unordered {
            bail!("a tolerance cannot be combined with compare = \"unordered\"; write a checker");
        }
        if rules.any_order != AnyOrder::No
            && rules.mode != Mode::Json
            && flags.compare.is_none()
            && self.function.is_none()
        {
            bail!(
                "any_order is for JSON; set compare = \"json\", or compare = \"unordered\" for lines in any order"
            );
        }
        if self.function.is_some() && (self.input_file.is_some() || self.output_file.is_some()) {
            bail!("`function` cannot be combined with input_file or output_file; remove one");
        }
        Ok(self)
    }

    pub fn time_limit_for(&self, language: Option<&str>) -> Duration {
        let mut factors = self.time_factors.iter().rev();
        let factor = factors.find(|(id, _)| id.is_none() || id.as_deref() == language);
        self.time_limit.mul_f64(factor.map_or(1.0, |(_, factor)| *factor))
    }
}
