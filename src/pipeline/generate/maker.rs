//! Makes the files of generated cases, and holds them to their records.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Mutex;

use compare::clean::Cleaned;
use spec::{Random, Request};
use tempfile::NamedTempFile;

use super::validators::objection;
use super::{Builds, made};
use crate::build::Failure;
use crate::formats::Specs;
use crate::model::{Case, CaseResult, Event, Excerpt, Generated, Generator, Origin, Problem, Source};
use crate::run::{Helper, Pool, Worker};
use crate::support::files::{explain, hash_file, staged};
use crate::support::locks::{into_inner, lock};
use crate::support::names::suggest;
use crate::support::units::{GIB, MIB};
use crate::support::verdict::Verdict;

/// A validator may refuse what the spec allows, so other seeds are tried, as by `judge gen`.
const MOST_TRIES: u64 = 1000;
const MOST_REFUSED_BYTES: u64 = 64 * MIB;

/// Why a case could not be made: a JE, or a SKIP after an interruption.
pub type Fault = Box<CaseResult>;

/// Makes the generated ones among the cases at `positions`. `Need::MakeCase` must have been built for each.
pub fn make_cases(
    problem: &Problem,
    positions: impl Iterator<Item = usize>,
    builds: &Builds,
    pool: &Pool,
    observer: &mut (dyn FnMut(Event) + Send),
) -> Vec<(usize, CaseResult)> {
    let due: Vec<_> = positions.filter(|&position| problem.cases[position].generated.is_some()).collect();
    if due.is_empty() {
        return Vec::new();
    }
    let (maker, shared) = (CaseMaker::new(problem, builds), Mutex::new((observer, Vec::new())));
    pool.for_each(due.len(), |worker, done| {
        let case = &problem.cases[due[done]];
        lock(&shared).0(Event::Generating { case: &case.name, done, total: due.len() });
        if let Err(fault) = maker.as_ref().map_err(Fault::clone).and_then(|maker| maker.make(worker, case)) {
            lock(&shared).1.push((due[done], CaseResult { name: case.name.clone(), ..*fault }));
        }
    });
    let (_, mut faults) = into_inner(shared);
    faults.sort_by_key(|(position, _)| *position);
    faults
}

pub struct CaseMaker<'a> {
    /// With limits that only stop a runaway, since `-t` and `-m` are not meant for making answers.
    problem: Problem,
    builds: &'a Builds,
    specs: Specs,
    validators: Vec<Helper>,
    /// Of the spec and the validators.
    rules: Option<String>,
    /// By the label of a source and by whether it is built as a solution.
    fingerprints: Mutex<HashMap<(String, bool), Option<blake3::Hash>>>,
}

impl<'a> CaseMaker<'a> {
    pub fn new(problem: &Problem, builds: &'a Builds) -> Result<Self, Fault> {
        let mut problem = problem.clone();
        let specs = Specs::load(&problem).map_err(|error| fault(&error.to_string()))?;
        let settings = &mut problem.settings;
        settings.time_limit = settings.time_limit.max(settings.helper_time_limit);
        settings.memory_limit = settings.memory_limit.max(2 * GIB);
        settings.output_limit = Some(GIB);
        let helpers = &problem.helpers;
        let validators = builds.helpers(&problem, &helpers.validators).map_err(unbuilt)?;
        let prints = helpers.validators.iter().map(|source| builds.fingerprint(&problem, source, false));
        let prints =
            prints.chain(helpers.spec.iter().map(|file| hash_file(file).ok())).collect::<Option<Vec<_>>>();
        let settings = &problem.settings;
        let how = (env!("CARGO_PKG_VERSION"), settings.comparison.raw, settings.protocol, &settings.function);
        let rules = prints.map(|prints| format!("{prints:?} {how:?}"));
        Ok(Self { problem, builds, specs, validators, rules, fingerprints: Mutex::default() })
    }

    /// Leaves the files that the case's record asks for.
    pub fn make(&self, worker: &mut Worker, case: &Case) -> Result<(), Fault> {
        let Some(generated) = &case.generated else { return Ok(()) };
        let Generated { generator, record, advice } = &**generated;
        let missing = |what| fault(&format!("no {what} is recorded for this generated case; {advice}"));
        let record = record.as_ref().ok_or_else(|| missing("hash"))?;
        if self.input(worker, case, generator)? != record.input {
            let label = self.label(generator);
            return Err(fault(&format!("{label} gives another input than the recorded one; {advice}")));
        }
        let Some(expected) = &case.expected else { return Ok(()) };
        let (Some(recorded), Some(source)) = (&record.answer, self.problem.answerer(record)) else {
            return Err(missing("answer of a solution that is meant to pass"));
        };
        let key = self.answer_key(&record.input, source);
        if made::recall(expected, key).as_ref() == Some(recorded) {
            return Ok(());
        }
        let label = &source.label;
        let built = self.builds.to_run(&self.problem, &Origin::Source(source.clone()));
        let answer = staged(expected, io::empty()).map_err(|error| self.unwritable(expected, &error))?;
        let run = built.map(|built| worker.record(&built, &case.input, answer.path()));
        let is_sound = run.as_ref().is_ok_and(|run| run.verdict == Verdict::Ac);
        if is_sound && self.hash(answer.path())? == *recorded {
            self.keep(answer, expected)?;
            made::remember(expected, key, recorded);
            return Ok(());
        }
        // With the recorded answer at hand, a broken solution gets a verdict that tells more than this fault.
        if made::sha256(expected).is_ok_and(|hash| hash == *recorded) {
            let jury = self.builds.to_judge(&self.problem, &Origin::Source(source.clone()));
            if !is_sound
                || jury
                    .is_ok_and(|jury| worker.judge_output(&jury, case, answer.path()).verdict == Verdict::Wa)
            {
                return Ok(());
            }
        }
        Err(match run {
            Ok(_) if is_sound => {
                fault(&format!("{label} gives another answer than the recorded one; fix it, or {advice}"))
            }
            Ok(run) if run.verdict == Verdict::Skip => Fault::default(),
            Ok(run) => {
                let why = run.message.unwrap_or_default();
                let failed = CaseResult::judge_error(&format!(
                    "{label} must give the answer, but gets {}: {why}",
                    run.verdict
                ));
                Box::new(CaseResult { detail: run.detail, ..failed })
            }
            Err(Failure::Compile(message)) => {
                fault(&format!("{label} must give the answer, but does not compile\n{message}"))
            }
            Err(failure) => unbuilt(failure),
        })
    }

    /// Leaves a valid input at the case's place, and returns its hash.
    pub fn input(&self, worker: &mut Worker, case: &Case, generator: &Generator) -> Result<String, Fault> {
        let key = self.input_key(case, generator);
        if let Some(hash) = made::recall(&case.input, key) {
            return Ok(hash);
        }
        let (mut tries, mut refused_bytes) = (0, 0);
        loop {
            let input = self.generate(worker, case, generator, tries)?;
            let Some(refusal) = self.refusal(worker, case, generator, input.path()) else {
                let hash = self.hash(input.path())?;
                // An answer must never lie beside another input than its own.
                if let Some(expected) = &case.expected
                    && !made::sha256(&case.input).is_ok_and(|old| old == hash)
                {
                    let _ = fs::remove_file(expected);
                }
                self.keep(input, &case.input)?;
                made::remember(&case.input, key, &hash);
                return Ok(hash);
            };
            tries += 1;
            refused_bytes += input.path().metadata().map_or(0, |file| file.len());
            if !matches!(generator, Generator::Spec { .. })
                || tries == MOST_TRIES
                || refused_bytes > MOST_REFUSED_BYTES
            {
                let path = case.input.with_extension("invalid");
                self.keep(input, &path)?;
                let hint = format!("the input is kept as {}", self.problem.project.label(&path));
                return Err(Box::new(
                    fault(&format!("the input from {} is {refusal}", self.label(generator))).with_hint(&hint),
                ));
            }
        }
    }

    /// Runs a generator once more, since a record of what it makes by chance would fail everywhere else.
    pub fn require_repeatable(
        &self,
        worker: &mut Worker,
        case: &Case,
        generator: &Generator,
        hash: &str,
    ) -> Result<(), Fault> {
        if generator.source().is_some()
            && self.hash(self.generate(worker, case, generator, 0)?.path())? != hash
        {
            let label = self.label(generator);
            return Err(fault(&format!(
                r#"{label} gives another input on each run; seed it from "{{seed}}" alone"#
            )));
        }
        Ok(())
    }

    /// Keeps an answer that has just been recorded, so that the next run need not make it.
    pub fn keep_answer(
        &self,
        expected: &Path,
        answer: &Path,
        input: &str,
        by: &Source,
    ) -> Result<String, Fault> {
        let copy = File::open(answer).and_then(|answer| staged(expected, answer));
        self.keep(copy.map_err(|error| self.unwritable(expected, &error))?, expected)?;
        let hash = self.hash(answer)?;
        made::remember(expected, self.answer_key(input, by), &hash);
        Ok(hash)
    }

    /// The cleaned input, in a temporary file beside its place.
    fn generate(
        &self,
        worker: &mut Worker,
        case: &Case,
        generator: &Generator,
        tries: u64,
    ) -> Result<NamedTempFile, Fault> {
        let unwritable = |error| self.unwritable(&case.input, &error);
        let mut content: Box<dyn Read> = match generator {
            Generator::Spec { seed, size, pins, .. } => {
                let seed = if tries == 0 { *seed } else { Random::stream(*seed, tries).bits() };
                let spec =
                    &self.specs.of(&case.name).last().ok_or_else(|| fault("input.spec is missing"))?.spec;
                if let Some((name, _)) = pins.iter().find(|(name, _)| spec.range_of(name).is_none()) {
                    let advice =
                        suggest(name, spec.variables(), "name that number there first, as in n: int(1, 100)");
                    return Err(fault(&format!(
                        "`set` has `{name}`, but input.spec binds no such name; {advice}"
                    )));
                }
                let input = spec.generate_text(Request { seed, size: *size, pins });
                Box::new(io::Cursor::new(input.map_err(|error| fault(&error.to_string()))?))
            }
            Generator::Program { source, args } => {
                let helpers =
                    self.builds.helpers(&self.problem, std::slice::from_ref(source)).map_err(unbuilt)?;
                let args: Vec<_> = args.iter().map(OsString::from).collect();
                let mut output = staged(&case.input, io::empty()).map_err(unwritable)?;
                let ran =
                    worker.launcher().and_then(|launcher| helpers[0].generate(launcher, &args, &mut output));
                ran.map_err(|error| fault(&format!("{}: {}", source.label, explain(&error))))?
                    .map_err(CaseResult::from)?;
                if self.problem.settings.comparison.raw {
                    return Ok(output);
                }
                Box::new(output.reopen().map_err(unwritable)?)
            }
            Generator::File(path) => Box::new(File::open(path).map_err(|error| {
                fault(&format!("{}: cannot be read: {}", self.label(generator), explain(&error)))
            })?),
        };
        if !self.problem.settings.comparison.raw {
            content = Box::new(Cleaned::new(content));
        }
        staged(&case.input, content).map_err(unwritable)
    }

    fn refusal(
        &self,
        worker: &mut Worker,
        case: &Case,
        generator: &Generator,
        input: &Path,
    ) -> Option<String> {
        // What the spec itself made needs no reading.
        if !matches!(generator, Generator::Spec { .. }) && !self.specs.0.is_empty() {
            let bytes = match fs::read(input) {
                Ok(bytes) => bytes,
                Err(error) => return Some(format!("unreadable: {}", explain(&error))),
            };
            let refusal =
                self.specs.of(&case.name).find_map(|it| Some(it.refusal(it.spec.read_bytes(&bytes).err()?)));
            if let Some(refusal) = refusal {
                return Some(format!("invalid by input.spec: {refusal}"));
            }
        }
        objection(worker, &self.validators, &Case { input: input.to_owned(), ..case.clone() })
    }

    fn input_key(&self, case: &Case, generator: &Generator) -> Option<blake3::Hash> {
        let program = match generator.source() {
            Some(source) => self.fingerprint(source, false)?,
            None => hash_file(generator.file()).ok()?,
        };
        let bounds = self.specs.of(&case.name).last().map(|it| &it.bounds);
        Some(blake3::hash(
            format!("{program} {} {bounds:?} {}", generator.request(), self.rules.as_ref()?).as_bytes(),
        ))
    }

    /// Where there is one right answer, judging a changed solution shows whether it still gives that.
    fn answer_key(&self, input: &str, by: &Source) -> Option<blake3::Hash> {
        let program = if self.problem.has_many_answers() { Some(self.fingerprint(by, true)?) } else { None };
        Some(blake3::hash(format!("{input} {program:?}").as_bytes()))
    }

    fn fingerprint(&self, source: &Source, is_solution: bool) -> Option<blake3::Hash> {
        let mut known = lock(&self.fingerprints);
        let entry = known.entry((source.label.clone(), is_solution));
        *entry.or_insert_with(|| self.builds.fingerprint(&self.problem, source, is_solution))
    }

    fn label(&self, generator: &Generator) -> String {
        generator
            .source()
            .map_or_else(|| self.problem.project.label(generator.file()), |source| source.label.clone())
    }

    fn hash(&self, file: &Path) -> Result<String, Fault> {
        made::sha256(file).map_err(|error| self.unwritable(file, &error))
    }

    fn keep(&self, file: NamedTempFile, path: &Path) -> Result<(), Fault> {
        file.persist(path).map(drop).map_err(|failure| self.unwritable(path, &failure.error))
    }

    fn unwritable(&self, path: &Path, error: &io::Error) -> Fault {
        fault(&format!("{}: cannot be written: {}", self.problem.project.label(path), explain(error)))
    }
}

/// Lines after the first, such as a compiler's, are shown under it.
fn fault(text: &str) -> Fault {
    let (message, more) = text.split_once('\n').unwrap_or((text, ""));
    let details =
        (!more.is_empty()).then(|| Excerpt::start_of("details", more.as_bytes(), more.len() as u64));
    Box::new(CaseResult::judge_error(message).with_excerpt(details))
}

fn unbuilt(failure: Failure) -> Fault {
    match failure {
        Failure::Compile(message) | Failure::Judge(message) => fault(&message),
        Failure::Cancelled => Fault::default(),
    }
}
