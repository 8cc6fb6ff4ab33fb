// Tries every pair.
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
    long long best = a[0] * a[1];
    for (int i = 0; i < n; ++i) {
        for (int j = 0; j < i; ++j) {
            best = std::max(best, a[i] * a[j]);
        }
    }
    std::cout << best << '\n';
}
