//! `problem.yaml`: the kind of problem, and its limits.

use std::path::Path;
use std::time::Duration;

use compare::clean::read_text;

use super::yaml::YamlTable;
use crate::config::{Mode, Protocol};
use crate::formats::package::programs::files_of;
use crate::formats::package::staging::Constants;
use crate::formats::package::{PackageReader, find};
use crate::language::package::named_by_old_code;
use crate::model::{Derivation, Stopping, Timing};
use crate::support::error::{At, Error, Result};
use crate::support::units::{KIB, MIB, parse_duration};

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url license \
    rights_owner embargo_until limits keywords languages allow_file_writing constants validation validator_flags \
    grading scoring";
const LIMITS: &str = "time_limit time_resolution time_multipliers time_multiplier time_safety_margin memory output \
    code compilation_time compilation_memory validation_time validation_memory validation_output validation_passes";

const USUAL_VALIDATION_TIME: Duration = Duration::from_secs(60);

const VERSIONS: &[(&str, bool)] = &[
    ("legacy", true),
    ("legacy-icpc", true),
    ("2025-09", false),
    ("2025-09-draft", false),
    ("2023-07", false),
    ("2023-07-draft", false),
];

#[derive(Clone, Copy, PartialEq)]
enum Feature {
    PassFail,
    Scoring,
    Interactive,
    MultiPass,
    SubmitAnswer,
    Default,
    Custom,
    CustomScore,
}

const TYPES: &[(&str, Feature)] = &[
    ("pass-fail", Feature::PassFail),
    ("scoring", Feature::Scoring),
    ("interactive", Feature::Interactive),
    ("multi-pass", Feature::MultiPass),
    ("submit-answer", Feature::SubmitAnswer),
];
const VALIDATIONS: &[(&str, Feature)] = &[
    ("default", Feature::Default),
    ("custom", Feature::Custom),
    ("interactive", Feature::Interactive),
    ("score", Feature::CustomScore),
    ("multi-pass", Feature::MultiPass),
];

pub struct Metadata {
    pub legacy: bool,
    pub scoring: bool,
    pub minimise: bool,
    pub interactive: bool,
    /// Whether the output validator is the package's own; unknown where the folders decide.
    pub custom: Option<bool>,
    /// The output validator scores every case that it accepts.
    pub custom_score: bool,
    pub validator_flags: Vec<String>,
    pub constants: Constants,
}

impl Metadata {
    /// Returns Python 2 for a legacy package's program that is written in it. Later formats have `.py2` for that.
    pub fn old_language_of(&self, program: &Path) -> Option<&'static str> {
        let files = files_of(program).ok().filter(|_| self.legacy)?;
        files.values().find_map(|file| named_by_old_code(file))
    }
}

pub fn read(package: &mut PackageReader) -> Result<Metadata> {
    let table = match find::kattis_file(&package.place.folder) {
        Some(file) => YamlTable::read(package, &file, None)?,
        None => {
            package.note(
                &package.place.folder,
                "no problem.yaml, so the defaults of the legacy format are used",
            );
            YamlTable::default()
        }
    };
    table.note_unknown_keys(package, &format!("{KEYS} {LIMITS}"));
    for key in table.keys().filter(|key| LIMITS.split_whitespace().any(|limit| limit == *key)) {
        table.note(package, key, "ignored; move it under `limits:`");
    }
    let legacy = table.choice("problem_format_version", VERSIONS)?.unwrap_or(true);
    let mut features = Vec::new();
    for (key, choices) in [("type", TYPES), ("validation", VALIDATIONS)] {
        for word in table.words(key)?.unwrap_or_default() {
            features.push(table.choose(key, &word, choices)?);
        }
    }
    let is = |wanted| features.contains(&wanted);
    if is(Feature::PassFail) && is(Feature::Scoring) {
        return Err(table.error("type", "cannot be both pass-fail and scoring").advice("remove one"));
    }
    if is(Feature::SubmitAnswer) {
        package.obstacle = Some("submit-answer problems are not supported".into());
    }
    let limits = table.table("limits")?;
    read_limits(package, &limits, legacy)?;
    let passes = limits.number("validation_passes", 2.0, 1000.0)?.unwrap_or(2.0) as u32;
    if limits.get("validation_passes").is_some() && !is(Feature::MultiPass) {
        limits.note(package, "validation_passes", "ignored, since the type is not multi-pass");
    }
    if table.get("grading").is_some() && !is(Feature::Scoring) {
        table.note(package, "grading", "ignored, since the type is not scoring");
    }
    table.table("grading")?.note_unknown_keys(package, "objective show_test_data_groups");
    let problem = &mut package.problem;
    problem.package.rules.runs_among_own_files = true;
    problem.package.rules.passes = Some(if is(Feature::MultiPass) { passes } else { 1 });
    problem.package.rules.stopping = if legacy { Stopping::AtFailure } else { Stopping::AtTimeout };
    problem.settings.protocol = Protocol::Kattis;
    problem.settings.comparison.mode = Mode::Tokens;
    let languages = table.words("languages")?.unwrap_or_default();
    if languages != ["all"] {
        problem.package.rules.submissions.languages = languages;
    }
    problem.package.rules.submissions.code_limit =
        limits.number("code", 0.001, 1e9)?.map(|size| (size * KIB as f64) as u64);
    problem.settings.expected_files = !is(Feature::Interactive);
    problem.settings.title = match table.table("name") {
        Ok(names) => names.text(names.keys().min_by_key(|language| *language != "en").unwrap_or(""))?,
        Err(_) => table.text("name")?,
    };

    let objective = |key| table.table(key)?.choice("objective", &[("min", true), ("max", false)]);
    let needs_validator = is(Feature::Interactive) || is(Feature::MultiPass) || is(Feature::CustomScore);
    let folders_decide =
        !legacy || (!is(Feature::Default) && package.place.folder.join("output_validator").is_dir());
    Ok(Metadata {
        legacy,
        scoring: is(Feature::Scoring),
        minimise: objective("grading")?.or(objective("scoring")?).unwrap_or(false),
        interactive: is(Feature::Interactive),
        custom: if is(Feature::Custom) || needs_validator {
            Some(true)
        } else {
            (!folders_decide).then_some(false)
        },
        custom_score: is(Feature::CustomScore),
        validator_flags: table.words("validator_flags")?.unwrap_or_default(),
        constants: constants(&table.table("constants")?)?,
    })
}

fn read_limits(package: &mut PackageReader, limits: &YamlTable, legacy: bool) -> Result<()> {
    limits.note_unknown_keys(package, LIMITS);
    for key in ["compilation_memory", "validation_memory", "validation_output"] {
        if limits.get(key).is_some() {
            limits.note(package, key, "not checked; the judge uses its own limit");
        }
    }
    let given = match seconds(limits, "time_limit")? {
        Some(limit) => Some(limit),
        None => time_limit_file(package)?,
    };
    let settings = &mut package.problem.settings;
    settings.memory_limit = size(limits, "memory", 2048.0)?;
    settings.output_limit = Some(size(limits, "output", 8.0)?);
    settings.helper_time_limit = seconds(limits, "validation_time")?.unwrap_or(USUAL_VALIDATION_TIME);
    settings.build_time_limit = seconds(limits, "compilation_time")?.unwrap_or(settings.build_time_limit);
    settings.time_limit = given.unwrap_or(settings.time_limit);

    let multipliers = limits.table("time_multipliers")?;
    multipliers.note_unknown_keys(package, "ac_to_time_limit time_limit_to_tle");
    // Each factor has a key of 2025-09, and a legacy one.
    let multiplier = factor(&multipliers, "ac_to_time_limit")?.or(factor(limits, "time_multiplier")?);
    let margin = factor(&multipliers, "time_limit_to_tle")?.or(factor(limits, "time_safety_margin")?);
    let derivation = Derivation {
        multiplier: multiplier.unwrap_or(if legacy { 5.0 } else { 2.0 }),
        resolution: limits.number("time_resolution", 0.001, 3600.0)?.unwrap_or(1.0),
    };
    let steps = given.map_or(0.0, |limit| limit.as_secs_f64() / derivation.resolution);
    if !legacy && limits.get("time_limit").is_some() && (steps - steps.round()).abs() > 1e-6 {
        limits.note(package, "time_limit", "must be a multiple of time_resolution; it is used anyway");
    }
    package.problem.package.timing = Timing {
        headroom: (!legacy).then_some(derivation.multiplier),
        derivation: given.is_none().then_some(derivation),
        safety_margin: Some(margin.unwrap_or(if legacy { 2.0 } else { 1.5 })),
        ..Timing::default()
    };
    Ok(())
}

fn seconds(limits: &YamlTable, key: &str) -> Result<Option<Duration>> {
    Ok(limits.number(key, 0.001, 86_400.0)?.map(Duration::from_secs_f64))
}

/// Returns bytes. The file and `usual` give MiB.
fn size(limits: &YamlTable, key: &str, usual: f64) -> Result<u64> {
    Ok((limits.number(key, 0.001, 1e6)?.unwrap_or(usual) * MIB as f64) as u64)
}

fn factor(table: &YamlTable, key: &str) -> Result<Option<f64>> {
    table.number(key, 1.0, 1000.0)
}

/// DOMjudge's two ways of giving a limit, which the legacy format has no key for.
fn time_limit_file(package: &PackageReader) -> Result<Option<Duration>> {
    for (name, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        let path = package.place.folder.join(name);

        if path.is_file() {
            let text = read_text(&path, 64 * KIB).at(package.label(&path))?;
            if let Some(value) = text.lines().find_map(|line| line.trim().strip_prefix(key)) {
                let value = value.trim_matches([' ', '=', '\'', '"']);
                return parse_duration(value).map(Some).map_err(|advice| {
                    Error::new(format!("the time limit cannot be {value}"))
                        .at(package.label(&path))
                        .advice(advice)
                });
            }
        }
    }
    Ok(None)
}

/// A constant is a value, or a table of its forms, of which `value` is the plain one.
fn constants(table: &YamlTable) -> Result<Constants> {
    let mut constants = Constants::new();
    for name in table.keys() {
        if name.starts_with(|it: char| it.is_ascii_digit())
            || name.contains(|it: char| !it.is_ascii_alphanumeric() && it != '_')
        {
            return Err(table
                .error(name, "a name has only letters, digits and _, and starts with no digit")
                .advice("rename it"));
        }
        let plain = match table.table(name) {
            Ok(forms) if table.get(name).is_some() => {
                for form in forms.keys() {
                    constants.extend(forms.text(form)?.map(|text| (format!("{name}.{form}"), text)));
                }
                forms.text("value")?.ok_or_else(|| table.error(name, "has no `value`").advice("add it"))?
            }
            _ => table.text(name)?.ok_or_else(|| table.error(name, "has no value").advice("add it"))?,
        };
        constants.insert(format!("{name}.value"), plain.clone());
        constants.insert(name.to_owned(), plain);
    }
    Ok(constants)
}
