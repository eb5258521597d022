//! Random loose folders: nothing in them is dropped, and a further source hides no failure.
//!
//! The programs are shell scripts, since those start far faster than Python.

use std::fs;

use super::judge;
use crate::random::{Random, steps};
use crate::support::{Workspace, have};

const SOLUTIONS: [&str; 19] = [
    "hay",
    "x",
    "a",
    "a1",
    "a_new",
    "a_brute",
    "a_gen",
    "b",
    "main",
    "main_brute",
    "sol",
    "s1",
    "s2",
    "1",
    "2",
    "3",
    "10",
    "1000",
    "1001",
];
/// The manual says that these are no solutions.
const TOOLS: [&str; 5] = ["run.sh", "gen.sh", "NAME-validator.sh", "template.sh", "_old.sh"];
/// Each input, with the sources that it is named after.
const INPUTS: [(&str, &[&str]); 21] = [
    ("a.in", &["a"]),
    ("a1.in", &["a", "a1"]),
    ("b.in", &["b"]),
    ("1000.in", &["1000"]),
    ("1001.in", &["1001"]),
    ("tests/a/1.in", &["a"]),
    ("tests/b/1.in", &["b"]),
    ("tests/s1/1.in", &["s1"]),
    ("tests/main/1.in", &["main"]),
    ("hay.in", &["hay"]),
    ("1.in", &["1"]),
    ("2.in", &["2"]),
    ("3.in", &["3"]),
    ("10.in", &["10"]),
    ("tests/3/1.in", &["3"]),
    ("a_brute.in", &["a", "a_brute"]),
    ("input.txt", &[]),
    ("test/sample-1.in", &[]),
    ("tests/large/2.in", &[]),
    ("hidden/3.in", &[]),
    ("extra/4.in", &[]),
];

/// Sources, their inputs, the one that the first source fails, and a further source. Chance seldom draws these.
const HARD_FOLDERS: [(&[&str], &[&str], &str, &str); 11] = [
    (&["a1"], &["a.in", "b.in"], "b.in", "a"),
    (&["a_new"], &["tests/a/1.in", "tests/b/1.in"], "tests/b/1.in", "a"),
    (&["b", "x"], &["tests/b/1.in", "hay.in", "1.in"], "1.in", "hay"),
    (&["b", "x"], &["b.in", "1.in", "input.txt"], "input.txt", "1"),
    (&["a_new", "b", "x"], &["a.in", "b.in", "input.txt"], "input.txt", "a"),
    (&["a_brute"], &["1.in"], "1.in", "a"),
    (&["a_gen", "b"], &["1.in", "test/sample-1.in"], "1.in", "a"),
    (&["a_brute"], &["a_brute.in", "1.in"], "1.in", "a"),
    (&["b", "a1"], &["tests/b/1.in", "10.in", "1001.in"], "10.in", "1001"),
    (&["1"], &["1.in", "2.in", "3.in"], "2.in", "3"),
    (&["1"], &["1.in", "2.in", "tests/3/1.in"], "2.in", "3"),
];

/// What one `judge .` did.
struct Run {
    code: Option<i32>,
    text: String,
    /// A line for each run of a program, with its name and the number of its input.
    log: String,
}

fn run(folder: &Workspace) -> Run {
    fs::write(folder.temp().join("log"), "").unwrap();
    let outcome = judge(folder, &[".", "-v", "--no-explain"]);
    Run {
        code: outcome.code,
        text: outcome.text(),
        log: fs::read_to_string(folder.temp().join("log")).unwrap(),
    }
}

fn logging(folder: &Workspace, line: &str) -> String {
    format!("echo \"{line}\" >> '{}'\n", folder.temp().join("log").display())
}

/// The solution repeats its input, unless that is `wrong_on`.
fn add_solution(folder: &Workspace, stem: &str, wrong_on: usize) {
    let log = logging(folder, &format!("ran {stem} on $n ;"));
    folder.file(&format!("{stem}.sh"), format!("read n\n{log}[ $n = {wrong_on} ] || echo $n\n"));
}

fn add_checker(folder: &Workspace) {
    let log = logging(folder, "ran the checker");
    folder.file("checker.sh", log + r#"read a < "$2"; read b < "$3"; [ "$a" = "$b" ]"#);
}

/// The inputs are positions in `INPUTS`. The first source is wrong on one of them.
#[derive(Debug)]
struct Layout {
    stems: Vec<&'static str>,
    inputs: Vec<usize>,
    wrong_on: usize,
    tool: String,
    has_checker: bool,
    further: Option<&'static str>,
}

impl Layout {
    fn random(random: &mut Random) -> Self {
        let inputs: Vec<_> = (0..random.between(1, 5)).map(|_| random.below(INPUTS.len())).collect();
        // Sources that have cases by their names change the most.
        let mut names: Vec<_> = inputs.iter().flat_map(|&number| INPUTS[number].1).copied().collect();
        names.extend([random.pick(&SOLUTIONS), random.pick(&SOLUTIONS), random.pick(&SOLUTIONS)]);
        let stems: Vec<_> = (0..random.between(1, 3)).map(|_| random.pick(&names)).collect();
        let wrong_on = random.pick(&inputs);
        names.extend(stems[0].split('_').next());
        names.retain(|stem| !stems.contains(stem) && !INPUTS[wrong_on].1.contains(stem));
        let further = (!names.is_empty()).then(|| random.pick(&names));
        let tool = random.pick(&TOOLS).replace("NAME", stems[0].split('_').next().unwrap());
        Self { stems, inputs, wrong_on, tool, has_checker: random.below(5) == 0, further }
    }

    fn make(&self) -> Workspace {
        let folder = Workspace::bare();
        // Settings above the folder add the language, and leave the sources loose.
        let language = "[languages.sh]\nextensions = ['sh']\nrun = ['sh', '{source}']\n";
        fs::write(folder.root().with_file_name("judge.toml"), language).unwrap();
        for &number in &self.inputs {
            let input = INPUTS[number].0;
            let answer = input.replace(".in", ".out").replace("input", "output");
            folder.file(input, number.to_string()).file(&answer, number.to_string());
        }
        folder.file(&self.tool, logging(&folder, "ran a tool"));
        for stem in &self.stems {
            add_solution(&folder, stem, if *stem == self.stems[0] { self.wrong_on } else { INPUTS.len() });
        }
        if self.has_checker {
            add_checker(&folder);
        }
        folder
    }

    fn assert_all_is_accounted_for(&self, run: &Run) {
        let about = format!("{self:?}\n{}{}", run.log, run.text);
        let is_named = |file: &str| run.code == Some(2) && run.text.contains(file);
        // A folder of nothing but helpers is refused as a whole.
        if is_named("no solution here") {
            assert!(self.stems.iter().all(|stem| is_helper(stem)), "{about}");
            return;
        }
        assert!(!run.log.contains("ran a tool"), "{about}");
        for &number in &self.inputs {
            let (input, owners) = INPUTS[number];
            let is_used = run.log.contains(&format!(" on {number} ;"));
            assert!(is_used || run.text.contains(input), "{input} vanished: {about}");
            let is_case_number = ["1.in", "2.in", "3.in", "10.in"].contains(&input);
            let may_be_anothers = (!owners.is_empty() && !is_case_number) || input == "extra/4.in";
            assert!(is_used || may_be_anothers || run.code == Some(2), "{input} was let go: {about}");
        }
        for stem in &self.stems {
            let is_run = run.log.contains(&format!("ran {stem} on"));
            let served = stem.split('_').next().unwrap();
            let serves =
                is_helper(stem) && self.stems.iter().any(|it| it.starts_with(served) && !is_helper(it));
            assert!(is_run || serves || is_named(&format!("{stem}.sh")), "{stem} vanished: {about}");
        }
        if self.has_checker && !run.log.is_empty() {
            assert!(
                run.log.contains("ran the checker") || is_named("checker.sh"),
                "the checker vanished: {about}"
            );
        }
    }

    /// Returns whether there was a failure for the further source to hide.
    fn check(&self) -> bool {
        let folder = self.make();
        let before = run(&folder);
        self.assert_all_is_accounted_for(&before);
        if !before.log.contains(&format!("ran {} on {} ;", self.stems[0], self.wrong_on)) {
            return false;
        }
        assert_ne!(before.code, Some(0), "{self:?}\n{}", before.text);
        let Some(stem) = self.further else { return false };
        add_solution(&folder, stem, INPUTS.len());
        let after = run(&folder);
        assert_ne!(after.code, Some(0), "the failure was hidden: {self:?}\n{}\n{}", before.text, after.text);
        true
    }
}

fn is_helper(stem: &str) -> bool {
    stem.ends_with("_brute") || stem.ends_with("_gen")
}

fn position_of(input: &str) -> usize {
    INPUTS.iter().position(|(name, _)| *name == input).unwrap()
}

#[test]
fn every_file_is_accounted_for_and_a_further_source_hides_no_failure() {
    if !have("sh") {
        return;
    }
    for (stems, inputs, wrong_on, further) in HARD_FOLDERS {
        let layout = Layout {
            stems: stems.to_vec(),
            inputs: inputs.iter().map(|input| position_of(input)).collect(),
            wrong_on: position_of(wrong_on),
            tool: "_old.sh".into(),
            has_checker: false,
            further: Some(further),
        };
        layout.check();
    }
    let mut random = Random::from_environment();
    let mut failures = 0;
    for _ in 0..steps(16) {
        failures += usize::from(Layout::random(&mut random).check());
    }
    assert!(failures > 0);
}

#[test]
fn an_import_hides_no_failure_and_gets_no_library_blamed() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    let program = "def twice(n): return n + n\nif __name__ == '__main__': print(int(input()) ** 2)";
    folder.file("a.py", program).file("b.py", "from a import twice\nprint(twice(int(input())))");
    folder.file("1.in", "3").file("1.out", "6");
    judge(&folder, &[".", "--no-explain"]).exits(2).says("a.py: not judged");
    folder.file("2.in", "2").file("2.out", "4");
    judge(&folder, &[".", "--no-explain"]).exits(1);
    fs::rename(folder.path("b.py"), folder.path("main.py")).unwrap();
    judge(&folder, &["."]).exits(0).never_says("a.py");
}

#[test]
fn a_case_whose_owner_is_in_doubt_is_named() {
    let folder = Workspace::bare();
    for name in
        ["b.py", "x.py", "hay.py", "tests/b/1.in", "tests/b/1.out", "hay.in", "hay.out", "1.in", "1.out"]
    {
        folder.file(name, "");
    }
    let message = "1.in: may also be a case of b.py";
    judge(&folder, &["list", "."]).exits(2).says(message);
    judge(&folder, &["list", "b.py"]).exits(0).says(message);
    // Where both name their cases in the same way, neither would get `1.in` without the other.
    fs::remove_dir_all(folder.path("tests")).unwrap();
    judge(folder.file("b.in", "").file("b.out", ""), &["list", "."]).exits(0).never_says("may also");
}
