//! Where a sample starts and ends.

use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

use super::{examples, page, setting};

#[test]
fn samples_and_limits_of_stdin_problems() {
    for text in [
        "Time Limit: 2 sec / Memory Limit: 256 MB\nInput\nN\nSample Input 1\nCopy\n1 2\n\n3\n\
         Sample Output 1\nCopy\n6\nThe sum of them is 6.\n",
        "<div>time limit per test</div>2 seconds<div>memory limit per test</div>256 megabytes<div>Input</div>\
         <p>One line.</p><div>Example</div><div>Input<div>Copy</div></div><pre><div>1 2</div><br><div>3</div></pre>\
         <div>Output</div><pre>\n6\n</pre><div>Note</div>",
        "시간 제한\t메모리 제한\t제출\t정답\n2 초\t256 MB\t12\t3\n입력\n수\n예제 입력 1 복사\n1 2\n\n3\n예제 출력 1 복사\n6\n출처\n누구",
        "시간 제한 2초\n메모리 제한 256 MB\n입출력 예\n입력 #1\n\n1 2\n\n3\n출력 #1\n\n6\n",
        "<p>CPU Time limit 2 seconds</p><p>Memory limit 256 MB</p><table><tr><th>Sample Input 1</th><th>Sample Output 1\
         </th></tr><tr><td><pre>1 2\n\n3\n</pre></td><td><pre>6\n</pre></td></tr></table>",
        "- Time limit: 2000 ms\n- Memory limit: 256 MiB\n## Example\n### Input\n```\n1 2\n\n3\n```\n### Output\n```text\n6\n```",
    ] {
        let page = page(text);
        assert_eq!(examples(&page), ["1 2;;3=>6"], "{text}");
        assert_eq!(
            (page.limits.time, page.limits.memory),
            (Some(Duration::from_secs(2)), Some(256 << 20)),
            "{text}"
        );
        assert!(page.examples.function.is_none());
    }
}

#[test]
fn the_footer_after_an_empty_output_is_no_output() {
    let korean = page("예제 입력 1 복사\n6\n예제 출력 1 복사\n\n출처\n문제를 만든 사람: x");
    assert_eq!(examples(&korean), ["6=>"]);
    assert!(!korean.notes_on_examples().is_empty());
}

#[test]
fn a_sentence_is_output_unless_it_is_in_the_pages_language_and_then_it_is_named() {
    let korean = page("예제 입력 1\n6\n예제 출력 1\n6 = 1 + 5\n12 is NOT perfect.\n\nThe end\n출처\nICPC");
    assert_eq!(examples(&korean), ["6=>6 = 1 + 5;12 is NOT perfect.;;The end"]);
    assert!(korean.notes_on_examples().is_empty());
    let english = page("Sample Input 1\n6\nSample Output 1\n6\n12 is NOT perfect.");
    assert_eq!(examples(&english), ["6=>6"]);
    assert!(english.notes_on_examples()[0].starts_with("`12 is NOT perfect.` was read as a remark"));
}

#[test]
fn each_sites_layout_gives_its_sample() {
    for (site, text) in [
        (
            "atcoder",
            "実行時間制限: 2 sec / メモリ制限: 256 MiB\n入力\nN M\n出力\n和を出力せよ。\n入力例 1\nCopy\n1 2\n出力例 1\nCopy\n3\nN\n 個の和です。",
        ),
        (
            "atcoder",
            "<p>Time Limit: 2 sec / Memory Limit: 256 MB</p><h3>入力例 1</h3><pre>1 2</pre><h3>出力例 1</h3><pre>3</pre>\
            <h3>Sample Input 1</h3><pre>1 2</pre><h3>Sample Output 1</h3><pre>3</pre>",
        ),
        (
            "usaco",
            "SAMPLE INPUT (file a.in):\n\n1 2\nINPUT DETAILS:\nTwo cows.\nOUTPUT FORMAT\nOne line.\nSAMPLE OUTPUT (file a.out):\n\n3\n",
        ),
        (
            "swea",
            "<div>시간 : 1개 테스트케이스를 합쳐서 C의 경우 1초</div><p>[입력]</p><p>두 수</p><p>[출력]</p><p>합</p><span>입력</span>\
            <table><tr><td>1 2<br></td><td>// 두 수<br></td></tr></table><a>input.txt</a><div>출력</div><table><tr><td>3</td></tr></table>",
        ),
        ("kattis", "CPU Time limit 1 second\nSample Input 1\tSample Output 1\n1 2\n\n3\n"),
        (
            "codeforces",
            "https://codeforces.com/problemset/problem/1/A\n## Input\nTwo numbers.\n```input1\n1 2\n\n```\n```output1\n3\n```",
        ),
        (
            "",
            "## 输入格式\n两个整数。\n## 输入输出样例 #1\n### 输入 #1\n```\n1 2\n```\n### 输出 #1\n```\n3\n```\n## 说明/提示",
        ),
        ("", "    Example\n    Input:\n        1 2\n    Output:\n        3\n"),
        ("", "Sample Input 1 | Sample Output 1\n---|---\n\n    1 2\n\n|\n\n    3\n\nFooter"),
        ("", "| Sample Input 1 | Sample Output 1 |\n|---|---|\n| 1 2 | 3 |\n"),
        (
            "",
            "INPUT: (file a.in)\nTwo numbers.\nSAMPLE INPUT:\n1 2\nOUTPUT: (file a.out)\nThe sum.\nSAMPLE OUTPUT:\n3",
        ),
    ] {
        assert_eq!(examples(&page(text)), ["1 2=>3"], "{text}");
        assert_eq!(setting(text, "site").trim_matches('"'), site, "{text}");
    }
}

#[test]
fn a_sample_that_the_page_cuts_short_is_left_out() {
    let page = page(
        "[입력]\n수\n[출력]\n합\n입력\n10\n1 2\n…\nsample_input.txt\n출력\n#1 3\n#2 5\nsample_output.txt",
    );
    assert!(page.examples.read.is_empty());
    assert!(page.notes_on_examples()[0].starts_with("left out example 1: the page shows only a part of it"));
}

#[test]
fn each_row_of_titles_starts_a_sample() {
    let table =
        |number, cells| format!("Sample Input {number} | Sample Output {number}\n---|---\n{cells}\n\n");
    assert_eq!(examples(&page(&(table(1, "1<br>2 | 3") + &table(2, "4 | 5")))), ["1;2=>3", "4=>5"]);
}

#[test]
fn inputs_may_all_come_before_their_outputs() {
    let page = page("```input1|2,3\n1\n```\n```input2\n2\n```\n```output1\n3\n```\n```output2\n4\n```");
    assert_eq!(examples(&page), ["1=>3", "2=>4"]);
}

#[test]
fn dots_in_a_grid_do_not_cut_a_sample_short() {
    let page = page("[입력]\n격자\n[출력]\n격자\n입력\n1\n...\n...\n.##\ninput.txt\n출력\n#1\n###\n");
    assert_eq!(examples(&page), ["1;...;...;.##=>#1;###"]);
    assert!(page.notes_on_examples().is_empty());
}

#[test]
fn markup_after_an_output_without_a_fence_is_no_part_of_it() {
    for after in ["</section>\n---", "<ul><li>$f(1)=3$</li></ul>"] {
        let text = format!("<section>\n### 入力例 1\n<div>1 2</div>\n### 出力例 1\n<div>3</div>\n{after}");
        assert_eq!(examples(&page(&text)), ["1 2=>3"], "{text}");
    }
}

#[test]
fn a_remark_may_start_with_a_copied_formula() {
    for remark in
        ["A \n0\n\u{200b}\t\n =A \n1\n\u{200b}\t\n =1 です。", "10 \n9\n  で割ります。", "N\n 個です。"]
    {
        let page = page(&format!("入力例 1\n1\n出力例 1\nCopy\n5\n6\n{remark}"));
        assert_eq!(examples(&page), ["1=>5;6"], "{remark}");
    }
}

#[test]
fn a_formula_that_looks_like_a_tag_does_not_make_a_copy_html() {
    assert_eq!(examples(&page("P \n1\n\n <P \n2\n入力例 1\n1 2\n出力例 1\n3")), ["1 2=>3"]);
}

#[test]
fn a_japanese_remark_gets_a_note_only_where_its_start_is_in_doubt() {
    for (story, after, is_in_doubt) in [
        ("N 個です。", "5\n6\n答えは 5 です。", false),
        ("N 個です。", "5\n6\nA \n1\n\u{200b}\t\n =1 です。", false),
        ("N 個です。", "5\n6\nが答えです。", true),
        ("N 個です。", "5\n2+3=5\nよって 5 です。", true),
        ("N 個です。", "5\nN\n 個です。", true),
        ("N 個です。", "1\nabc\n上の文字列です。", true),
        ("N 個です。", "Yes\nfigure1", true),
        ("N 個です。", "0.5\nA\nB\n\n = \n1\n2\n\n となります。", true),
        ("N 個です。", "\n何も出力しません。", true),
        ("N\n個です。", "5\n6\n個です。", true),
    ] {
        let page = page(&format!("問題文\n{story}\n入力例 1\n1\n出力例 1\nCopy\n{after}"));
        assert_eq!(!page.notes_on_examples().is_empty(), is_in_doubt, "{after}");
    }
}

#[test]
fn a_japanese_sentence_alone_is_an_empty_output() {
    assert_eq!(examples(&page("入力例 1\n1\n出力例 1\nCopy\n\n何も出力しません。")), ["1=>"]);
}

#[test]
fn an_empty_input_gets_a_note_only_beside_others() {
    let empty = "예제 입력 1\n\n예제 출력 1\n7\n";
    assert!(page(empty).notes_on_examples().is_empty());
    let notes = page(&format!("{empty}예제 입력 2\n1\n예제 출력 2\n8")).notes_on_examples();
    assert!(notes[0].starts_with("the input of one sample is empty"));
}

#[test]
fn a_page_with_decomposed_letters_reads_the_same() {
    let text = "시간 제한 2 초\n메모리 제한 128 MB\n예제 입력 1\n1\n예제 출력 1\n안녕";
    let decomposed = page(&String::from_iter(text.nfd()));
    assert_eq!(examples(&decomposed), ["1=>안녕"]);
    assert_eq!(decomposed.settings(), page(text).settings());
    assert_eq!(decomposed.limits.memory, Some(128 << 20));
}
