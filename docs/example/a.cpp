#include <iostream>
#include <vector>
int main() {
    int n, sum = 0;
    std::cin >> n;
    std::vector<int> a(n);
    for (int& x : a) std::cin >> x;
    for (int x : a) sum += x;
    std::cout << sum << '\n';
}
