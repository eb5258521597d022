//! Pages as sites and browsers give them.

mod functions;
mod samples;
mod settings;

use proptest::{prelude::*, test_runner::RngSeed};

use super::{LARGEST_PAGE, Page, named_arguments, read, table};

fn page(text: &str) -> Page {
    read(text.as_bytes()).unwrap()
}

/// Each as `input=>expected`, with `;` for a line break.
fn examples(page: &Page) -> Vec<String> {
    let shown = |text: &str| text.trim_end_matches('\n').replace('\n', ";");
    page.examples.read.iter().map(|it| format!("{}=>{}", shown(&it.input), shown(&it.expected))).collect()
}

fn setting(text: &str, key: &str) -> String {
    page(text).settings().get(key).map(ToString::to_string).unwrap_or_default()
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
