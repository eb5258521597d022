//! A linked list to and from its values. The solution's own `ListNode`, if it has one, hides the given one.

use crate::ListNode;
use crate::judge_json::{FromJson, Parsed, Reader, ToJson};

pub mod given {
    #[derive(PartialEq, Eq, Clone, Debug)]
    pub struct ListNode {
        pub val: i32,
        pub next: Option<Box<ListNode>>,
    }

    impl ListNode {
        pub fn new(val: i32) -> Self {
            ListNode { val, next: None }
        }
    }
}

impl FromJson for Box<ListNode> {
    fn read_json(reader: &mut Reader) -> Parsed<Self> {
        Self::read_option(reader)?.ok_or_else(|| reader.expected("a list that is not empty"))
    }

    fn read_option(reader: &mut Reader) -> Parsed<Option<Self>> {
        let values = Vec::read_json(reader)?;
        Ok(values.into_iter().rfold(None, |next, val| Some(Box::new(ListNode { val, next }))))
    }
}

impl ToJson for Box<ListNode> {
    fn write_json(&self, json: &mut String) {
        let nodes = std::iter::successors(Some(self), |node| node.next.as_ref());
        nodes.map(|node| node.val).collect::<Vec<_>>().write_json(json);
    }

    fn none() -> &'static str {
        "[]"
    }
}
