// The second player can make each round take m + 1 stones.
#include <cstdio>

int main() {
    int cases = 0, n = 0, m = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d %d", &n, &m) == 2) {
        std::puts(n % (m + 1) != 0 ? "first" : "second");
    }
}
