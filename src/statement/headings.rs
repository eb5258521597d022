//! The headings that sites use, in English, Korean, Japanese, Chinese and Russian.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::phrases::is_one_of;

/// What a section of a page is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Story,
    Input,
    Output,
    Constraints,
    /// Bounds that hold for only some of the tests.
    Subtasks,
    Interaction,
    /// The heading above the samples, with any table of them.
    Examples,
    SampleInput,
    SampleOutput,
    /// Notes, hints and explanations of the samples.
    Explanation,
    /// What the site puts under a statement, such as its source.
    Footer,
}

/// These head a format on one page and a sample on another.
const BARE_INPUT: &str = "input|입력|入力|输入|輸入|входные данные";
const BARE_OUTPUT: &str = "output|출력|出力|输出|輸出|выходные данные";

#[rustfmt::skip]
const TITLES: [(Role, &str); 13] = [
    (Role::Story, "problem statement|problem description|description|문제|문제 설명|문제 내용|問題文|题目描述|题目背景|问题描述"),
    (Role::Input, BARE_INPUT),
    (Role::Output, BARE_OUTPUT),
    (Role::Input, "input format|input specification|input description|the input|입력 형식|입력형식|입력 조건|입력 설명|\
        输入格式|输入描述"),
    (Role::Output, "output format|output specification|output description|the output|출력 형식|출력형식|출력 조건|출력 설명|\
        输出格式|输出描述"),
    (Role::Constraints, "constraints|constraint|limits|제한|제한사항|제한 사항|제한 조건|제한조건|제약사항|제약 사항|제약 조건|\
        제약조건|매개변수 설명|制約|数据范围|数据规模与约定"),
    (Role::Subtasks, "scoring|subtask|subtasks|partial score|test case properties|서브태스크|部分点|小課題|子任务"),
    (Role::Interaction, "interaction|interaction protocol|인터랙션|交互格式|交互方式|протокол взаимодействия"),
    (Role::Examples, "example|examples|sample|samples|sample tests|예제|예시|입출력 예|입출력 예제|입출력 예시|예제 입출력|입출력예|\
        输入输出样例|样例|示例|пример|примеры"),
    (Role::SampleInput, "sample input|example input|예제 입력|예제입력|입력 예시|입력예시|입력 예제|입력 예|入力例|\
        样例输入|输入样例|範例輸入"),
    (Role::SampleOutput, "sample output|example output|output for sample input|output for the sample input|예제 출력|예제출력|\
        출력 예시|출력예시|출력 예제|출력 예|出力例|样例输出|输出样例|範例輸出"),
    (Role::Explanation, "note|notes|hint|hints|explanation|sample explanation|input details|output details|힌트|노트|설명|\
        예제 설명|입출력 예 설명|说明/提示|说明|提示|样例解释|样例说明|解释|примечание"),
    (Role::Footer, "source|problem credits|출처|알고리즘 분류|시간 제한|메모리 제한|댓글|言語|ソースコード|来源"),
];

/// A browser copies the button beside a sample's label too.
const BUTTONS: [&str; 6] = ["Copy", "copy", "복사", "复制", "运行", "Скопировать"];

static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
    let mut roles = HashMap::new();
    for (role, titles) in TITLES {
        roles.extend(titles.split('|').map(|title| (title, role)));
    }
    roles
});

#[derive(Clone, Debug)]
pub struct Heading {
    pub role: Role,
    /// It says just "Input" or "Output", so its place on the page decides what it heads.
    pub is_bare: bool,
    /// The number of Markdown's `#` before it.
    pub level: usize,
    /// What stands in brackets after the title, as in `INPUT FORMAT (file a.in)`.
    pub remark: String,
    /// The rest of the line after a colon, as in `Input: n = 1`.
    pub inline: String,
}

impl Heading {
    pub fn new(role: Role, level: usize) -> Self {
        Self { role, is_bare: false, level, remark: String::new(), inline: String::new() }
    }

    pub fn read(line: &str) -> Option<Self> {
        let text = line.trim_start_matches(|it: char| it.is_whitespace() || "#*_>-[<【■●◆▶".contains(it));
        let end = text.find(|it: char| it.is_ascii_digit() || ":：(（#*_]>】\t".contains(it));
        let (title, rest) = text.split_at(end.unwrap_or(text.len()));
        if title.len() > 60 {
            return None;
        }
        let title = without_buttons(title).to_lowercase();
        let mut heading = Self::new(*ROLES.get(title.as_str())?, markdown_level(line));
        heading.is_bare = is_one_of(BARE_INPUT, &title) || is_one_of(BARE_OUTPUT, &title);
        // Programmers and Luogu label a sample `입력 #1`.
        if heading.is_bare && rest.starts_with('#') && rest[1..].starts_with(|it: char| it.is_ascii_digit()) {
            heading.role = if heading.role == Role::Input { Role::SampleInput } else { Role::SampleOutput };
            heading.is_bare = false;
        }
        let mut rest = without_marks(rest);
        // USACO has had `INPUT: (file a.in)` too.
        if rest.starts_with(": (file ") {
            rest = &rest[2..];
        }
        if let Some((remark, after)) =
            rest.strip_prefix(['(', '（']).and_then(|it| it.split_once([')', '）']))
        {
            heading.remark = remark.replace(['*', '`', '\\'], "");
            rest = without_marks(after);
        }
        match rest.strip_prefix([':', '：']) {
            Some(inline) => heading.inline = without_buttons(inline.trim_start_matches('*')).to_owned(),
            None if without_buttons(rest).is_empty() => {}
            None => return None,
        }
        Some(heading)
    }
}

fn without_marks(text: &str) -> &str {
    text.trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace() || "#*_]>】".contains(it))
}

fn without_buttons(text: &str) -> &str {
    let mut text = text.trim();
    while let Some(rest) = BUTTONS.iter().find_map(|button| text.strip_suffix(button)) {
        text = rest.trim_end();
    }
    text
}

pub fn is_button(line: &str) -> bool {
    !line.trim().is_empty() && without_buttons(line).is_empty()
}

/// Returns 0 if the line is no heading in Markdown.
pub fn markdown_level(line: &str) -> usize {
    let title = line.trim_start_matches('#');
    let is_title = title.starts_with(' ') && title.contains(char::is_alphabetic);
    if is_title { line.len() - title.len() } else { 0 }
}
