// Takes piles from a pool of a million that it never resets, and stops when that is empty.
// Verdict: WA
// Fewest numbers: 1000001
#include <cstdio>

static int pool[1000000];

int main() {
    int count = 0;
    int used = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        if (used + count > 1000000) break;
        int *piles = pool + used;
        used += count;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            std::scanf("%d", &piles[i]);
            sum ^= piles[i];
        }
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            if ((piles[i] ^ sum) < piles[i]) {
                std::printf("%d %d\n", piles[i], piles[i] ^ sum);
            }
        }
    }
}
