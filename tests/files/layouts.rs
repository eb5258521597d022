//! Each feature of a problem, in each layout.

use super::{SUM, command, judge, report, typed};
use crate::everyday::running::Running;
use crate::support::{Outcome, Workspace, have};

struct Layout {
    source: &'static str,
    /// Where the problem's settings and helpers go.
    own: &'static str,
    cases: &'static str,
    /// How commands name the problem.
    problem: &'static str,
    is_class: bool,
}

const WORKSPACE: Layout = Layout {
    source: "problems/b/main.py",
    own: "problems/b",
    cases: "cases/b",
    problem: "b",
    is_class: false,
};
const LAYOUTS: [Layout; 4] = [
    WORKSPACE,
    Layout { source: "one/main.py", own: "one", cases: "one/tests", problem: "one/main.py", is_class: false },
    Layout { source: "b.py", own: "tests/b", cases: "tests/b", problem: "b", is_class: false },
    Layout { is_class: true, ..WORKSPACE },
];

const ANY_SPLIT: &str = "import sys\nn, parts = (open(path).read().split() for path in sys.argv[1:3])\n\
    good = all(map(str.isdigit, parts)) and sum(map(int, parts)) == int(n[0])\n\
    print('ok' if good else 'wrong answer', file=sys.stderr)\nsys.exit(not good)\n";
const ASKS_FOR_SEVEN: &str = "import sys\nprint(3, 4, flush=True)\ngood = sys.stdin.readline().strip() == '7'\n\
    print('ok' if good else 'wrong answer', file=sys.stderr)\nsys.exit(not good)\n";

struct Trial<'a> {
    layout: &'a Layout,
    folder: Workspace,
}

impl Trial<'_> {
    fn solution(&self, text: &str) -> &Self {
        // A class must not be judged by the teacher's own solution.
        self.folder.file(self.layout.source, if self.layout.is_class { "raise SystemExit(9)" } else { text });
        if self.layout.is_class {
            self.folder.file("class/kim.py", text);
        }
        self
    }

    fn own(&self, name: &str, text: &str) -> &Self {
        self.folder.file(&format!("{}/{name}", self.layout.own), text);
        self
    }

    fn case(&self, name: &str, input: &str, answer: &str) -> &Self {
        let path = format!("{}/{name}", self.layout.cases);
        self.folder.file(&format!("{path}.in"), input).file(&format!("{path}.out"), answer);
        self
    }

    fn command(&self, name: &str, args: &[&str]) -> Outcome {
        judge(&self.folder, &[&[name, self.layout.problem], args].concat())
    }

    /// The words for a command that judges the solution, which in a class is the student's.
    fn judging<'a>(&self, name: &'a str, args: &[&'a str]) -> Vec<&'a str> {
        let class: &[&str] = if self.layout.is_class { &["--solution", "class"] } else { &[] };
        [&[name, self.layout.problem], class, args].concat()
    }

    fn run(&self, args: &[&str]) -> Outcome {
        report(&self.folder, &self.judging("run", args))
    }
}

fn in_each_layout(test: impl Fn(&Trial)) {
    if !have("python3") {
        return;
    }
    for layout in &LAYOUTS {
        // Elsewhere a class cannot be confined.
        if layout.is_class && !cfg!(target_os = "linux") {
            continue;
        }
        let folder = if layout.source.starts_with("problems") { Workspace::new() } else { Workspace::bare() };
        // Another problem lies beside it, and must lend it nothing.
        folder.file("a.py", SUM).file("a.in", "x").file("a.out", "y").file("a_checker.py", "exit(1)");
        println!("layout: {} (class: {})", layout.source, layout.is_class);
        test(&Trial { layout, folder });
    }
}

#[test]
fn set_writes_settings_that_count() {
    in_each_layout(|trial| {
        trial.solution("print(0.3334)").case("1", "", "0.3333").run(&[]).exits(1);
        let file = format!("{}/problem.toml", trial.layout.own);
        trial.command("set", &["tolerance=1e-3", "time_limit=7s"]).exits(0).says(&file);
        assert_eq!(trial.run(&[]).exits(0).json()["solutions"][0]["time_limit_ms"], 7000.0);
    });
}

#[test]
fn a_checker_and_an_interactor_count_by_name_and_by_flag() {
    in_each_layout(|trial| {
        trial.solution("print(1, int(input()) - 1)").case("1", "10", "5 5").run(&[]).exits(1);
        trial.folder.file("_split.py", ANY_SPLIT).file("_ask.py", ASKS_FOR_SEVEN);
        trial.run(&["--checker", "_split.py"]).exits(0);
        trial.own("checker.py", ANY_SPLIT).run(&[]).exits(0);
    });
    in_each_layout(|trial| {
        trial.folder.file("_ask.py", ASKS_FOR_SEVEN);
        trial.solution(SUM).case("1", "", "").run(&["--interactor", "_ask.py"]).exits(0);
        trial.own("interactor.py", ASKS_FOR_SEVEN).run(&[]).exits(0);
    });
}

#[test]
fn groups_give_a_score_and_one_without_cases_is_an_error() {
    in_each_layout(|trial| {
        trial.solution("print(0)").case("small/1", "", "0").case("large/1", "", "1");
        trial.own("problem.toml", "[groups.small]\nscore = 30\n[groups.large]\nscore = 70\n");
        assert_eq!(trial.run(&[]).exits(1).json()["solutions"][0]["score"], 30.0);
        trial.command("set", &["groups.huge.score=5"]).exits(0);
        trial.run(&[]).exits(2).says("group `huge` has no cases");
    });
}

#[test]
fn a_page_gives_cases_and_a_function() {
    in_each_layout(|trial| {
        trial.solution("def solution(n): return n + n");
        trial.folder.file("_page.txt", "입출력 예\nn\tresult\n3\t6\n");
        trial
            .command("add", &["--page", "_page.txt"])
            .exits(0)
            .says(&format!("{}/README.md", trial.layout.own));
        assert_eq!(trial.run(&[]).exits(0).cases(), ["sample-1 AC"]);
    });
}

#[test]
fn a_search_uses_the_generator_and_the_brute_force_and_keeps_what_it_finds() {
    in_each_layout(|trial| {
        trial.solution("print(int(input()) % 100)").case("1", "3", "3").own("brute.py", "print(input())");
        trial.own("gen.py", "print(500 + int(input()) % 2)");
        judge(&trial.folder, &trial.judging("stress", &["--seed", "2", "--runs", "3"])).exits(1).says("50");
        assert_eq!(trial.run(&[]).exits(1).cases().len(), 2);
        trial.folder.file("_other.py", "print(77)");
        assert_eq!(trial.command("gen", &["--gen", "_other.py"]).exits(0).stdout.trim(), "77");
    });
}

#[test]
fn cases_are_generated_added_and_blessed() {
    in_each_layout(|trial| {
        trial.solution(SUM).case("1", "1 2", "3");
        trial.folder.file(trial.layout.source, SUM).file("_input", "4 5\n");
        trial.own("input.spec", "int(1, 9) int(1, 9)").own("problem.toml", "[[generate]]\nname = 'made'\n");
        trial.command("add", &["--input", "_input"]).exits(0);
        trial.command("bless", &[]).exits(0);
        trial.command("validate", &[]).exits(0);
        assert_eq!(trial.run(&[]).exits(0).cases().len(), 3);
    });
}

#[test]
fn a_grader_calls_the_solution() {
    in_each_layout(|trial| {
        trial.solution("def twice(n): return n + n").case("1", "4", "8").case("2", "0", "1");
        trial.own("grader.py", "from solution import twice\nprint(twice(int(input())))");
        trial.own("problem.toml", "grader = 'grader.py'");
        assert_eq!(trial.run(&["--no-explain"]).exits(1).cases(), ["1 AC", "2 WA"]);
    });
}

#[test]
fn a_failing_case_is_shrunk_and_a_solution_is_timed() {
    in_each_layout(|trial| {
        trial.solution("print(min(int(input()), 2))").case("1", "1", "1").case("big", "9", "9");
        trial.own("brute.py", "print(input())").own("input.spec", "int(1, 9)");
        judge(&trial.folder, &trial.judging("shrink", &["big", "--no-explain"]))
            .exits(1)
            .says("expected 3, found 2");
        let timed = report(&trial.folder, &trial.judging("bench", &["--case", "big", "--runs", "1"]));
        assert_eq!(timed.exits(1).json()["solutions"][0]["verdict"], "WA");
    });
}

#[test]
fn a_solution_is_bundled_run_by_hand_and_debugged() {
    in_each_layout(|trial| {
        // These commands take no submissions.
        if trial.layout.is_class {
            return;
        }
        let module = std::path::Path::new(trial.layout.source).with_file_name("twice.py");
        trial.folder.file(module.to_str().unwrap(), "def of(n): return n + n");
        trial.solution("import twice\nprint(twice.of(int(input())))").case("1", "21", "42");
        trial.command("bundle", &[]).exits(0).says("return n + n");
        assert_eq!(trial.command("exec", &["--case", "1"]).exits(0).stdout.trim(), "42");
        typed(&trial.folder, &["debug", trial.layout.problem], "continue\nquit\n").says("(Pdb) 42");
    });
}

#[test]
fn watch_sees_new_settings() {
    in_each_layout(|trial| {
        trial.solution("print('yes')").case("1", "", "YES");
        let watch = Running::of(command(&trial.folder, &trial.judging("watch", &["--no-explain"])));
        watch.until("Watching: 0 passing, 1 failing");
        trial.command("set", &["ignore_case=true"]).exits(0);
        watch.until("Watching: 1 passing");
    });
}
