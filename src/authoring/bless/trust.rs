//! Decides whether a program's answers may be kept, by what it does on the problem's other cases.

use std::fs;
use std::path::Path;

use super::draft::{BRUTE, DraftAnswer, MAIN};
use crate::model::{Case, CaseResult, Cause, Problem};
use crate::run::Worker;
use crate::stress::{NamedSolution, samples};
use crate::verdict::Verdict;

/// What speaks against one program.
struct Doubts {
    /// A case on which its answer is not the known one.
    wrong_on: Option<String>,
    prints_nothing: bool,
}

pub struct Trust<'a> {
    programs: &'a [NamedSolution<'a>],
    /// One for each program.
    doubts: Vec<Doubts>,
    /// The user has asked with `--overwrite` for the answers, whatever the existing ones say.
    is_forced: bool,
    pub warnings: Vec<String>,
}

impl<'a> Trust<'a> {
    /// Runs each program that gave one of `drafts` on the cases whose answers are known.
    pub fn assess(
        worker: &mut Worker,
        problem: &Problem,
        programs: &'a [NamedSolution<'a>],
        drafts: &[(&Case, &DraftAnswer)],
        is_forced: bool,
    ) -> Self {
        let mut known = samples::samples(problem);
        known.retain(|case| case.expected.is_some() && drafts.iter().all(|(due, _)| due.name != case.name));
        let mut trust = Self { programs, doubts: Vec::new(), is_forced, warnings: Vec::new() };
        for (position, program) in programs.iter().enumerate() {
            let own: Vec<_> = drafts.iter().filter(|(_, draft)| draft.program == position).collect();
            let mut doubts = Doubts { wrong_on: None, prints_nothing: false };
            if !own.is_empty() {
                doubts.wrong_on = trust.try_known_cases(worker, program, &known);
                let are_blank = own.iter().all(|(_, draft)| is_blank(&draft.file));
                doubts.prints_nothing = are_blank && !prints_a_known_answer(worker, program, &known);
            }
            trust.doubts.push(doubts);
        }
        trust.note_first_dispute(drafts);
        trust
    }

    /// Returns the name of a case that `program` gets wrong.
    fn try_known_cases(
        &mut self,
        worker: &mut Worker,
        program: &NamedSolution,
        known: &[&Case],
    ) -> Option<String> {
        let wrong = samples::wrong_answer(worker, program, known)?;
        self.warnings.push(format!(
            "{} is wrong on case {} ({}), so its other answers may be wrong too",
            program.label,
            wrong.name,
            wrong.message.as_deref().unwrap_or_default()
        ));
        Some(wrong.name)
    }

    /// Where the two programs disagree, the main solution counts as the wrong one.
    fn note_first_dispute(&mut self, drafts: &[(&Case, &DraftAnswer)]) {
        for (case, draft) in drafts {
            let Some(dispute) = &draft.dispute else { continue };
            // A generated case needs no warning, since `refusal` turns it down.
            if case.generated.is_none() {
                self.warnings.push(format!(
                    "{} and {} disagree on case {} ({}); one of them is wrong",
                    self.programs[MAIN].label,
                    self.programs[BRUTE].label,
                    case.name,
                    dispute.message.as_deref().unwrap_or_default()
                ));
            }
            self.doubts[MAIN].wrong_on = Some(dispute.name.clone());
            return;
        }
    }

    /// Returns the position of the program at fault and the reason, or `None` if the draft may be kept.
    pub fn refusal(&self, case: &Case, draft: &DraftAnswer) -> Option<(usize, CaseResult)> {
        let doubts = self.doubts.get(draft.program)?;
        let brute = self.programs[BRUTE].label;
        if doubts.prints_nothing {
            let message = "it prints nothing on any case, like an empty template; write the solution first";
            return Some((draft.program, CaseResult::failed(Cause::Rejected, message)));
        }
        // The first program has no other to confirm its answers.
        if let Some(other) = &doubts.wrong_on
            && draft.program == BRUTE
            && !self.is_forced
        {
            let message =
                format!("it is wrong on case {other}; fix the program, or that case's expected file");
            return Some((draft.program, CaseResult::failed(Cause::Rejected, &message)));
        }
        if let Some(dispute) = &draft.dispute
            && case.generated.is_some()
        {
            let hint = format!("the expected answer is that of {brute}; one of the two is wrong");
            return Some((MAIN, CaseResult { verdict: Verdict::Wa, ..dispute.clone() }.with_hint(&hint)));
        }
        if let Some(other) = &doubts.wrong_on
            && draft.is_unchecked
        {
            let message = format!("it is wrong on case {other}, and {brute} cannot solve this case");
            return Some((draft.program, CaseResult::failed(Cause::Rejected, &message)));
        }
        None
    }
}

/// Whether `program` passes a case whose answer is not blank. If so, it is no empty template.
fn prints_a_known_answer(worker: &mut Worker, program: &NamedSolution, known: &[&Case]) -> bool {
    for case in known {
        let has_text = case.expected.as_deref().is_some_and(|file| !is_blank(file));
        if has_text && worker.judge(&program.built, case).verdict == Verdict::Ac {
            return true;
        }
    }
    false
}

fn is_blank(file: &Path) -> bool {
    file.metadata().is_ok_and(|file| file.len() < 4096)
        && fs::read(file).is_ok_and(|text| text.trim_ascii().is_empty())
}
