struct ListNode {
    int val;
    ListNode* next;
    ListNode() : ListNode(0) {}
    ListNode(int val, ListNode* next = nullptr) : val(val), next(next) {}
};

struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode() : TreeNode(0) {}
    TreeNode(int val, TreeNode* left = nullptr, TreeNode* right = nullptr) : val(val), left(left), right(right) {}
};
