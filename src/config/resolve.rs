//! Lays the flags over a problem's settings, and decides what depends on several settings.

use compare::{Allowances, AnyOrder, Mode};

use super::flags::Flags;
use super::settings::Settings;
use crate::support::error::{Error, Result};

impl Settings {
    /// Returns an error if some settings cannot be used together.
    pub fn resolve(mut self, flags: &Flags) -> Result<Self> {
        self.lay_over(flags);
        if flags.compare.or(self.chosen_mode).is_none() && self.function.is_none() {
            self.take_comparison_of_site();
        }
        let rules = &mut self.comparison;
        rules.ignore_case = self.chosen_ignore_case.unwrap_or(rules.ignore_case);
        let tolerant = rules.abs_tolerance.or(rules.rel_tolerance).is_some();
        rules.mode = match (flags.compare, &self.function) {
            (Some(mode), _) => mode,
            (None, Some(_)) if self.chosen_mode != Some(Mode::None) => Mode::Json,
            (None, _) => self.chosen_mode.unwrap_or(if tolerant { Mode::Tokens } else { rules.mode }),
        };
        if tolerant && rules.mode == Mode::Unordered {
            return Err(Error::new(r#"a tolerance cannot be combined with compare = "unordered""#)
                .advice("write a checker"));
        }
        if rules.any_order != AnyOrder::No
            && rules.mode != Mode::Json
            && flags.compare.is_none()
            && self.function.is_none()
        {
            let advice = r#"set compare = "json", or compare = "unordered" for lines in any order"#;
            return Err(Error::new("any_order works only for JSON").advice(advice));
        }
        if self.function.is_some() && (self.input_file.is_some() || self.output_file.is_some()) {
            return Err(Error::new("`function` cannot be combined with input_file or output_file")
                .advice("remove one"));
        }
        Ok(self)
    }

    /// This is used only if the user has not set `compare`.
    fn take_comparison_of_site(&mut self) {
        let site = self.site();
        let rules = &mut self.comparison;
        rules.mode = site.mode;
        rules.ignore_case = site.ignores_case;
        if !site.is_none() && !rules.raw {
            rules.allowances = Allowances {
                case_of_yes_and_no: self.chosen_ignore_case.is_none(),
                equal_decimals: rules.abs_tolerance.or(rules.rel_tolerance).is_none(),
            };
        }
    }

    fn lay_over(&mut self, flags: &Flags) {
        // `resolve` weighs `compare` against other settings, and `formats::given` takes the files.
        let Flags {
            time_limit,
            memory_limit,
            compare: _,
            tolerance,
            ignore_case,
            site,
            checker: _,
            interactor: _,
            lang,
            checked,
            local,
            sandbox,
            no_sandbox,
            files: _,
        } = flags;
        if let Some(limit) = *time_limit {
            self.fix_time_limit(limit);
        }
        if let Some(limit) = *memory_limit {
            self.fix_memory_limit(limit);
        }
        if tolerance.is_some() {
            self.comparison.abs_tolerance = *tolerance;
            self.comparison.rel_tolerance = *tolerance;
        }
        if *ignore_case {
            self.chosen_ignore_case = Some(true);
        }
        self.chosen_site = site.or(self.chosen_site);
        if lang.is_some() {
            self.language.clone_from(lang);
        }
        self.checked |= checked;
        self.local |= local;
        self.sandbox = (self.sandbox || *sandbox) && !no_sandbox;
    }
}
