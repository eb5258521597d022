//! What a contest package's output validator leaves in its feedback folder besides a message.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use process::Launcher;

use super::case_run::CaseRun;
use crate::config::Protocol;
use crate::model::{CaseResult, ScorePolicy};
use crate::run::protocol::feedback_file;
use crate::support::text::clip;
use crate::support::verdict::Verdict;

const FOLDER: &str = "feedback";
const NEXT_PASS: &str = "nextpass.in";

/// Empty for the first pass. Later passes find there what earlier ones left.
pub fn folder(launcher: &Launcher, run: &CaseRun) -> io::Result<PathBuf> {
    if run.pass == 1 { launcher.temp_folder(FOLDER) } else { Ok(launcher.temp_path(FOLDER)) }
}

/// Moves the input for another pass to `input`, and returns whether there is one.
pub fn take_next_input(launcher: &Launcher, input: &Path) -> io::Result<bool> {
    let asked = launcher.temp_path(FOLDER).join(NEXT_PASS);
    if asked.is_file() { std::fs::rename(asked, input).map(|()| true) } else { Ok(false) }
}

/// Adds the score and the sought texts to the validator's ruling, or turns it into a JE.
pub fn complete(mut result: CaseResult, run: &CaseRun, folder: &Path, validator: &str) -> CaseResult {
    let problem = run.solution.problem;
    let (Some(options), Protocol::Kattis) = (&run.case.options, problem.settings.protocol) else {
        return result;
    };
    if !problem.rules.sought.is_empty() {
        let message = feedback_file(folder, "judgemessage.txt").unwrap_or_default();
        result.said = problem.rules.sought.iter().filter(|text| message.contains(*text)).cloned().collect();
    }
    let goes_on = folder.join(NEXT_PASS).is_file();
    let score = match (result.verdict, problem.rules.passes) {
        (Verdict::Wa, _) if goes_on => Err(anyhow!("asks for another pass, though it rejects the output")),
        (Verdict::Ac, None) if goes_on => {
            Err(anyhow!("asks for another pass, but problem.yaml lacks `type: multi-pass`"))
        }
        (Verdict::Ac, Some(most)) if goes_on && run.pass >= most => {
            Err(anyhow!("asks for more than the {most} passes that limits.validation_passes allows"))
        }
        (Verdict::Ac, _) if goes_on => Ok(None),
        (Verdict::Ac, _) => score(options.score_policy, folder),
        (Verdict::Wa, _) => score(ScorePolicy::Nothing, folder)
            .map_err(|_| anyhow!("gives a score, though it rejects the output")),
        _ => Ok(None),
    };
    match score {
        Ok(score) => CaseResult { score, ..result },
        Err(cause) => CaseResult::judge_error(&format!("{validator} {cause}; fix it")),
    }
}

fn score(score_policy: ScorePolicy, folder: &Path) -> Result<Option<f64>> {
    let read = |name: &str| {
        let parse = |text: String| {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| anyhow!("wrote `{}` to {name}, which is not a number", clip(&text, 40)))
        };
        feedback_file(folder, name).map(parse).transpose()
    };
    match (score_policy, read("score.txt")?, read("score_multiplier.txt")?) {
        (_, Some(_), Some(_)) => Err(anyhow!("wrote both score.txt and score_multiplier.txt")),
        (ScorePolicy::Required, None, _) => Err(anyhow!("accepted the output without writing score.txt")),
        (ScorePolicy::Ignored, ..) | (_, None, None) => Ok(None),
        (ScorePolicy::Nothing, ..) => Err(anyhow!("gives a score where the package's settings allow none")),
        (ScorePolicy::Required, score, _) => Ok(score),
        (ScorePolicy::UpTo(most), Some(score), _) if (0.0..=most + 1e-9).contains(&score) => Ok(Some(score)),
        (ScorePolicy::UpTo(most), _, Some(share)) if (0.0..=1.0).contains(&share) => Ok(Some(most * share)),
        (ScorePolicy::UpTo(most), ..) => {
            Err(anyhow!("gives a score outside this case's range of 0 to {most}"))
        }
    }
}
