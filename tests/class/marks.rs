//! Which file earns a student's mark, under which settings, and the gradebook of several problems.

use super::{RIGHT, WRONG, course, rows, zip};
use crate::support::Workspace;

const SQUARE: &str = "print(int(input()) ** 2)";
const IMPORTS: &str = "import util\nprint(util.twice(int(input())))";
const UTIL: &str = "def twice(n): return 2 * n";

/// Doubling passes two of the three cases of `hw-2`, which has no groups.
fn two_problems() -> Option<Workspace> {
    let workspace = course()?;
    workspace.file("problems/hw-2.py", SQUARE);
    workspace.case("hw-2/1", "0\n", "0\n").case("hw-2/2", "2\n", "4\n").case("hw-2/3", "5\n", "25\n");
    Some(workspace)
}

/// The `columns` of each row of the CSV, with spaces between.
fn marks(workspace: &Workspace, args: &[&str], columns: &[&str]) -> Vec<String> {
    workspace.judge(&[args, &["--csv", "marks.csv"]].concat());
    let csv = workspace.read("marks.csv");
    let mut lines = csv.trim_start_matches('\u{feff}').lines().map(cells);
    let headings = lines.next().unwrap();
    let place = |column: &&str| headings.iter().position(|it| it == column).expect(column);
    lines.map(|row| Vec::from_iter(columns.iter().map(|it| &*row[place(it)])).join(" ")).collect()
}

fn cells(line: &str) -> Vec<String> {
    let mut cells = vec![String::new()];
    let mut is_quoted = false;
    for character in line.chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            ',' if !is_quoted => cells.push(String::new()),
            _ => cells.last_mut().unwrap().push(character),
        }
    }
    cells
}

#[test]
fn canvas_names_are_read_as_canvas_makes_them() {
    let Some(workspace) = course() else { return };
    let uuid = "3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b";
    for student in ["anon/anon_aB3xZ", "anon/LATE_anon_12345", "named/team_red_11", "named/team_3_12"] {
        workspace.file(&format!("{student}_501_main-{uuid}.py"), IMPORTS);
        workspace.file(&format!("{student}_502_util-7.py.txt"), UTIL);
    }
    workspace.file("named/kim_13_601_2024_hw.py", RIGHT).file("named/team_4_14_602_a.py", WRONG);
    assert_eq!(
        rows(&workspace, &["--solution", "anon", "--solution", "named"]).join(", "),
        "anon_aB3xZ AC, LATE_anon_12345 AC, kim_13 AC, team_3_12 AC, team_4_14 WA, team_red_11 AC"
    );
}

#[test]
fn the_newest_upload_counts_unless_its_number_is_a_problems() {
    let Some(workspace) = two_problems() else { return };
    for (name, source) in [
        ("kim_11_999_double.py", WRONG),
        ("kim_11_1000_double-1.py", RIGHT),
        ("kim_11_1001_hw-2.py", SQUARE),
        ("lee_12_503_double-2.py", RIGHT),
        ("lee_12_504_hw-2.py", SQUARE),
        ("lee_12_505_hw-2-1.py", RIGHT),
    ] {
        workspace.file(&format!("class/{name}"), source);
    }
    assert_eq!(
        marks(&workspace, &["--solution", "class"], &["submission", "verdict", "upload"]),
        [
            "kim_11 AC the newest of 2 uploads of double.py",
            "lee_12 AC ",
            "kim_11 AC ",
            "lee_12 WA the newest of 2 uploads of hw-2.py"
        ]
    );
}

#[test]
fn numbers_that_name_problems_are_no_second_uploads() {
    let Some(workspace) = course() else { return };
    workspace.file("problems/1.py", RIGHT).case("1/a", "5\n", "10\n");
    workspace.file("problems/2.py", SQUARE).case("2/a", "5\n", "25\n");
    workspace.file("class/kim_11_501_hw-1.py", RIGHT).file("class/kim_11_502_hw-2.py", SQUARE);
    workspace.file("class/lee_12_503_hw.py", SQUARE).file("class/lee_12_504_hw-1.py", RIGHT);
    assert_eq!(
        marks(&workspace, &["1", "2", "--solution", "class"], &["problem", "submission", "verdict"]),
        ["1 kim_11 AC", "1 lee_12 AC", "2 kim_11 AC", "2 lee_12 WA"]
    );
}

#[test]
fn a_problem_is_known_by_its_number_or_letter_as_students_write_it() {
    for ([first, second], files, wanted) in [
        (["1", "2"], &["q1 (2).py", "hw 1/q2.py"][..], "AC AC"),
        (["p1", "p2"], &["Problem 1.py", "문제2.py"], "AC AC"),
        (["a", "b"], &["ProblemA.py", "b.py"], "AC AC"),
        (["a", "b"], &["hw1_a_kim.py"], "AC SKIP"),
    ] {
        let Some(workspace) = course() else { return };
        for (problem, answer) in [(first, "10\n"), (second, "25\n")] {
            workspace.file(&format!("problems/{problem}.py"), RIGHT).case(
                &format!("{problem}/x"),
                "5\n",
                answer,
            );
        }
        for (file, source) in files.iter().zip([RIGHT, SQUARE]) {
            workspace.file(&format!("class/kim/{file}"), source);
        }
        assert_eq!(
            marks(&workspace, &[first, second, "--solution", "class"], &["verdict"]).join(" "),
            wanted,
            "{files:?}"
        );
    }
}

#[test]
fn a_right_answer_before_a_bad_end_is_marked() {
    let Some(workspace) = course() else { return };
    workspace.file("class/kim.py", format!("{RIGHT}\ninput('Press Enter')"));
    workspace.file("class/lee.py", format!("{WRONG}\ninput()"));
    let mut command = workspace.command(&["double", "--solution", "class"]);
    let outcome = crate::support::Outcome::from(command.env_remove("JUDGE_EXPLAIN").output().unwrap());
    outcome.says("kim.py, double: it probably failed on form: it prints the").never_says("lee.py, double:");
}

#[test]
fn a_file_that_may_be_the_real_work_is_judged_or_named() {
    let Some(workspace) = two_problems() else { return };
    let both = zip(&[("double.py", RIGHT.as_bytes()), ("hw-2.py", SQUARE.as_bytes())]);
    workspace.file("class/a/double.py", WRONG).file("class/a/double_final.py", RIGHT);
    workspace.file("class/b/double.py", WRONG).file("class/b/double.zip", zip(&[("main.py", b"1")]));
    workspace.file("class/c/double.py", RIGHT).file("class/c/second.hs", "main = print 1");
    workspace.file("class/d/double.zip", both);
    workspace.file("class/e/double.zip", "broken");
    workspace.file("class/f/old/double.py", RIGHT).file("class/f/double_v2.py", WRONG);
    workspace.file("class/f/hw-2.ipynb", "{}");
    assert_eq!(
        marks(&workspace, &["--solution", "class"], &["submission", "verdict", "review"]),
        [
            "a WA also handed in, but not judged: double_final.py",
            "b WA also handed in, but not judged: double.zip",
            "c AC ",
            "d AC ",
            "e JE ",
            "f AC also handed in, but not judged: double_v2.py",
            "a SKIP ",
            "b SKIP ",
            "c SKIP also handed in, but not judged: second.hs",
            "d AC ",
            "e SKIP ",
            "f JE ",
        ]
    );
    workspace.judge(&["hw-2", "--solution", "class"]).says("known language, only hw-2.ipynb");
}

#[test]
fn a_download_with_one_student_has_one_total() {
    let Some(workspace) = two_problems() else { return };
    workspace.file("class/kim_11_501_double.py", RIGHT).file("class/kim_11_502_hw-2.py", SQUARE);
    workspace.file("class/kim_11_503_double_v2.py", RIGHT);
    assert_eq!(marks(&workspace, &["--solution", "class"], &["submission", "total"]), ["kim_11 200"; 2]);
}

#[test]
fn two_versions_of_a_program_get_no_mark_unless_they_are_equal() {
    let Some(workspace) = course() else { return };
    workspace.file("class/kim/double.py", WRONG).file("class/kim/double (1).py", RIGHT);
    workspace.file("class/lee/double.py", RIGHT).file("class/lee/double (1).py", RIGHT);
    assert_eq!(rows(&workspace, &["--solution", "class"]), ["kim JE", "lee AC"]);
    workspace.judge(&["--solution", "class"]).says("two versions of the program (double.py, double (1).py)");
}

#[test]
fn each_student_gets_a_row_for_each_problem_in_any_layout() {
    let Some(workspace) = two_problems() else { return };
    let kims_zip = zip(&[("main.py", SQUARE.as_bytes())]);
    workspace.file("a/kim/Double.py", RIGHT).file("a/kim/HW2.zip", kims_zip);
    workspace.file("a/lee/double.py", IMPORTS).file("a/lee/util.py", UTIL).file("a/lee/report.pdf", "");
    workspace.file("a/park/hw_2/main.py", RIGHT);
    workspace.file("b/kim_double.py", RIGHT).file("b/hw-2-kim/main.py", SQUARE);
    workspace.file("b/lee_double.py", RIGHT).file("b/park hw2.py", RIGHT);
    workspace.file("c/double/kim.py", RIGHT).file("c/hw-2/kim/main.py", SQUARE);
    workspace.file("c/double/lee.py", RIGHT).file("c/hw-2/park.py", RIGHT);
    for class in ["a", "b", "c"] {
        let columns = ["problem", "submission", "verdict", "score", "total"];
        let mut found = marks(&workspace, &["--solution", class], &columns);
        found.iter_mut().for_each(|row| *row = row.replace("66.666667", "2/3"));
        assert_eq!(
            found.join(", "),
            "double kim AC 100 200, double lee AC 100 100, double park SKIP 0 2/3, \
             hw-2 kim AC 100 200, hw-2 lee SKIP 0 100, hw-2 park WA 2/3 2/3",
            "{class}"
        );
    }
    let outcome = workspace.report(&["--solution", "a"]);
    outcome.exits(1).says("2 not handed in").says("judge run hw-2 --solution a --submission park");
    assert_eq!(outcome.solution("park/hw_2/main.py")["score"], serde_json::Value::Null);
    let again = ["hw-2", "--solution", "a", "--submission", "lee"];
    assert_eq!(marks(&workspace, &again, &["source", "reason"]), [" not handed in"]);
}

#[test]
fn everyone_gets_an_explanation_and_a_failure_of_form_is_marked() {
    let Some(workspace) = course() else { return };
    for number in 1..=6 {
        workspace.file(&format!("class/a{number}.py"), WRONG);
    }
    workspace.file("class/b.py", "print(2 * int(input('Enter a number: ')))");
    workspace.file("class/c.py", "import no_such_package").file("class/d.py", "print(2.0 * int(input()))");
    let columns = ["review", "reason"];
    let mut command = workspace.command(&["double", "--solution", "class", "--csv", "explained.csv"]);
    let outcome = crate::support::Outcome::from(command.env_remove("JUDGE_EXPLAIN").output().unwrap());
    outcome.exits(1).says("b.py, double: it probably failed on form").never_says("a1.py, double:");
    assert!(workspace.read("explained.csv").contains("; the expected answer is there"));
    assert!(!workspace.read("explained.csv").contains("; ModuleNotFoundError"), "the cause is said twice");
    let found = marks(&workspace, &["double", "--solution", "class"], &columns);
    assert!(found[0].starts_with(" case b/1"), "{found:?}");
    assert!(found[7].starts_with("it probably failed on form: it needs a package"), "{found:?}");
    assert!(found[8].starts_with("it probably failed on form: the output differs only"), "{found:?}");
}

#[test]
fn the_checker_and_the_settings_of_the_cases_count() {
    let Some(workspace) = course() else { return };
    let checker = "import sys\nif open(sys.argv[2]).read().strip() not in ('0.5', '1/2'): sys.exit('wrong answer')\n\
        print('ok', file=sys.stderr)";
    workspace.file("class/kim.py", "print('0.500')").file("class/lee.py", "print('1/2')");
    for (home, file, text, verdicts) in [
        ("a", "problem.toml", "tolerance = 1e-6", ["AC", "WA"]),
        ("b", "checker.py", checker, ["WA", "AC"]),
        ("c", "tests/checker.py", checker, ["WA", "AC"]),
    ] {
        workspace.file(&format!("{home}/tests/1.in"), "1\n").file(&format!("{home}/tests/1.out"), "0.5\n");
        workspace.file(&format!("{home}/{file}"), text);
        let args = ["--cases", &format!("{home}/tests"), "--solution", "class"];
        assert_eq!(marks(&workspace, &args, &["verdict"]), verdicts, "{file}");
        workspace.judge(&args).never_says("note:");
    }
    workspace.file("c/problem.toml", "tolerance = 1e-6");
    workspace.judge(&["--cases", "c/tests", "--solution", "class"]).exits(2).says("c/problem.toml");
    // Among the submissions it is one of them, and never runs as the checker.
    workspace.file("b/kim.py", "print('1/2')");
    assert_eq!(marks(&workspace, &["--cases", "b/tests", "--solution", "b"], &["verdict"])[1], "WA");
}

#[test]
fn a_case_outside_the_groups_or_the_spec_gets_a_note() {
    let Some(workspace) = course() else { return };
    workspace.file("problems/double/input.spec", "n: int(1, 9)\n").case("double/sample-1", "3\r\n", "6\n");
    workspace.judge(&["double"]).exits(0).never_says("note:");
    workspace.case("double/bb/1", "3\n", "6\n").case("double/a/2", "10\n", "20\n");
    let outcome = workspace.judge(&["double"]);
    outcome.exits(0).says("case bb/1 is in no group").says("cases/double/a/2.in: invalid by input.spec");
}

#[test]
fn by_default_a_submission_can_neither_read_an_answer_nor_write_outside_its_folder() {
    let Some(workspace) = course() else { return };
    let [cases, planted] = ["cases/double", "planted"].map(|path| workspace.path(path));
    let peeks = format!("print(open({cases:?} + ('/a' if input() == '1' else '/b') + '/1.out').read())");
    let writes = format!("open({planted:?}, 'w').close()\n{RIGHT}");
    workspace.file("class/peeks.py", &peeks).file("class/writes.py", writes);
    workspace.file("class/own.py", format!("open('notes', 'w').close()\n{RIGHT}"));
    workspace.file("judge.toml", "sandbox = false");
    assert_eq!(rows(&workspace, &["--solution", "class"]), ["own.py AC", "peeks.py RE", "writes.py RE"]);
    assert!(!planted.exists());
    let unconfined = rows(&workspace, &["--solution", "class", "--no-sandbox"]);
    assert_eq!(unconfined, ["own.py AC", "peeks.py AC", "writes.py AC"]);
    assert!(planted.exists());

    workspace.file("judge.toml", "sandbox = true").file("problems/double/main.py", &peeks);
    workspace.report(&["double"]).exits(1).gives("main.py", "RE");
    workspace.judge(&["double", "--no-sandbox"]).exits(0);
    workspace.judge(&["exec", "double"]).exits(2).says("--no-sandbox");
}

#[test]
fn local_and_checked_are_settings_too() {
    let Some(workspace) = course().filter(|_| crate::support::have("gcc")) else { return };
    let source = "#include <stdio.h>\nint main() {\n#ifdef LOCAL\nvolatile int n = 2147483647; n++; puts(\"1\");\n#endif\n}";
    workspace.file("problems/p/main.c", source).case("p/1", "", "1\n");
    for (settings, verdict) in [("", "WA"), ("local = true", "AC"), ("local = true\nchecked = true", "RE")] {
        workspace.file("problems/p/problem.toml", settings).report(&["p"]).gives("main.c", verdict);
    }
}
