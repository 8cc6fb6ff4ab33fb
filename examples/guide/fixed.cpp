#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n = 0;
    std::cin >> n;
    std::vector<long long> a(n);
    for (long long &card : a) {
        std::cin >> card;
    }
    std::sort(a.begin(), a.end());
    std::cout << std::max(a[0] * a[1], a[n - 1] * a[n - 2]) << '\n';
}
