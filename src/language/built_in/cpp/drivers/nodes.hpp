// Lists and trees to and from their values in level order. A solution may bring its own definitions.
#pragma once
#include <unordered_map>

#include "judge_json.hpp"

namespace judge_driver {

// Every node that was made. An argument can name one by its value, and then so does the result.
// Never freed, so that leak checkers find the nodes that a solution has unlinked.
template <class T>
std::vector<T>& made = *new std::vector<T>;
inline bool by_value = false;

template <class T>
constexpr std::size_t sides = Tree<T> ? 2 : 1;

template <class T>
T& child(T node, std::size_t side) {
    if constexpr (Tree<T>) return side == 0 ? node->left : node->right;
    else return node->next;
}

template <Node T>
T read_nodes(Reader& reader) {
    using Value = decltype(T()->val);
    if (reader.skip("null")) return nullptr;
    if (!reader.skip("[")) {
        Reader before = reader;
        Value value = reader.read<Value>();
        by_value = true;
        for (T node : made<T>)
            if (node->val == value) return node;
        before.expected("an array, or a value in an earlier tree");
    }
    std::size_t first = made<T>.size();
    for (std::size_t index = 0; !reader.skip("]"); ++index) {
        if (index > 0) reader.require(",", "a comma or ]");
        if (reader.skip("null")) continue;
        std::size_t parent = first + (index - 1) / sides<T>;
        if (index > 0 && parent >= made<T>.size()) reader.expected("no value below a null");
        T node = new std::remove_pointer_t<T>(reader.read<Value>());
        if (index > 0) child(made<T>[parent], (index - 1) % sides<T>) = node;
        made<T>.push_back(node);
    }
    return made<T>.size() > first ? made<T>[first] : nullptr;
}

// Subtrees may be shared, so only a node that is its own ancestor makes a cycle.
template <class T>
void refuse_cycle(T root) {
    std::unordered_map<T, bool> is_ancestor;
    for (std::vector<T> stack{root}; !stack.empty();) {
        T node = stack.back();
        auto [entry, is_new] = is_ancestor.emplace(node, true);
        if (!is_new) entry->second = false, stack.pop_back();
        for (std::size_t side = 0; is_new && side < sides<T>; ++side) {
            T next = child(node, side);
            auto seen = is_ancestor.find(next);
            if (next && seen == is_ancestor.end()) stack.push_back(next);
            else if (next && seen->second)
                fault("the result has a cycle: it comes back to the node " + std::to_string(next->val), 87);
        }
    }
}

template <Node T>
void write_nodes(T root, std::string& json) {
    if (!root) return void(json += by_value ? "null" : "[]");
    if (by_value) return write_json(root->val, json);
    refuse_cycle(root);
    std::vector<T> queue{root};
    for (std::size_t index = 0; index < queue.size(); ++index)
        for (std::size_t side = 0; queue[index] && side < sides<T>; ++side) queue.push_back(child(queue[index], side));
    while (!queue.back()) queue.pop_back();
    char separator = '[';
    for (T node : queue) {
        json += std::exchange(separator, ',');
        if (node) write_json(node->val, json);
        else json += "null";
    }
    json += ']';
}

}  // namespace judge_driver
