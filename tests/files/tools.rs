//! Archives as other tools leave them.

use std::io::Write;

use serde_json::json;

use super::{SUM, everything_in, judge, report};
use crate::support::{Workspace, have};

fn prob(folder: &Workspace, source: &str, more: serde_json::Value) {
    let mut prob = json!({
        "name": "Sum", "timeLimit": 3500, "memoryLimit": 200, "srcPath": format!("c:\\old\\{source}"),
        "tests": [{"id": 1, "input": "1 2\r\n", "output": "3"}],
    });
    prob.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    folder.file(source, SUM).file(&format!(".cph/.{source}_0f3a.prob"), prob.to_string());
}

#[test]
fn a_moved_cph_archive_is_judged_with_its_limits_and_what_cannot_be_is_named() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    prob(&folder, "a_b.py", json!({}));
    prob(&folder, "talk.py", json!({"interactive": true}));
    prob(&folder, "many.py", json!({"customCheckerPath": "c:\\check.py"}));
    prob(&folder, "open.py", json!({"tests": [{"input": "2 2", "output": ""}]}));
    folder.file("torn.py", SUM).file(".cph/.torn.py_1.prob", "{");
    let before = everything_in(&folder);

    let outcome = report(&folder, &["."]);
    assert_eq!(outcome.exits(2).cases(), ["sample-1 AC", "sample-1 JE"]);
    let limits = outcome.solution("a_b.py");
    assert_eq!((&limits["time_limit_ms"], &limits["memory_limit_kib"]), (&json!(3500.0), &json!(200 * 1024)));
    outcome
        .says("talk.py: not judged, since it is interactive")
        .says("many.py: not judged, since it has a checker");
    outcome
        .says(".torn.py_1.prob: not a cph problem file")
        .says("the tool that keeps .cph/.open.py_0f3a.prob");
    judge(&folder, &["many.py", "--compare", "tokens"]).exits(0);
    judge(&folder, &["bless", "open.py"]).exits(2).says("write the answer there");
    assert_eq!(everything_in(&folder), before);
}

#[test]
fn a_cargo_compete_package_gives_its_suites_its_edition_and_the_crates_that_are_used() {
    let folder = Workspace::bare();
    folder.file("compete.toml", "test-suite = \"./suites/{{ contest }}/{{ bin_alias | kebabcase }}.yml\"");
    folder.file(
        "abc/Cargo.toml",
        r#"package = { name = "abc", edition = "2018", metadata.cargo-compete.bin.abc-a.alias = "A_1" }
        bin = [{ name = "abc-a", path = "src/bin/a.rs" }]
        dependencies = { third-rs.path = "../_third", unused.path = "../_absent" }"#,
    );
    folder.file("_third/Cargo.toml", "[package]\nname = \"third-rs\"\n[lib]\nname = \"third\"");
    folder.file("_third/src/lib.rs", "pub const THIRD: f64 = 0.3334;");
    // From 2021 on, this would be an iterator over values.
    let main = "fn main() { let _: Option<&u8> = [0].into_iter().next(); println!(\"{}\", third::THIRD); }";
    folder.file("abc/src/bin/a.rs", main).file("abc/src/bin/b.rs", "fn main() {}");
    folder.file("suites/abc/b.yml", "type: Interactive").file(
        "suites/abc/a-1.yml",
        "type: Batch\ntimelimit: 2s 500ms\nmatch:\n  Float:\n    absolute_error: 1e-3\n\
        cases:\n  - { name: one, in: '', out: '0.3333' }\nextend:\n  - { type: Text, path: ./a }",
    );
    folder.file("suites/abc/a/in/two.txt", "").file("suites/abc/a/out/two.txt", "0.34");
    let before = everything_in(&folder);

    let outcome = report(&folder, &[".", "--allow-skips"]);
    assert_eq!(
        outcome.exits(1).says("b.rs: not judged, since it is interactive").cases(),
        ["one AC", "two WA"]
    );
    assert_eq!(outcome.solution("abc/src/bin/a.rs")["time_limit_ms"], 2500.0);
    assert_eq!(everything_in(&folder), before);
}

#[test]
fn a_broken_manifest_is_named_with_its_line() {
    let folder = Workspace::bare();
    folder.file("Cargo.toml", "[package]\nname = abc\n").file("src/bin/a.rs", "fn main() {}");
    judge(&folder, &["list", "src/bin/a.rs"]).exits(2).says("Cargo.toml:2: not valid TOML");
}

#[test]
fn an_empty_answer_of_cph_is_judged_and_an_input_without_one_is_named() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    prob(&folder, "a.py", json!({"tests": [{"input": "1 2", "output": "3"}, {"input": "7", "output": ""}]}));
    assert_eq!(report(&folder, &["a.py"]).exits(2).says("not judged on sample-2").cases(), ["sample-1 AC"]);
    judge(&folder, &["a.py", "--allow-skips"]).exits(0).says("not judged on sample-2");
    prob(&folder, "a.py", json!({"tests": [{"input": "1 2", "output": "\n"}]}));
    assert_eq!(report(&folder, &["a.py"]).cases(), ["sample-1 WA"]);
}

#[test]
fn a_checker_of_cph_is_found_after_a_move() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    let tests = json!([{"input": "1 3", "output": "2"}, {"input": "2 4", "output": ""}, {"input": "1 2", "output": "3"}]);
    prob(&folder, "a.py", json!({"customCheckerPath": "C:\\old\\tools\\even.py", "tests": tests}));
    folder.file(
        "tools/even.py",
        "import sys\ntext = open(sys.argv[2]).read().strip()\nsys.exit(text not in ('4', '6'))",
    );
    let outcome = report(&folder, &["."]);
    assert_eq!(
        outcome.exits(1).never_says("no cases").cases(),
        ["sample-1 AC", "sample-2 AC", "sample-3 WA"]
    );
}

fn gzipped(value: &serde_json::Value) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(value.to_string().as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn cph_ng_gives_its_cases_and_limits_in_new_and_old_versions() {
    if !have("python3") {
        return;
    }
    let new = json!({
        "src": {"path": "/old/cf/a.py"}, "overrides": {"timeLimitMs": 3500, "memoryLimitMb": null},
        "testcaseOrder": ["z", "off", "a"],
        "testcases": {
            "z": {"stdin": {"path": "/old/.cph-ng/cf/a.py.z.in"}, "answer": {"data": "3"}},
            "off": {"stdin": {"data": "0"}, "answer": {"data": "1"}, "isDisabled": true},
            "a": {"stdin": {"data": "1 1"}, "answer": {"data": "3"}},
            "deleted": {"stdin": {"data": "0"}, "answer": {"data": "1"}},
        },
    });
    let old = json!({
        "src": {"path": "d:\\old\\cf\\a.py"}, "timeLimit": 3500,
        "tcs": [
            {"stdin": {"useFile": true, "data": "d:\\old\\.cph-ng\\cf\\a.py.z.in"}, "answer": {"data": "3"}},
            {"stdin": {"data": "0"}, "answer": {"data": "1"}, "isDisabled": true},
            {"stdin": {"useFile": false, "data": "1 1"}, "answer": {"useFile": false, "data": "3"}},
        ],
    });
    let folder = Workspace::bare();
    folder.file("cf/a.py", SUM).file(".cph-ng/cf/a.py.z.in", "1 2\n");
    for saved in [new, old] {
        folder.file(".cph-ng/cf/a.py.bin", gzipped(&saved));
        let outcome = report(&folder, &["."]);
        assert_eq!(outcome.exits(1).says("switched off").cases(), ["sample-1 AC", "sample-3 WA"]);
        assert_eq!(outcome.solution("cf/a.py")["time_limit_ms"], 3500.0);
    }
    std::fs::remove_file(folder.path(".cph-ng/cf/a.py.z.in")).unwrap();
    assert_eq!(report(&folder, &["."]).exits(2).says("a.py.z.in is missing").cases(), ["sample-3 WA"]);
    folder.file(".cph-ng/cf/a.py.bin", "torn");
    judge(&folder, &["."]).exits(2).says("a.py.bin: not a problem file of CPH-NG");
}

#[test]
fn atcoder_tools_gives_its_tolerance_and_a_fork_of_cf_tool_its_pairs() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("A/main.py", "print(1000.01)").file("A/in_1.txt", "").file("A/out_1.txt", "1000.0");
    for (kind, code) in [("absolute_or_relative", 0), ("relative", 0), ("absolute", 1)] {
        let metadata = json!({"sample_in_pattern": "in_*.txt", "judge": {"diff": 1e-4, "error_type": kind}});
        folder.file("A/metadata.json", metadata.to_string());
        judge(&folder, &["A", "--no-explain"]).exits(code);
    }
    folder.file("b/b.py", SUM).file("b/testI1.txt", "1 2").file("b/testO1.txt", "3");
    assert_eq!(report(&folder, &["b"]).exits(0).cases(), ["1 AC"]);
}

#[test]
fn a_tools_file_that_has_lost_its_tolerance_is_named() {
    let folder = Workspace::bare();
    folder.file("A/main.py", SUM).file("A/in_1.txt", "").file("A/out_1.txt", "1.0");
    let with = |more: &str| format!(r#"{{"sample_in_pattern": "in_*.txt", {more}}}"#);
    let table = [
        (String::new(), "metadata.json: it is empty"),
        ("{}".into(), "metadata.json: it is empty"),
        (r#"{"judge": {"diff": 1e-"#.into(), "metadata.json: not a file of atcoder-tools"),
        (with(r#""judge": null"#), "metadata.json: not a file of atcoder-tools"),
        (with(r#""judge": {"judge_type": "decimal", "diff": null}"#), "metadata.json: the answers are real"),
        (with(r#""judge": {"error_type": "abs", "diff": 0.1}"#), "metadata.json: `error_type` cannot be abs"),
    ];
    for (text, message) in table {
        judge(folder.file("A/metadata.json", text), &["list", "A"]).exits(2).says(message);
    }
    folder.file("A/metadata.json", with(r#""judge": {"judge_type": "normal"}, "timeout_ms": null"#));
    judge(&folder, &["list", "A"]).exits(0).says("`timeout_ms` in metadata.json");
    folder.file("A/metadata.json", r#"{"author": "another program"}"#);
    judge(&folder, &["list", "A"]).exits(0).never_says("metadata.json");

    folder.file("B/Cargo.toml", "package.name = 'b'").file("B/src/bin/b.rs", "fn main() {}");
    let table = [
        ("match: {Float: {absolute_error: ~}}", "b.yml: `Float` gives no tolerance"),
        ("match: {Float: {absolute: 1e-6}}", "b.yml: `Float` has no key `absolute`"),
        ("match: exact", "b.yml: match cannot be exact"),
        ("cases: [{in: '1', out: '1'}, {in: '2', out: '2', match: Exact}]", "b.yml: case 2: left out"),
    ];
    for (line, message) in table {
        folder.file("B/testcases/b.yml", format!("type: Batch\n{line}\n"));
        judge(&folder, &["list", "B"]).exits(2).says(message);
    }
}

#[test]
fn leetgo_is_judged_by_the_part_that_it_submits() {
    if !have("python3") || !have("g++") {
        return;
    }
    let folder = Workspace::bare();
    let cases = "target_case: 0\r\n\r\ninput:\r\n[1,2]\r\n3\r\noutput:\r\n9\r\n\r\ninput:\r\n[5]\r\n2\r\noutput:\r\n11\r\n";
    let python = "from leetgo_py import *\n# @lc code=begin\nclass Solution:\n    def scaled(self, nums, k):\n        \
        return sum(nums) * k\n# @lc code=end\nif __name__ == '__main__':\n    read_line()\n";
    let cpp = "#include \"LC_IO.h\"\n// @lc code=begin\nclass Solution {\npublic:\n    \
        int scaled(vector<int>& nums, int k) { return accumulate(nums.begin(), nums.end(), 0) * k; }\n};\n\
        // @lc code=end\nint main() { LeetCodeIO::print(cout, 1); }\n";
    for (source, text) in [("py/solution.py", python), ("cpp/solution.cpp", cpp)] {
        folder
            .file(source, text)
            .file(&format!("{}/testcases.txt", source.split('/').next().unwrap()), cases);
        assert_eq!(
            report(&folder, &[source, "--no-explain"]).cases(),
            ["sample-1 AC", "sample-2 WA"],
            "{source}"
        );
    }
}

#[test]
fn a_statement_in_the_first_comment_gives_cases_to_a_source_that_has_none() {
    if !have("python3") {
        return;
    }
    let statement = "Add the numbers.\n\nExample 1:\n\nInput: nums = [1,2]\nOutput: 3\n\nExample 2:\n\nInput: nums = [4]\nOutput: 4\n";
    let code = "class Solution:\n    def total(self, nums):\n        return sum(nums)\n";
    let with_marks = format!("# {}\n# @lc code=start\n", statement.replace('\n', "\n# "));
    let folder = Workspace::bare();
    folder.file("marks.py", format!("{with_marks}{code}"));
    folder.file("quotes.py", format!("import sys\n\"\"\"\n{statement}\"\"\"\n{code}"));
    folder.file("unnamed.py", with_marks.replace("nums = ", "\n# ") + code);
    assert_eq!(report(&folder, &["."]).exits(0).cases(), ["sample-1 AC", "sample-2 AC"].repeat(3));

    folder.file("own.py", format!("{with_marks}{SUM}")).file("own.in", "1 2").file("own.ans", "3");
    judge(&folder, &["own.py"]).exits(0);
    folder.file("bare.py", SUM);
    judge(&folder, &["bare.py"]).exits(2).says("judge add bare.py --page -");
}

#[test]
fn a_case_without_input_and_a_pair_that_a_browser_numbered_are_judged() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("hello/a.py", "print('Hello')").file("hello/a_output0.txt", "Hello");
    folder.file("sum/main.py", SUM).file("sum/input (2).txt", "1 2").file("sum/output (1).txt", "4");
    assert_eq!(report(&folder, &["."]).exits(1).cases(), ["0 AC", "(2) WA"]);
}

#[test]
fn a_leetgo_result_that_only_the_site_can_judge_may_be_right() {
    if !have("python3") {
        return;
    }
    let folder = Workspace::bare();
    folder.file("solution.py", "class Solution:\n    def kept(self, nums):\n        return 1\n");
    folder.file("testcases.txt", "input:\n[7,7]\noutput:\n1, nums = [7,_]\n");
    judge(&folder, &["."]).exits(2).says("may be right").says("only the site's checker");
}
