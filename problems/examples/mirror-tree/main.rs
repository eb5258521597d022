//! Mirrors a binary tree by swapping the children of every node.
//!
//! Time O(n), memory O(height).

use std::cell::RefCell;
use std::rc::Rc;

/// As on LeetCode. The judge gives this type to a file that lacks it; here it also serves the editor.
pub struct TreeNode {
    pub val: i32,
    pub left: Option<Rc<RefCell<TreeNode>>>,
    pub right: Option<Rc<RefCell<TreeNode>>>,
}

pub fn mirror(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
    if let Some(node) = &root {
        let TreeNode { left, right, .. } = &mut *node.borrow_mut();
        (*left, *right) = (mirror(right.take()), mirror(left.take()));
    }
    root
}
