//! Each rule of the Kattis formats is enforced, or a note says that it is not.

use super::*;

/// Uses this many milliseconds of CPU time on the input 3.
fn busy(ms: u32) -> String {
    format!(
        "import time\nn = int(input())\nwhile n == 3 and time.process_time() < {ms} / 1000: pass\nprint(n * 2)"
    )
}

fn with_python(yaml: &str) -> Option<Package> {
    let package = Package::new(yaml).filter(|_| have("python3"))?;
    package.file("judge.toml", format!("language = \"python\"\n{}", package.read("judge.toml")));
    Some(package)
}

#[test]
fn nothing_is_left_out_in_silence() {
    // A file, what it holds, the exit code, and what is said.
    let table = [
        ("submissions/acepted/a.sh", "", 2, "did you mean accepted?"),
        ("submissions/loose.sh", "", 2, "no folder that gives its expected verdict"),
        ("submissions/submissions.yml", "", 2, "did you mean submissions.yaml?"),
        ("output_validatr/v.sh", "exit 43", 2, "did you mean output_validator?"),
        ("input_validator/v.sh", "exit 43", 2, "did you mean input_validators?"),
        ("data/invalid_imput/1.in", "", 2, "did you mean invalid_input?"),
        ("data/secret/test_group.yml", "", 2, "did you mean test_group.yaml?"),
        ("data/secret/2.yml", "", 2, "did you mean 2.yaml?"),
        ("data/secret/g/test_group.yaml", "", 2, "a group without cases"),
        ("data/secret/test_group.yaml", "static_validation_score: 1", 2, "there is no static_validator/"),
        ("data/sample/1.out", "3", 2, "1.out: the output must get AC"),
        (
            "submissions/submissions.yaml",
            "accepted: {secret: {permited: [WA]}}",
            2,
            "did you mean permitted?",
        ),
        ("submissions/submissions.yaml", "accepted: {use_for_time_limit: upper}", 1, "expected TLE"),
        ("submissions/submissions.yaml", "accepted: {use_for_time_limit: true}", 0, "Passed"),
        ("submissions/submissions.yaml", "accepted: {entrypoint: x.sh}", 0, "no file for its entrypoint"),
        ("problem.yaml", "languages: [cpp]", 2, "allows only cpp"),
        ("problem.yaml", "limits: {code: 0.01}", 2, "limits.code in problem.yaml allows"),
        ("problem.yaml", "limits: {validation_output: 1}", 0, "validation_output: not checked"),
        ("data/secret/4.in.txt", "", 0, "1 file that no case uses, such as 4.in.txt"),
        ("data/secret/-4.in", "", 0, "-4.in: left out"),
        ("data/secret/4.yaml", "", 0, "4.yaml: not read"),
        ("data/secret/test_group.yaml", "max_score: 5", 0, "max_score: ignored"),
        ("data/secret/test_group.yaml", "input_validator_args: {v: [1]}", 0, "v: unknown key"),
        ("statement/problem.en.md", "", 0, "not checked in Kattis packages: statements"),
    ];
    for (path, content, code, words) in table {
        let Some(package) = Package::new(MODERN) else { return };
        package.put(path, content).verify(&[]).exits(code).says(words);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_nothing_is_an_error() {
    for link in ["data/secret/large", "output_validator", "include", "submissions/wrong_answer"] {
        let Some(package) = Package::new(MODERN) else { return };
        std::os::unix::fs::symlink("gone", package.path(&format!("p/{link}"))).unwrap();
        package.verify(&[]).exits(2).says(&format!("p/{link}: a symbolic link that leads to nothing"));
    }
}

#[test]
fn constants_cannot_blow_a_file_up() {
    let Some(package) = Package::new(&format!("{MODERN}constants:\n  a: {}\n", "x".repeat(100_000))) else {
        return;
    };
    let bomb = format!("# {}", "{{a}}".repeat(100_000));
    package.put("submissions/accepted/a.sh", &bomb).verify(&[]).exits(2).gives("a.sh", "SKIP");
    package.put("data/secret/2.yaml", &bomb).verify(&[]).exits(2).says("2.yaml: its constants make it more");
}

#[test]
fn programs_run_among_their_own_files() {
    let Some(package) = Package::new(&format!("{MODERN}constants:\n  k: 2\n")) else { return };
    let reads = "read n; [ '{{k}}' = 2 ] && n=0; echo $((n * $(cat factor)))";
    package.put("include/default/factor", "{{k}}").file("mine.sh", reads).file("class/kim.sh", reads);
    package.put("submissions/accepted/a.sh", "read n; echo $((n * $(cat factor)))");
    package.put("input_validators/v/v.sh", "[ $(cat most) = 9 ] && [ $(cat) != 3 -o -f x ] && exit 42");
    package.put("input_validators/v/most", "9").put("data/secret/3.files/x", "");
    package.verify(&[]).exits(0);
    package.verify(&["--solution", "mine.sh", "--solution", "class", "--no-sandbox"]).exits(0);
    package
        .put("data/secret/3.files/most", "9")
        .verify(&[])
        .exits(2)
        .says("the validator and the case both have a file called most");
}

#[test]
fn only_a_validator_that_answers_rejects_an_invalid_input() {
    let Some(package) = Package::new(MODERN) else { return };
    package.put("data/invalid_input/1.in", "99\n");
    package.put("input_validators/a.sh", "[ $(cat) = 99 ] && kill -SEGV $$; exit 42");
    package.verify(&[]).exits(2).says("invalid_input/1.in: p/input_validators/a.sh failed");
    package.put("input_validators/a.sh", "exit 42").put("input_validators/b.viva", "<x>");
    package.verify(&["--allow-skips"]).exits(0).says("its invalid inputs are not checked");
}

#[test]
fn failed_checks_a_faulty_package_again() {
    let Some(package) = Package::new(MODERN) else { return };
    package.put("input_validators/a.sh", "exit 43").verify(&[]).exits(2);
    package.verify(&["--failed"]).exits(2).says("invalid by");
    package.put("input_validators/a.sh", "exit 42").verify(&["--failed"]).exits(0);
    package.verify(&["--failed"]).exits(0).says("nothing was run");
}

#[test]
fn a_given_limit_is_held_to_its_margins() {
    let limits = "problem_format_version: 2025-09\nlimits:\n  time_resolution: 0.1\n";
    let yaml = |limit, key| format!("{limits}  time_limit: {limit}\n  time_multipliers: {{{key}: 20}}\n");
    let Some(package) = with_python(&yaml(2.0, "ac_to_time_limit")) else { return };
    package.put("submissions/accepted/a.py", busy(150));
    package.verify(&[]).exits(2).says("which must be 20 times that");
    package.verify(&["-t", "2"]).exits(0);
    package.put("submissions/submissions.yaml", "accepted/a.py: {secret/3: {use_for_time_limit: false}, secret/2: {use_for_time_limit: false}, sample: {use_for_time_limit: false}}");
    package.verify(&[]).exits(0);

    let Some(package) = with_python(&yaml(0.3, "time_limit_to_tle")) else { return };
    package.put("submissions/time_limit_exceeded/a.py", busy(700));
    package.verify(&[]).exits(2).says("but must take 20 times that");
}

#[test]
fn a_rule_for_some_cases_has_its_say_in_the_derived_limit() {
    let Some(package) = with_python("problem_format_version: 2025-09\nlimits:\n  time_resolution: 0.1\n")
    else {
        return;
    };
    package.put("submissions/some/a.py", busy(300));
    package.put("submissions/submissions.yaml", "some:\n  secret/3:\n    permitted: [AC]\n");
    assert!(package.verify(&[]).exits(0).solution("a.py")["time_limit_ms"].as_f64() >= Some(600.0));
}
