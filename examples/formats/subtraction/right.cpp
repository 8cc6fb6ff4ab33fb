// A pile wins if some move leads to one that loses.
#include <cstdio>
#include <vector>

int main() {
    int n = 0, k = 0;
    std::scanf("%d %d", &n, &k);
    std::vector<int> moves(k);
    for (int &take : moves) std::scanf("%d", &take);
    std::vector<char> wins(n + 1);
    for (int sticks = 1; sticks <= n; sticks++) {
        for (const int take : moves) {
            if (take > sticks) continue;
            if (wins[sticks - take] == 0) wins[sticks] = 1;
        }
        std::putchar(wins[sticks] != 0 ? 'W' : 'L');
    }
    std::puts("");
}
