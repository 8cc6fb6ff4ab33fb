// The length of the longest increasing subsequence, as a contestant would write it.
#include <bits/stdc++.h>

int main() {
    int count = 0;
    std::cin >> count;
    std::vector<int> tails;
    for (int value = 0; count-- > 0 && std::cin >> value;) {
        const auto place = std::lower_bound(tails.begin(), tails.end(), value);
        if (place == tails.end()) {
            tails.push_back(value);
        } else {
            *place = value;
        }
    }
    std::cout << tails.size() << '\n';
}
