// Tries every move, and remembers the positions.
#include <cstdio>
#include <map>
#include <vector>

static std::map<std::vector<int>, bool> known;

static bool wins(const std::vector<int> &stairs) {
    const auto found = known.find(stairs);
    if (found != known.end()) return found->second;
    for (std::size_t stair = 1; stair < stairs.size(); stair++) {
        for (std::vector<int> next = stairs; next[stair] > 0;) {
            next[stair]--;
            if (stair > 1) next[stair - 1]++;
            if (!wins(next)) return known[stairs] = true;
        }
    }
    return known[stairs] = false;
}

int main() {
    int cases = 0, n = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d", &n) == 1) {
        std::vector<int> stairs(n);
        for (int &stones : stairs) std::scanf("%d", &stones);
        std::puts(wins(stairs) ? "first" : "second");
    }
}
