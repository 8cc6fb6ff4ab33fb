// Visits every camp of each range.
#include <iostream>
#include <string>
#include <vector>

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int number = 1; number <= cases; number++) {
        int n = 0, x = 0, y = 0;
        std::cin >> n;
        std::vector<int> camp(n + 1);
        for (int i = 1; i <= n; i++) std::cin >> camp[i];
        std::cout << "Case " << number << ":\n";
        for (std::string order; std::cin >> order && order != "End";) {
            std::cin >> x >> y;
            if (order == "Add") camp[x] += y;
            if (order == "Sub") camp[x] -= y;
            if (order != "Query") continue;
            int sum = 0;
            for (int i = x; i <= y; i++) sum += camp[i];
            std::cout << sum << "\n";
        }
    }
}
