//! Statements in several styles give the spec that a person would write, and any spec accepts its cases.

use proptest::prelude::*;
use spec::{InputLayout, InputRequest, Random, Size, Spec};

use super::infer;
use crate::statement::Document;

#[path = "../spec/samples.rs"]
#[allow(clippy::duplicate_mod, reason = "the shrinker's tests use the same random specs")]
mod samples;

fn inferred(cases: &[&str], statement: &str, layout: InputLayout) -> String {
    let text = infer(cases, &Document::read(statement), layout, &["nums".into(), "k".into()]).ok().unwrap()
        [0]
    .text();
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn statements_give_names_bounds_and_structures() {
    let table: [(&[&str], &str, &str); 7] = [
        (
            &["2\n3\n1 2 3\n1\n7\n"],
            "## Input\nThe first line contains $t$ ($1 \\le t \\le 10^4$) — the number of test cases.\n\
             Each starts with an integer $n$ ($1 \\le n \\le 2 \\cdot 10^5$).\n\
             The next line contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($|a_i| \\le 10^{9}$).\n\
             The sum of $n$ over all test cases does not exceed $2 \\cdot 10^5$.\n## Output\nPrint 0 ≤ n ≤ 5.",
            "t: int(1, 10_000); repeat t {; n: int(1, 2e5, total=2e5); ints(n, -1e9, 1e9); }",
        ),
        (
            &["3 2\n1 2\n1 3\n"],
            "A tree.\n### Constraints\n- 1 ≦ K < N ≦ 1,000\n- 1 ≤ u_i, v_i ≤ N\n### Input\n```\nN K\nu_1 v_1\n:\nu_{N-1} v_{N-1}\n```",
            "N: int(2, 1000) K: int(1, N - 1); tree(N)",
        ),
        (
            &["3\n2 3 1\n"],
            "## 입력\n첫째 줄에 N(1 ≤ N ≤ 10⁵)이 주어진다. 둘째 줄에 N개의 수로 이루어진 순열이 주어진다.",
            "N: int(1, 1e5); permutation(N)",
        ),
        (
            &["abc\n"],
            "Input\nA word of lowercase Latin letters. Its length is from 1 to 100 characters.",
            "let s_length = int(1, 100); string(s_length, \"a-z\")",
        ),
        (
            &["1 2\n"],
            "Input\nTwo integers a and b (1 <= a, b <= 109, a != b, a + b <= 109).",
            "a: int(1, 1e9) b: int(1, 1e9); require a + b <= 1e9; require a != b",
        ),
        (
            &["2\n5 9\n", "4\n7 -1 8 7\n"],
            "",
            "n: int(1, 6) # guess: bounds of n; ints(n, -1, 9) # guess: bounds of a",
        ),
        (
            &["7\n"],
            "Input\nAn integer n (1 ≤ n ≤ 5).",
            "n: int(1, 7) # guess: upper bound of n; # not understood: An integer n (1 ≤ n ≤ 5).",
        ),
    ];
    for (cases, statement, spec) in table {
        assert_eq!(inferred(cases, statement, InputLayout::Lines), spec);
    }
}

#[test]
fn the_numbers_of_the_first_and_the_last_line_tell_a_sum_from_a_product() {
    for (written, count) in [("M+K", "M + K"), ("M*K", "M * K")] {
        let korean = format!(
            "## 입력\n첫째 줄에 N, M, K(1 ≤ N, M, K ≤ 100)가 주어진다. 둘째 줄부터 N+1번째 줄까지 N개의 수가 주어진다. \
             N+2번째 줄부터 N+{written}+1번째 줄까지 두 정수 a, b가 주어진다."
        );
        let english = format!(
            "## Input\nLine 1: N, M and K (1 ≤ N, M, K ≤ 100)\nLines 2..N+1: An integer\n\
             Lines N+2..N+{written}+1: Two integers a and b"
        );
        for statement in [korean, english] {
            let spec = inferred(&["3 2 2\n5\n7\n6\n1 9\n8 4\n3 3\n9 2\n"], &statement, InputLayout::Lines);
            assert!(spec.contains(&format!("repeat {count} {{")), "{statement}\n{spec}");
        }
    }
}

#[test]
fn a_rule_on_the_values_that_a_spec_lacks_is_marked() {
    for rule in ["The integers are non-zero.", "At least one of them is positive."] {
        let statement = format!(
            "## Input\nThe first line has n (1 ≤ n ≤ 9). The next line has n integers a_i (-9 ≤ a_i ≤ 9). {rule}"
        );
        let spec = inferred(&["3\n-1 2 -3\n"], &statement, InputLayout::Lines);
        assert!(spec.ends_with(&format!("# not understood: {rule}")), "{spec}");
    }
}

#[test]
fn a_korean_clause_bounds_only_its_own_subject() {
    for verb in ["다르며", "다르고,"] {
        let statement = format!(
            "## 입력\n첫째 줄에 세 정수 u, v, w가 주어진다. u와 v는 서로 {verb} w는 10 이하의 자연수이다."
        );
        let spec = inferred(&["1 2 3\n"], &statement, InputLayout::Lines);
        assert!(spec.contains("w: int(1, 10)"), "{spec}");
        assert!(spec.contains("bounds of u, bounds of v"), "{spec}");
    }
}

#[test]
fn tests_of_one_line_are_a_repeat() {
    let table = [
        ("3\n2 3\n1 1\n3 6\n", "has x and y (1 ≤ x, y ≤ 1.5·10^5).", "x: int(1, 150_000) y: int(1, 150_000)"),
        (
            "3\n01\n1111\n0?11\n",
            "has a string s (1 ≤ |s| ≤ 50) of the characters 0, 1, and ?. Also, ∑_{i=1}^{t} |s_i| ≤ 90.",
            "let s_length = int(1, 50, total=90); string(s_length, \"01?\")",
        ),
        (
            "1\n2 3\n",
            "has n and k (1 ≤ n, k ≤ 99). The sum of n does not exceed 200, and the sum of k does not exceed 300.",
            "n: int(1, 99, total=200) k: int(1, 99, total=300)",
        ),
    ];
    for (case, test, spec) in table {
        let statement = format!("Input\nFirst comes t (1 ≤ t ≤ 100). The only line of each test case {test}");
        assert_eq!(
            inferred(&[case], &statement, InputLayout::Lines),
            format!("t: int(1, 100); repeat t {{; {spec}; }}")
        );
    }
}

#[test]
fn the_statement_settles_what_one_small_case_leaves_open() {
    let table = [
        ("1\n5\n", "Then n integers, whose absolute values do not exceed 70.", "ints(n, -70, 70)"),
        ("2\n5 6\n", "Then n integers bj (1 ≤ bj ≤ 70), not necessarily distinct.", "ints(n, 1, 70)"),
        ("3\n7\n", "Then an integer I (1 ≤ I ≤ 2n - 1).", "I: int(1, 2 ^ n - 1)"),
        ("3\n1 2 3 4 5 6 7 1\n", "Then 2^n integers a_i (1 ≤ a_i ≤ 7).", "ints(2 ^ n, 1, 7)"),
        ("3\n2\n", "Then k (0 ≤ k ≤ n – 1).", "k: int(0, n - 1)"),
        ("2\nce\n", "Then n letters from a to h.", "string(n, \"a-h\")"),
        (
            "1\nbob 4\n",
            "Then n lines, with a name of exactly 3 lowercase letters and a_i (0 ≤ a_i ≤ 9). A name consists of 3 letters.",
            "repeat n {; let s_length = int(3, 3); string(s_length, \"a-z\") a: int(0, 9); }",
        ),
        (
            "2\n3\n",
            "Then p (2 ≤ p ≤ 50). It is guaranteed that p is prime.",
            "p: int(2, 50); # not understood: It is guaranteed that p is prime.",
        ),
    ];
    for (case, rest, spec) in table {
        let statement = format!("Input\nAn integer n (1 ≤ n ≤ 9). {rest}");
        assert_eq!(inferred(&[case], &statement, InputLayout::Lines), format!("n: int(1, 9); {spec}"));
    }
    let negative =
        inferred(&["2\n1 2\n"], "Input\nn and n integers a_i (-10^9 ≤ n, a_i ≤ 10^9).", InputLayout::Lines);
    assert_eq!(negative, "n: int(0, 1e9); ints(n, -1e9, 1e9)");
    let digits = inferred(
        &["5\n1222\n2221\n2221\n", "1\n9875\n8643\n531.\n"],
        "Input\nAn integer k (1 ≤ k ≤ 5). Next 3 lines contain 4 characters each.",
        InputLayout::Lines,
    );
    assert!(digits.starts_with("k: int(1, 5); repeat 3 {"), "{digits}");
    let square = inferred(&["3 3\n0 1 0\n1 1 0\n1 0 0\n"], "", InputLayout::Lines);
    assert!(square.contains("repeat n {; ints(m, 0, 1)"), "{square}");
}

#[test]
fn each_passage_of_the_prose_is_about_its_own_lines() {
    let table = [
        (
            "3\n6 8 9\n2\n2 5\n",
            "첫째 줄에 N이 주어진다. N은 50 이하의 자연수이다. 둘째 줄에는 각 무게가 주어진다. 이 값은 1 이상 900 이하이다. \
             셋째 줄에는 상자의 수 M이 주어진다. M은 70 이하의 자연수이다. 넷째 줄에는 각 높이가 주어진다. 이 값은 2 이상 30 이하이다.",
            "N: int(1, 50); ints(N, 1, 900); M: int(1, 70); ints(M, 2, 30)",
        ),
        (
            "2 1\n4 5\n1 2\n3 4\n",
            "* Line 1: Two integers N and K (1 <= N, K <= 80).\n\n* Lines 2..1+N: Two integers, each in the range 1..500.\n\n\
             * Lines 2+N..1+N+K: Two integers A B (1 <= A <= B <= 60).",
            "N: int(1, 80) K: int(1, 80); repeat N {; a: int(1, 500) b: int(1, 500); }; repeat K {; A: int(1, 60) B: int(A, 60); }",
        ),
        (
            "1 1\n4\n7\n",
            "The first line has integers n and q (1 ≤ n, q ≤ 9). The next n lines have an integer y (1 ≤ y ≤ 50), all distinct. \
             The next q lines have an integer y (0 ≤ y ≤ 700).",
            "n: int(1, 9) q: int(1, 9); distinct repeat n {; y: int(1, 50); }; repeat q {; y2: int(0, 700); }",
        ),
        (
            "2\n5 1\n1\n4\n0\n",
            "There are several test cases. The first line of each has an integer n (1 ≤ n ≤ 9). \
             The next line has n integers a_i (1 ≤ a_i ≤ 70). The input ends with a 0.",
            "let input_length = int(1, 6) # guess: bounds of input_length; repeat input_length {; n: int(1, 9); ints(n, 1, 70); }; choice(\"0\")",
        ),
        (
            "3 2\n1 2\n2 3\n",
            "The first line has integers n and m ($2 \\le n \\le 9$, $1 \\le m \\le \\frac{n(n-1)}{2}$). \
             The next m lines have an edge u, v (1 ≤ u, v ≤ n). There may be multiple edges between two vertices.",
            "n: int(2, 9) m: int(1, (n * (n - 1)) / (2)); graph(n, m, multi)",
        ),
        (
            "3\nLR\n",
            "The first line has n (2 ≤ n ≤ 9). The next line has a string of length n - 1 of the letters L, R and/or U.",
            "n: int(2, 9); string(n - 1, \"LRU\")",
        ),
    ];
    for (case, input, spec) in table {
        assert_eq!(inferred(&[case], &format!("## Input\n{input}"), InputLayout::Lines), spec);
    }
}

#[test]
fn a_large_number_does_not_count_lines_that_may_be_empty() {
    let statement = "Input\nAn integer n (0 ≤ n ≤ 9000), then an integer m (0 ≤ m ≤ 9000).";
    let spec = inferred(&["40\n04\n", "9000\n111\n", "171\n\n01179\n"], statement, InputLayout::Lines);
    assert!(spec.contains("repeat input_length"), "{spec}");
}

#[test]
fn a_function_gets_its_shape_from_the_examples() {
    let statement =
        "Constraints:\n- `1 <= nums.length <= 10^4`\n- `-100 <= nums[i] <= 100`\n- `1 <= k <= nums.length`";
    assert_eq!(
        inferred(&["[3,3]\n1\n", "[2,7,11]\n2\n"], statement, InputLayout::Json),
        "let nums_length = int(1, 10_000); ints(nums_length, -100, 100); k: int(1, nums_length)"
    );
    let statement = "Constraints:\n- nums[i] = [l_i, r_i]\n- 1 <= n == nums.length <= 50\n- 0 <= l_i < r_i <= 9\n- 1 <= k <= n";
    assert_eq!(
        inferred(&["[[1,3],[2,4]]\n1\n"], statement, InputLayout::Json),
        "let nums_length = int(1, 50); repeat nums_length {; l: int(0, 8) r: int(l + 1, 9); }; k: int(1, nums_length)"
    );
    let statement = "Constraints:\n- The number of nodes is in the range [0, 100].\n- -9 <= Node.val <= 9\n- 1 <= k <= 50";
    assert_eq!(
        inferred(&["[1,null,2]\n1\n"], statement, InputLayout::Json),
        "let nums_length = int(0, 100); binary_tree(nums_length, -9, 9); k: int(1, 50)"
    );
}

#[test]
fn a_korean_bound_goes_to_a_lists_length_an_items_length_or_an_items_value() {
    let strings = "[\"ab\",\"c\"]\n1\n";
    let of_strings = "let nums_length = int(1, 1e5); repeat nums_length {; let nums_length2 = int(1, 10); string(nums_length2, \"a-z\"); }";
    let of_numbers = "let nums_length = int(3, 50); ints(nums_length, 1, 1000)";
    for (case, bounds, spec) in [
        (
            strings,
            "nums 배열의 각 원소는 길이가 1 이상 10 이하인 알파벳 소문자입니다.\nnums 배열의 크기는 1 이상 10만 이하입니다.",
            of_strings,
        ),
        (
            strings,
            "1 ≤ nums의 길이 (= n) ≤ 100,000\n1 ≤ nums[i]의 길이 ≤ 10\n알파벳 소문자입니다.",
            of_strings,
        ),
        (
            "[3,1,2,2]\n1\n",
            "nums의 각 원소는 1 이상 1,000 이하입니다.\nnums에 들어있는 숫자의 개수는 3개 이상 50개 이하입니다.",
            of_numbers,
        ),
        ("[3,1,2,2]\n1\n", "3 ≤ nums의 길이 ≤ 50\n1 ≤ nums의 모든 원소 ≤ 1,000", of_numbers),
    ] {
        let statement = format!("제한사항\n{bounds}\nk는 1억 이하의 자연수입니다.");
        assert_eq!(inferred(&[case], &statement, InputLayout::Json), format!("{spec}; k: int(1, 1e8)"));
    }
}

#[test]
fn a_sentence_can_tie_two_lengths_and_a_remark_does_not_break_an_inequality() {
    let statement = "제한사항\nnums와 k의 길이는 같습니다.\n2 ≤ nums의 길이(칸 수) ≤ 50\nnums와 k의 각 원소는 1 이상 9 이하입니다.";
    assert_eq!(
        inferred(&["[3,1]\n[2,1]\n"], statement, InputLayout::Json),
        "let nums_length = int(2, 50); ints(nums_length, 1, 9); ints(nums_length, 1, 9)"
    );
}

#[test]
fn a_story_gives_bounds_but_no_rules_and_a_subtask_gives_neither() {
    let statement = "There are N cows (2≤N≤200\\,000) of three distinct breeds.\nINPUT FORMAT:\nThe first line has N.\n\
        The second line has N integers a_i (1≤a_i≤100).\nOUTPUT FORMAT:\nThe sum.\nSCORING:\nTests 2-4 satisfy N≤8.";
    assert_eq!(inferred(&["3\n5 1 4\n"], statement, InputLayout::Lines), "N: int(2, 2e5); ints(N, 1, 100)");
}

#[test]
fn a_copy_of_katex_gets_its_indices_and_exponents_back() {
    let statement = "制約\n1≤N≤2×10 \n5\n \n1≤A \ni\n\u{200b}\n ≤2 \n20\n \n入力\nN\nA \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \n出力";
    assert_eq!(
        inferred(&["2\n5 1\n"], statement, InputLayout::Lines),
        "N: int(1, 2e5); ints(N, 1, 1_048_576)"
    );
}

#[test]
fn a_bound_that_went_nowhere_is_named() {
    let spec = inferred(
        &["3\n"],
        "Input\nAn integer n (1 ≤ n ≤ 9).\nConstraints\n- n * weight ≤ 5000",
        InputLayout::Lines,
    );
    assert_eq!(spec, "n: int(1, 9); # not understood: n * weight ≤ 5000");
}

#[test]
fn an_order_and_a_huge_number_are_kept() {
    let table = [
        (
            "3\n1 2\n1 3\n",
            "The first line has n (2 ≤ n ≤ 9). Each of the next n-1 lines has a and b (1 ≤ a < b ≤ n), an edge of a tree.",
            "n: int(2, 9); tree(n, ordered)",
        ),
        (
            "3\n2\n5\n9\n",
            "The first line has n (1 ≤ n ≤ 9). Each of the next n lines has h (1 ≤ h ≤ 99), in strictly increasing order.",
            "n: int(1, 9); increasing repeat n {; h: int(1, 99); }",
        ),
        (
            "20\n",
            "The only line contains an integer x (0 ≤ x ≤ 10^{{10}^6}).",
            "let x_length = int(1, 1e6); string(x_length, \"0-9\") # guess: letters of x",
        ),
    ];
    for (case, statement, spec) in table {
        assert_eq!(inferred(&[case], &format!("## Input\n{statement}"), InputLayout::Lines), spec);
    }
}

#[test]
fn a_lone_number_that_is_read_as_a_power_is_a_guess() {
    for (bounds, spec) in [
        ("1 ≤ n ≤ 231, 1 ≤ m ≤ 9", "n: int(1, 2_147_483_648) m: int(1, 9) # guess: upper bound of n"),
        ("1 ≤ n ≤ 105, 1 ≤ m ≤ 109", "n: int(1, 1e5) m: int(1, 1e9)"),
    ] {
        let statement = format!("## Input\nThe only line has two integers n and m ({bounds}).");
        assert_eq!(inferred(&["2 3\n"], &statement, InputLayout::Lines), spec);
    }
}

#[test]
fn a_stated_length_comes_before_a_square_by_chance() {
    let statement = "## Input\nThe first line has m (1 ≤ m ≤ 99). Each of the next m lines has a string of three uppercase letters.";
    let spec = inferred(&["3\nABC\nDEF\nXYZ\n"], statement, InputLayout::Lines);
    assert_eq!(spec, "m: int(1, 99); grid(m, 3, \"A-Z\")");
}

#[test]
fn a_late_test_decides_the_shape_of_many() {
    let case = format!("1100\n{}3\n6 5 4\n", "2\n7 7\n".repeat(1099));
    let spec = inferred(&[&case], "", InputLayout::Lines);
    assert!(spec.contains("repeat t {; n: int(1, 6)") && spec.contains("ints(n, 1, 7)"), "{spec}");
}

proptest! {
    #![proptest_config(samples::config(60))]

    #[test]
    fn an_inferred_spec_accepts_the_cases_it_came_from(spec in samples::any_spec(), seed: u64) {
        let case = |seed| spec.generate_text(InputRequest { seed, size: Size::Scale(3), pins: &[] }).ok();
        let cases: Vec<_> = (0..3).filter_map(|index| case(Random::stream(seed, index).bits())).collect();
        // Only `text` allows doubled spaces, and no spec is inferred for them.
        let tidy = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        let cases: Vec<String> = cases.iter().map(|case| case.lines().map(tidy).collect()).collect();
        let cases: Vec<_> = cases.iter().map(String::as_str).filter(|case| !case.trim().is_empty()).collect();
        prop_assume!(!cases.is_empty());
        let text = infer(&cases, &Document::read("Input\nA tree of n (1 ≤ n ≤ 4) distinct integers a_i (0 ≤ a_i < n)."), InputLayout::Lines, &[]).ok();
        prop_assert!(text.is_some(), "{:?}", cases);
        let inferred = Spec::parse("", &text.unwrap()[0].text(), InputLayout::Lines).unwrap();
        prop_assert!(cases.iter().all(|case| inferred.read(case).is_ok()));
    }

    #[test]
    fn any_statement_is_survived(statement in "(Input\n)?([a-c1-3 _^{}()|≤<,.…$`'\"\\[\\]é가\n-]|min|10){0,60}") {
        prop_assert!(infer(&["2\n1 2\nab\n"], &Document::read(&statement), InputLayout::Lines, &[]).is_ok());
    }
}
