//! Packages that are broken, or merely saved in another way.

use super::*;

#[test]
fn a_broken_package_is_named_with_the_cause() {
    let deep = format!("name: {}", "[".repeat(100_000));
    let table = [
        ("problem.yaml", "limits: [1", "problem.yaml: "),
        ("problem.yaml", &deep, "fix the YAML"),
        ("problem.yaml", "- a", "key: value"),
        ("problem.yaml", "problem_format_version: 2031-01", "unknown value `2031-01`"),
        ("problem.yaml", "type: interactiv", "did you mean interactive?"),
        ("problem.yaml", "limits:\n  time_limit: -1", "limits: time_limit: `-1` must be a number"),
        ("problem.yaml", "validation: custom", "asks for an output validator"),
        ("problem.yaml", "validator_flags: float_tolerence 1", "did you mean float_tolerance?"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a number"),
        ("data/secret/9.in", "9", "9.in: has no answer"),
        ("data/secret/9.ans", "9", "9.ans: has no input"),
        ("submissions/submissions.yaml", "accepted/typo.sh: {required: [AC]}", "matches no submission"),
        ("submissions/submissions.yaml", "accepted: {permited: [AC]}", "did you mean permitted?"),
        ("submissions/submissions.yaml", "accepted: {permitted: [OK]}", "unknown value `OK`"),
        ("submissions/partially_accepted/a.sh", "", "lacks `type: scoring`"),
    ];
    for (path, content, cause) in table {
        let Some(package) = Package::new(MODERN) else { return };
        package.put(path, content).verify(&[]).exits(2).says("error: p/").says(cause);
    }
}

#[test]
fn settings_are_read_however_they_were_saved() {
    let text = "name: {sv: Dubbel, en: Twice}\r\nlimits:\r\n  time_limit: '3'\r\n  memroy: 1";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16] {
        let Some(package) = Package::empty() else { return };
        package.put("Problem.YAML", bytes).put("data/secret/1.IN", "1").put("data/secret/1.ANS", "2");
        package
            .put("submissions/Accepted/ok.sh", DOUBLE)
            .put("submissions/Accepted/.DS_Store", "")
            .put("data/testdata.yaml", "# empty");
        package
            .verify(&[])
            .exits(0)
            .says("Twice, 1 case")
            .says("time limit 3 s")
            .says("did you mean memory?");
    }
}

#[test]
fn a_misplaced_limit_and_a_lack_of_accepted_submissions_get_notes() {
    let Some(package) = Package::empty() else { return };
    package
        .put("problem.yaml", "memory: 512")
        .doubling("secret", 1)
        .put("submissions/wrong_answer/a.sh", "echo x");
    package
        .verify(&["-t", "5"])
        .exits(0)
        .says("move it under `limits:`")
        .says("no submission is expected to pass");
    package
        .put("submissions/accepted/ok.sh", DOUBLE)
        .verify(&["-t", "5"])
        .exits(0)
        .never_says("expected to pass");
}

#[test]
fn misplaced_cases_and_programs_do_not_vanish() {
    for folder in ["Secret", "tests"] {
        let Some(package) = Package::empty() else { return };
        package.put("problem.yaml", MODERN).put("submissions/accepted/bad.sh", "echo 2");
        package.doubling("sample", 1).put("submissions/accepted/ok.sh.txt", DOUBLE);
        package.verify(&[]).exits(0).says("no secret cases").says("ok.sh.txt: not run");
        package.doubling(folder, 2).verify(&[]).exits(2).says("2.in: is outside sample and secret");
    }
}

#[test]
fn cases_beside_the_secret_ones_are_not_left_out_unseen() {
    let Some(package) = Package::new(LEGACY) else { return };
    package.doubling("_old", 4).verify(&[]).exits(0);
    package.doubling("secert", 4).doubling("secert", 5).verify(&[]).exits(2).says("1 skipped");
    package.verify(&["--allow-skips"]).exits(0).says("data/secert");
}

#[test]
fn names_that_juries_use_are_no_faults() {
    let Some(package) = Package::new(LEGACY) else { return };
    package.put("input_generators/g.sh", "").put("submissions/run_time_exception/a.sh", "exit 1");
    package.verify(&[]).exits(0).gives("a.sh", "RE");
}
