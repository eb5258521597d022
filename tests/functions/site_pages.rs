//! Pages of programs that read stdin, in the layouts of the sites.

use crate::support::{Outcome, Workspace, have};

fn made_from(page: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.judge_with_stdin(&["new", "p", "--lang", "python", "--page", "-"], page).exits(0);
    workspace
}

const HTML: &str = r#"<!DOCTYPE html>
<html><head><script>var input = 1;</script></head><body><div class="header"><div class="title">A. Crates</div>
<div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div>
<div><div class="property-title">input</div>standard input</div><div><div class="property-title">output</div>standard output</div></div>
<div><p>Can the crates be split evenly?</p></div>
<div><div class="section-title">Input</div><p>The first line contains an integer
<span class="MathJax"><span>n</span></span><script type="math/tex">n</script> ($$$1 \le n \le 200\,000$$$).</p>
<p>The second line contains $$$n$$$ integers $$$a_1, a_2, \ldots, a_n$$$ (1 &le; a<sub>i</sub> &le; 10<sup>9</sup>).</p></div>
<div><div class="section-title">Output</div><p>Print YES or NO, in any case. If there are several splits, print any of them.</p></div>
<div><div class="section-title">Example</div><div class="title">Input<div>Copy</div></div><pre><div>3</div><div>5 1 4</div></pre>
<div class="title">Output<div>Copy</div></div><pre>
YES
1
</pre></div><div class="section-title">Note</div><p>Take the first crate.</p></body></html>"#;

const MARKDOWN: &str = r"# A. Crates
- **Time limit per test:** 2 seconds
- **Memory limit per test:** 256 megabytes

Can the crates be split evenly?
## Input
The first line contains an integer $n$ ($1 \le n \le 2 \cdot 10^5$).

The second line contains $n$ integers $a_1, a_2, \dots, a_n$ ($1 \leq a_i \leq 10^{9}$).
## Output
Print `YES` or `NO`, in **any** case. If there are several splits, print **any** of them.
## Example
**Input**
```text
3
5 1 4
```
**Output**
```text
YES
1
```
## Note
Take the first crate.
";

const COPY: &str = "A. Crates\ntime limit per test2 seconds\nmemory limit per test256 megabytes\ninputstandard input\n\
    outputstandard output\nCan the crates be split evenly?\n\nInput\nThe first line contains an integer n\n (1≤n≤2⋅105\n).\n\n\
    The second line contains n\n integers a1,a2,…,an\n (1≤ai≤109\n).\n\nOutput\nPrint YES or NO, in any case. \
    If there are several splits, print any of them.\n\nExample\nInputCopy\n3\n5 1 4\nOutputCopy\nYES\n1\nNote\nTake the first crate.\n";

#[test]
fn html_markdown_and_a_browsers_copy_give_the_same_problem() {
    for page in [HTML, MARKDOWN, COPY, &COPY.replace('\n', "\r\n")] {
        let workspace = made_from(page);
        assert_eq!(workspace.read("cases/p/sample-1.in"), "3\n5 1 4\n", "{page}");
        assert_eq!(workspace.read("cases/p/sample-1.out"), "YES\n1\n", "{page}");
        assert_eq!(
            workspace.read("problems/p/problem.toml"),
            "ignore_case = true\nmany_answers = true\nmemory_limit = \"256MiB\"\nsite = \"codeforces\"\ntime_limit = \"2s\"\n",
            "{page}"
        );
        workspace.judge(&["spec", "p", "--write"]).exits(0);
        let spec = workspace.read("problems/p/input.spec");
        assert_eq!(Vec::from_iter(spec.lines().skip(1)), ["n: int(1, 2e5)", "ints(n, 1, 1e9)"], "{page}");
    }
}

#[test]
fn card_game_is_made_again_from_a_page_of_sw_expert_academy() {
    let input = include_str!("../../cases/card-game/sample-1.in");
    let expected = include_str!("../../cases/card-game/sample-1.out");
    let page = format!(
        "6808. 카드게임 D3\n시간 : 100개 테스트케이스를 합쳐서 C++의 경우 3초 / Java의 경우 6초\n\
         메모리 : 힙, 정적 메모리 합쳐서 256MB 이내, 스택 메모리 1MB 이내\n\n이기는 경우와 지는 경우의 수를 구하라.\n\n\
         [입력]\n\n첫 줄에 테스트 케이스의 수 T가 주어진다.\n\n[출력]\n\n이기는 경우와 지는 경우의 수를 출력한다.\n \n\
         입력\n{}\t\n// 테스트 케이스의 수\n//\n \nsample_input.txt\n출력\n{}\t \nsample_output.txt\n댓글 (3)\n",
        input.trim_end(),
        expected.trim_end()
    );
    let workspace = Workspace::new();
    workspace.judge_with_stdin(&["new", "card-game", "--page", "-"], page).exits(0).never_says("note");
    assert_eq!(workspace.read("cases/card-game/sample-1.in"), input);
    assert_eq!(workspace.read("cases/card-game/sample-1.out"), expected);
    assert_eq!(
        workspace.read("problems/card-game/problem.toml"),
        "memory_limit = \"256MiB\"\nsite = \"swea\"\ntime_limit = { default = \"3s\", java = \"6s\" }\n"
    );
    workspace.file("problems/card-game/main.rs", include_str!("../../problems/card-game/main.rs"));
    workspace.judge(&["card-game"]).exits(0);
}

#[test]
fn a_usaco_page_names_its_files_and_ends_in_credits() {
    if !have("python3") {
        return;
    }
    let workspace = made_from(
        "Count the legs of N cows (1≤N≤1000).\nINPUT FORMAT (file herd.in):\nThe only line contains N.\n\
         OUTPUT FORMAT (file herd.out):\nThe legs.\nSAMPLE INPUT:\n3\nSAMPLE OUTPUT:\n12\nProblem credits: a setter\n",
    );
    workspace
        .file("problems/p/main.py", "print(int(open('herd.in').read()) * 4, file=open('herd.out', 'w'))");
    workspace.judge(&["p"]).exits(0);
    workspace.judge(&["spec", "p"]).says("N: int(1, 1000)");
}

#[test]
fn a_tables_columns_go_to_the_parameters_of_their_names() {
    if !have("python3") {
        return;
    }
    let workspace = made_from("입출력 예\nno\tworks\tn\tresult\n예1\t[4, 3]\t4\t3\n예2\t[9]\t1\t8\n");
    workspace.file("problems/p/main.py", "def solution(n, works): return sum(works) - n");
    workspace.judge(&["p"]).exits(0);
    workspace.file("problems/p/main.py", "def solution(a, b): return str(sum(a) - b)");
    let explained: Outcome = workspace.command(&["p"]).env_remove("JUDGE_EXPLAIN").output().unwrap().into();
    explained.exits(1).says("left out the quotes");
}

#[test]
fn a_cell_that_retypes_its_column_is_named() {
    let workspace = Workspace::new();
    workspace.judge(&["new", "p", "--lang", "python", "--function", "solution"]).exits(0);
    let added = workspace.judge_with_stdin(&["add", "p", "--table", "-"], "n\tresult\n1\t10\n4\t4O\n");
    added.exits(0).says("column result was read as strings, `10` too, because it has `4O`");
}

#[test]
fn an_interactive_problem_needs_no_expected_file() {
    let workspace = Workspace::new();
    workspace.file("problems/p/interactor.py", "print(5)").file("problems/p/main.py", "input()");
    workspace.judge_with_stdin(&["add", "p"], "7\n").exits(0).never_says("bless");
}
