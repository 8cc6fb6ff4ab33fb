// Takes a usual "infinity" to mean that there is no pile.
// Verdict: WA
// Smallest: 1/1061109567/0
#include <cstdio>

static int piles[200001];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            std::scanf("%d", &piles[i]);
            sum ^= piles[i];
        }
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            if (piles[i] != 0x3f3f3f3f && (piles[i] ^ sum) < piles[i]) {
                std::printf("%d %d\n", piles[i], piles[i] ^ sum);
            }
        }
    }
}
