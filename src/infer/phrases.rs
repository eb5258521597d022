//! The phrases that statements use, in English or Korean.

pub const TREE: &[&str] = &["tree", "트리"];
pub const GRAPH: &[&str] = &["graph", "edge", "road", "그래프", "간선", "도로"];
pub const CONNECTED: &[&str] =
    &["is connected", "connected graph", "connected undirected", "from any", "연결 그래프"];
pub const DIRECTED: &[&str] = &[" directed", "one-way", "방향 그래프", "단방향"];
pub const ACYCLIC: &[&str] = &["acyclic", "directed cycle", "사이클이 없"];
pub const PERMUTATION: &[&str] = &["permutation", "순열"];
pub const DISTINCT: &[&str] = &[
    "distinct",
    "different",
    "unique",
    "no two",
    "strict",
    "서로 다",
    "모두 다",
    "중복되지",
    "중복되는",
    "중복은 없",
    "중복 없",
    "중복된 수는 없",
    "같아서는 안",
    "같은 수가 없",
    "한 번씩",
    "at most once",
    "중복된 숫자가 들어있지",
    "중복된 원소는 없",
];
pub const SORTED: &[&str] =
    &["sorted", "increasing", "ascending", "non-decreasing", "오름차순", "비내림차순"];
pub const STRING: &[&str] = &["string", "character", "length", "문자열"];
pub const TESTS: &[&str] = &[
    "test case",
    "testcase",
    "number of tests",
    "line of each",
    "each test",
    "테스트 케이스",
    "테스트케이스",
    "테스트 데이터",
];
pub const SEVERAL_TESTS: &[&str] = &["test cases", "testcases", "테스트"];
pub const TEST_COUNT: &[&str] = &[
    "number of test",
    "number of case",
    "number of set",
    "number of data",
    "t test",
    "케이스의 개수",
    "케이스의 수",
    "케이스 개수",
    "케이스 수",
    "t개",
];
/// The input ends in a line that only says so, such as `0 0`.
pub const LAST_LINE: &[&str] = &[
    "terminated",
    "terminates",
    "end of input",
    "end of the input",
    "ends with",
    "last test",
    "마지막",
    "입력의 끝",
    "종료",
];
/// Values that these describe are the numbers of things that were counted before.
pub const POSITIONS: &[&str] = &[
    " 번호",
    " 정점",
    " 노드",
    " 간선",
    " 도로",
    " id ",
    " index",
    " indices",
    " vertex",
    " vertices",
    " node",
    " edge",
    " road",
    " label",
];
pub const ANSWER: &[&str] = &["answer", "output", "정답", " 답", "방법의 수", "경우의 수", "출력"];
pub const ALL: &[&str] = &[" all ", "every", "모든", "모두"];
pub const MAY: &[&str] = &[" may ", " can ", " might ", " possibl", " allowed", "수 있", "수도 있"];
pub const NOT: &[&str] = &[" no ", " not ", "n ' t", "없", "않"];
pub const DOUBLE_EDGES: &[&str] = &[
    "multiple",
    "multi-",
    "more than one",
    "more than once",
    "several",
    "parallel",
    "여러",
    "두 개 이상",
    "중복",
];
pub const LOOPS: &[&str] = &["loop", "itself", "자기 자신", "루프"];
pub const SUM: &[&str] = &["sum of", "the sum x", "total", "의 합", "총합"];
pub const POSITIVE: &[&str] = &["positive", "natural", "자연수", "양의 정수"];
pub const NOT_NEGATIVE: &[&str] = &["non-negative", "nonnegative", "음이 아닌", "자연수 또는 0"];
pub const NOT_EMPTY: &[&str] = &["non-empty", "nonempty", "not empty"];
pub const ABSOLUTE: &[&str] = &["absolute value", "절댓값", "절대값"];
pub const PROMISE: &[&str] = &[
    "guarantee",
    "may assume",
    "can assume",
    "additional constraint",
    "there is at least one",
    "at least one of",
    "non-zero",
    "nonzero",
    "0이 아닌",
    "will always",
    "will never",
    "보장",
    "경우만",
    "경우는 없",
    "가정",
    "항상",
];
/// These say the opposite of the phrase in them.
pub const NEGATED: &[&str] = &[
    "not necessarily distinct",
    "not necessarily different",
    "not necessarily unique",
    "two distinct",
    "two different",
    "three distinct",
    "three different",
    "서로 다른 두",
    "not necessarily sorted",
    "not necessarily connected",
    "not guaranteed that the graph is connected",
];
pub const LETTERS: &[&str] = &["letter", "alphabet", "알파벳", "영문"];
pub const LOWER_CASE: &[&str] =
    &["lowercase", "lower case", "lower-case", "small english", "small latin", "소문자"];
pub const UPPER_CASE: &[&str] = &["uppercase", "upper case", "upper-case", "capital", "대문자", "대소문자"];
pub const DIGITS: &[&str] = &["digit", "숫자"];
pub const LENGTH: &[&str] =
    &["length", "characters", "letters", "symbols", "digits", "number of nodes", "길이", "글자"];

pub const COUNT: &[&str] = &["개수", "갯수", "대수", "의 수는", "세로", "number of"];
pub const SAME: &[&str] = &["same length", "equal length", "같습니다", "같다", "동일"];
pub const SIZE: &[&str] = &["크기", "size"];
pub const ITEM: &[&str] = &["원소", "각 ", "each ", "every ", "element"];
/// Korean puts one of these between a number and "or more".
pub const COUNTERS: &[&str] = &["개", "대", "명", "마리", "곳", "장", "권", "글자", "자"];

pub const BEFORE_LOWER: &[&str] =
    &["at least", "no less than", "not less than", "greater than or equal to", "최소"];
pub const BEFORE_UPPER: &[&str] = &[
    "exceed",
    "exceeding",
    "exceeds",
    "at most",
    "no more than",
    "not more than",
    "not greater than",
    "no greater than",
    "no longer than",
    "not longer than",
    "up to",
    "less than or equal to",
    "less or equal to",
    "smaller than or equal to",
    "no larger than",
    "not larger than",
    "최대",
];
pub const AFTER_UPPER: &[&str] = &[
    "이하",
    "이내",
    "보다 작",
    "을 넘지",
    "를 넘지",
    "을 초과하지",
    "를 초과하지",
    "보다 크지",
    "보다 같거나 작",
];
pub const AFTER_LOWER: &[&str] = &["이상", "보다 크거나", "보다 같거나 크"];

pub fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}
