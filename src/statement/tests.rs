//! Pages as sites and browsers give them.

use std::time::Duration;

use compare::AnyOrder;
use proptest::{prelude::*, test_runner::RngSeed};
use unicode_normalization::UnicodeNormalization;

use super::{LARGEST_PAGE, Page, named_arguments, read, table};

fn page(text: &str) -> Page {
    read(text.as_bytes()).unwrap()
}

/// Each as `input=>expected`, with `;` for a line break.
fn examples(page: &Page) -> Vec<String> {
    let shown = |text: &str| text.trim_end_matches('\n').replace('\n', ";");
    page.examples.read.iter().map(|it| format!("{}=>{}", shown(&it.input), shown(&it.expected))).collect()
}

#[test]
fn a_function_reads_the_same_as_text_markdown_and_html() {
    for text in [
        "Return them in any order.\nExample 1:\n\nInput: a = [2, 7],\n s = \"x<y,  z\"\nOutput: [0,1]\nBecause.",
        "Return them in any order.\rExample 1:\rInput: a = [2,7], s = \"x<y,  z\"\rOutput: [0,1]\r",
        "Return them in **any order**.\n\n**Example 1:**\n\n> **Input:** a = \\[2,7\\], s = 'x<y,  z'\n> **Output:** `[0,1]`",
        "<p>Return them in <b>any\norder</b>.</p><script>Input: a = 1</script><p><b>Example&nbsp;1:</b></p>\
         <pre><b>Input:</b> a = [2,7]\u{200b}, s = &quot;x&lt;y,  z&quot;\r\n<b>Output:</b> [0,1]</pre>",
    ] {
        let page = page(text);
        assert_eq!(examples(&page), ["[2,7];\"x<y,  z\"=>[0,1]"], "{text}");
        assert_eq!(page.examples.function.unwrap().arguments, ["a", "s"]);
        assert_eq!(page.any_order, AnyOrder::Outer);
    }
}

#[test]
fn a_class_is_known_by_its_calls_and_keeps_their_order() {
    let page = page(
        "Return keys in any order.\nExample:\nInput\n[\"Bag\", \"get\"]\n[[2], []]\nOutput\n[null, 1]\n",
    );
    assert_eq!(examples(&page), ["[\"Bag\",\"get\"];[[2],[]]=>[null,1]"]);
    assert_eq!(
        (page.examples.function.unwrap().name.unwrap().as_str(), page.any_order),
        ("Bag", AnyOrder::No)
    );
}

#[test]
fn an_example_that_cannot_be_read_is_named() {
    let page = page(
        "Example 1:\nInput: a = [1]\nOutput: 1\nExample 2:\nInput: a = [1 2]\nOutput: 2\n\
         Example 3:\nInput: a = [1]\nOutput: 2, a = [1,_]\nExample 4:\nInput: a = [3]\nExample 5:\nOutput: 1",
    );
    assert_eq!(examples(&page), ["[1]=>1"]);
    assert_eq!(
        Vec::from_iter(page.examples.unread.iter().map(ToString::to_string)),
        [
            "example 2: `[1 2]` is not a value",
            "example 3: `2, a = [1,_]` is not one value",
            "example 4: it has no output",
            "example 5: it has no input"
        ]
    );
}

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
fn programmers_tables_with_their_odd_columns() {
    let html = "<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table><h5>[입출력 예]</h5>\n\
        <table>\n<tr>\n<th>예제</th>\n<th>낱말(word)</th><th>answer</th><th>설명</th></tr>\n\
        <tr><td>1</td><td>1A*</td><td>[<q>x</q>]</td><td>말</td></tr><tr><td>2</td><td>12</td><td>[]</td><td></td></table>";
    assert_eq!(examples(&page(html)), ["\"1A*\"=>[\"x\"]", "\"12\"=>[]"]);
    assert_eq!(page(html).examples.function.unwrap().arguments, ["word"]);
    assert_eq!(
        examples(&page("입출력 예제\n매개변수\t값\nn\t5\n출력\t[1]\n\n매개변수\t값\nn\t6\n출력\t[2]\n")),
        ["5=>[1]", "6=>[2]"]
    );
    for quoted in [
        "a\tb\tresult\n\"[\"\"x\"\",1]\"\t\"\"\"y\"\"\"\tTRUE",
        "a,b,result\n\"[\"\"x\"\",1]\",\"\"\"y\"\"\",TRUE",
    ] {
        let example = &table::read(quoted).unwrap().read[0];
        assert_eq!((&*example.input, &*example.expected), ("[\"x\",1]\n\"y\"\n", "true\n"));
    }
}

#[test]
fn other_tables_do_not_make_a_problem_function_style() {
    for text in ["## Examples\n| n | seconds |\n|--|--|\n| 1 | 2 |", "입출력 예\n입력\t출력\n1\t2"] {
        assert!(page(text).examples.function.is_none(), "{text}");
    }
}

#[test]
fn order_is_free_only_where_the_result_is_spoken_of() {
    for (sentence, order) in [
        ("Swap them in any order. Return the array.", AnyOrder::No),
        ("Return the smallest array after rearranging it in any order.", AnyOrder::No),
        ("Return all the permutations in any order.", AnyOrder::Outer),
        (
            "Given an array of words, group the anagrams together. You can return the answer in\n**any order**.",
            AnyOrder::Nested,
        ),
        ("Return all subsets. You may return the answer in any order.", AnyOrder::Nested),
    ] {
        assert_eq!(page(&format!("{sentence}\nInput: n = 1\nOutput: [[1]]")).any_order, order, "{sentence}");
    }
    let order =
        |rest: &str| page(&format!("Return them in any order.\nExample 1:\nInput: n = 1\n{rest}")).any_order;
    assert_eq!(order("Output: [[1,2]]\nWe group the two, and return the triplets."), AnyOrder::Outer);
    assert_eq!(order("Output: [[1],[2]]\nInput: n = 2\nOutput: [[],[3]]"), AnyOrder::Inner);
    assert_eq!(order("Output: [[1],[2]]\nInput: n = 2\nOutput: [[]]"), AnyOrder::Outer);
}

#[test]
fn a_tolerance_is_read_in_each_notation() {
    for text in [
        "<p>Answers within 10<sup>-6</sup> of the actual answer are accepted.</p>",
        "The absolute or relative error is at most $10^{-6}$.",
        "절대/상대 오차는 10-6까지 허용한다.",
        "An error of 0.000001 is allowed.",
    ] {
        assert_eq!(page(text).tolerance, Some(1e-6), "{text}");
    }
    assert_eq!(page("Input: n = 1\nOutput: 0.33333").tolerance, Some(1e-5));
    assert_eq!(page("Input: n = 1\nOutput: \"0.33333\"").tolerance, None);
}

#[test]
fn a_page_past_the_limit_is_refused() {
    let error = read(&vec![b' '; LARGEST_PAGE as usize + 1]).err().unwrap();
    assert!(error.to_string().contains("the limit for a page"));
}

const PIECES: &str = "(Input:|Output:|Example 1:|Sample Input|\tSample Output|입출력 예|매개변수\t값|result|예제|설명|a = |```|\
    Time limit |error 10\\^-|</?(p|pre|table|tr|td|q|script)>|&#?|\n|\n|[\\[\\]\"'“|\t,1.* \\\\é가]){0,40}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..Default::default() })]
    #[test]
    fn no_page_panics_and_what_is_read_is_json(text in PIECES) {
        let _ = (named_arguments(&text), table::read(&text));
        let examples = page(&text).examples;
        for example in examples.function.iter().flat_map(|_| &examples.read) {
            for line in example.input.lines().chain(example.expected.lines()) {
                prop_assert!(serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok(), "{line}");
            }
        }
    }

    #[test]
    fn any_strings_come_back_from_both_kinds_of_table(
        strings in prop::collection::vec("[a|\"\\\\\t`가 \\[\u{a0}]{0,6}", 2..5),
    ) {
        let row: Vec<_> = strings.iter().map(|text| serde_json::json!([text]).to_string()).collect();
        let header = vec!["name"; row.len()];
        for separator in ["\t", " | "] {
            let examples = table::read(&format!("{}\n{}\n", header.join(separator), row.join(separator))).unwrap();
            prop_assert_eq!([&*examples.read[0].input, &examples.read[0].expected].concat(), row.join("\n") + "\n");
        }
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

fn setting(text: &str, key: &str) -> String {
    page(text).settings().get(key).map(ToString::to_string).unwrap_or_default()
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
fn limits_go_by_language_where_the_page_says_so() {
    for (text, limit) in [
        (
            "시간 : 10개 테스트케이스를 합쳐서 C/C++의 경우 1초 / Python의 경우 6초",
            r#"{ default = "1s", pypy = "6s", python = "6s" }"#,
        ),
        ("시간 : 10개 테스트케이스를 합쳐서 C++의 경우 3초 / Java의 경우 3초", r#""3s""#),
        ("시간 제한\t맞힌 사람\n0.5 초 (추가 시간 없음)\t3", r#"{ default = "0.5s" }"#),
        (
            "시간 제한\t맞힌 사람\n1 초 (추가 시간 없음)\t3\n시간 제한\nJava 11: 2 초",
            r#"{ default = "1s", java = "2s" }"#,
        ),
    ] {
        assert_eq!(setting(text, "time_limit"), limit, "{text}");
    }
}

#[test]
fn only_a_sentence_on_the_answer_frees_it() {
    for (output, key) in [
        ("If there are multiple answers, you may print any.", "many_answers"),
        ("Note that you don't have to minimize the number of moves.", "many_answers"),
        ("Print the count, and then the edges in any order.", "many_answers"),
        ("답이 여러 가지면 아무거나 출력한다.", "many_answers"),
        ("Print the names, one per line, in any order.", "compare"),
        ("You can print each letter in any case. So \"yEs\" will also be accepted.", "ignore_case"),
        ("This is an interactive problem. Print any query.", "interactive"),
        ("Do not print anything else, and do not print any spaces.", ""),
        ("Print -1 if there is no way to reach any of them.", ""),
        ("In any case, print one line.", ""),
    ] {
        let settings = page(&format!("Names are case-insensitive.\nOutput\n{output}")).settings();
        assert_eq!(settings.keys().cloned().collect::<String>(), key, "{output}");
    }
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
fn baekjoons_label_for_a_checker_counts_only_beside_the_title() {
    let text = "<ul><li>출처</li></ul><p>1000번 LABEL</p><h2>문제</h2><p>카드를 아무거나 하나 고른다.</p><h2>입력</h2><p>두 수</p>\
        <h2>예제 입력 1</h2><pre>1 2</pre><h2>예제 출력 1</h2><pre>3</pre><ul><li>스페셜 저지 제작</li></ul>";
    assert_eq!(setting(text, "many_answers"), "");
    assert_eq!(setting(&text.replace("LABEL", "스페셜 저지"), "many_answers"), "true");
}

#[test]
fn sw_expert_academys_limits_need_no_label() {
    let text = "한도 : 3개 테스트케이스를 합쳐서 C++의 경우 1초 / Java 의 경우 2초 / 힙, 정적 메모리 합쳐서 262144 kbytes 이내";
    assert_eq!(setting(text, "time_limit"), r#"{ default = "1s", java = "2s" }"#);
    assert_eq!(setting(text, "memory_limit"), r#""256MiB""#);
}

#[test]
fn a_time_limit_that_was_not_found_gets_a_note() {
    let sample = "예제 입력 1\n1\n예제 출력 1\n2\n";
    assert!(page(&format!("⏱ 2.000s\n{sample}")).notes()[0].starts_with("found no time limit"));
    assert!(page(&format!("시간 제한 2초\n{sample}")).notes().is_empty());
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
