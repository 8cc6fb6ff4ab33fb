// Works out every smaller pile from the rules.
#include <cstdio>
#include <vector>

int main() {
    int cases = 0, n = 0, m = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d %d", &n, &m) == 2) {
        std::vector<bool> wins(n + 1);
        for (int left = 1; left <= n; left++) {
            for (int take = 1; take <= m && take <= left; take++) {
                if (!wins[left - take]) wins[left] = true;
            }
        }
        std::puts(wins[n] ? "first" : "second");
    }
}
