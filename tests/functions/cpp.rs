//! The C++ driver.

use super::{assert_verdict, check_in_place, check_refusal, check_round_trip, problem};
use crate::support::have;

#[test]
fn values_make_the_round_trip_despite_macros_and_globals() {
    let source = r#"
#include <cstdio>
#include <iostream>
#include <vector>
#define int long long
int dup[2], link, count = std::puts("0");
int depth(int n) { volatile int below = n ? depth(n - 1) + 1 : 0; return below; }
auto solution(const std::vector<std::vector<int>>& grid, std::string text, double real, bool flag) {
    std::cout << 0 << std::endl;
    if (text == "exit") std::exit(0);
    if (text == "deep" && depth(100'000) != 100'000) std::abort();
    return std::pair(std::pair(grid, text), std::pair(real, flag));
}
signed main() { return 1; }
"#;
    if have("g++") {
        check_round_trip("main.cpp", source, true);
    }
}

#[test]
fn an_overloaded_leetcode_method_works_in_place() {
    let source = r#"#include "steps.h"
class Solution {
    void moveFirst(vector<char>& items, int steps) { rotate(items.begin(), items.begin() + steps, items.end()); }
public:
    void moveFirst(vector<char>& items) {
        assert(!items.empty());
        moveFirst(items, ONE);
    }
};"#;
    if have("g++") {
        check_in_place("main.cpp", source, ("steps.h", "const int ONE = 1;"), "main.cpp:6");
    }
}

#[test]
fn what_cannot_be_called_is_explained() {
    if have("g++") {
        check_refusal("main.cpp", "#include <cstdio>\nint other();", "define `solution`");
        let node = "#include <cstdio>\nstruct Node; int solution(Node*) { return 1; }";
        check_refusal("main.cpp", node, "cannot pass argument 1 of solution");
        check_refusal("main.cpp", "#include <cstdio>\nint solution(int n) { return m; }", "main.cpp:2");
    }
}

#[test]
fn a_recursive_lambda_of_cpp_23_works_and_keeps_its_lines() {
    let source = "struct Other { int sum(int n) { return n; } };
class Solution { public: int f(int n) {
    auto sum = [&](this auto&& sum, int k) -> int { return k == 0 ? 0 : sum(k - 1) + Other().sum(k); };
    auto drain = [&](this auto&& self) { if (n < 2) return; n--; self(); };
    assert(n > 0);
    int total = sum(n);
    drain();
    return total + n;
} };";
    if have("g++") {
        let workspace = problem("f", "main.cpp", source);
        let outcome = workspace.case("p/four", "4", "11").case("p/zero", "0", "0").report(&["run"]);
        assert_verdict(&outcome, "four", "AC");
        outcome.says("main.cpp:5");
    }
}
