//! A tree to and from its values in level order. The solution's own `TreeNode`, if it has one, hides the given one.

use crate::TreeNode;
use crate::judge_json::{FromJson, Parsed, Reader, ToJson};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

pub mod given {
    use std::cell::RefCell;
    use std::rc::Rc;

    #[derive(Debug, PartialEq, Eq)]
    pub struct TreeNode {
        pub val: i32,
        pub left: Option<Rc<RefCell<TreeNode>>>,
        pub right: Option<Rc<RefCell<TreeNode>>>,
    }

    impl TreeNode {
        pub fn new(val: i32) -> Self {
            TreeNode { val, left: None, right: None }
        }
    }
}

type Tree = Rc<RefCell<TreeNode>>;

thread_local! {
    /// An argument can name a node by its value, and then so does the result. Weak, for `Rc::try_unwrap`.
    static MADE: RefCell<Vec<Weak<RefCell<TreeNode>>>> = RefCell::default();
    static BY_VALUE: Cell<bool> = Cell::default();
}

/// A solution may keep the nodes of an earlier case alive.
pub fn start_case() {
    MADE.take();
    BY_VALUE.set(false);
}

impl FromJson for Tree {
    fn read_json(reader: &mut Reader) -> Parsed<Self> {
        Self::read_option(reader)?.ok_or_else(|| reader.expected("a tree that is not empty"))
    }

    fn read_option(reader: &mut Reader) -> Parsed<Option<Self>> {
        if !reader.is_at('[') {
            let refusal = reader.expected("an array, or a value in an earlier tree");
            let value = i32::read_json(reader)?;
            BY_VALUE.set(true);
            let has_value = |node: &Tree| node.borrow().val == value;
            let named = MADE.with_borrow(|made| made.iter().filter_map(Weak::upgrade).find(has_value));
            return named.map(Some).ok_or(refusal);
        }
        let mut present: Vec<Tree> = Vec::new();
        for (index, value) in Vec::<Option<i32>>::read_json(reader)?.into_iter().enumerate() {
            let Some(val) = value else { continue };
            let node = Rc::new(RefCell::new(TreeNode { val, left: None, right: None }));
            if index > 0 {
                let mut parent = present.get((index - 1) / 2).ok_or("there is a value below a null")?.borrow_mut();
                *(if index % 2 == 1 { &mut parent.left } else { &mut parent.right }) = Some(node.clone());
            }
            present.push(node);
        }
        MADE.with_borrow_mut(|made| made.extend(present.iter().map(Rc::downgrade)));
        Ok(present.first().cloned())
    }
}

fn children(node: &Tree) -> [Option<Tree>; 2] {
    [node.borrow().left.clone(), node.borrow().right.clone()]
}

/// Subtrees may be shared, so only a node that is its own ancestor makes a cycle.
fn refuse_cycle(root: &Tree) {
    let mut is_ancestor = HashMap::new();
    let mut stack = vec![root.clone()];
    while let Some(node) = stack.last().cloned() {
        let is_new = !is_ancestor.contains_key(&node.as_ptr());
        is_ancestor.insert(node.as_ptr(), is_new);
        if !is_new {
            stack.pop();
            continue;
        }
        for child in IntoIterator::into_iter(children(&node)).flatten() {
            match is_ancestor.get(&child.as_ptr()) {
                Some(true) => {
                    let value = child.borrow().val;
                    crate::judge_driver::stop(&format!("the result has a cycle: it comes back to the node {value}"), 87)
                }
                Some(false) => {}
                None => stack.push(child),
            }
        }
    }
}

impl ToJson for Tree {
    fn write_json(&self, json: &mut String) {
        if BY_VALUE.get() {
            return self.borrow().val.write_json(json);
        }
        refuse_cycle(self);
        let (mut queue, mut values) = (vec![Some(self.clone())], Vec::new());
        while let Some(node) = queue.get(values.len()).cloned() {
            values.push(node.as_ref().map(|node| node.borrow().val));
            queue.extend(node.iter().flat_map(children));
        }
        while values.last() == Some(&None) {
            values.pop();
        }
        values.write_json(json);
    }

    fn none() -> &'static str {
        if BY_VALUE.get() { "null" } else { "[]" }
    }
}
