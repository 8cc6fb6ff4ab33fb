// Tries every move, and remembers the positions.
#include <cstdio>
#include <map>
#include <vector>

static std::map<std::vector<int>, bool> known;

static bool wins(const std::vector<int> &coins) {
    const auto found = known.find(coins);
    if (found != known.end()) return found->second;
    for (std::size_t coin = 1; coin < coins.size(); coin++) {
        for (std::vector<int> next = coins; --next[coin] > next[coin - 1];) {
            if (!wins(next)) return known[coins] = true;
        }
    }
    return known[coins] = false;
}

int main() {
    int n = 0;
    std::scanf("%d", &n);
    std::vector<int> coins(n + 1);
    for (int coin = 1; coin <= n; coin++) std::scanf("%d", &coins[coin]);
    std::puts(wins(coins) ? "First" : "Second");
}
