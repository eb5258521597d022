//! The examples of a function or a class.

use compare::AnyOrder;

use super::{examples, page};
use crate::statement::table;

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
