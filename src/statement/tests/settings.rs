//! The limits and the comparison that a page states.

use super::{page, setting};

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
