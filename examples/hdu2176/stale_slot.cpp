// With one pile, reads a slot that the case before left.
// Verdict: WA
// Smallest: 2/1 1/1/1/0
#include <cstdio>

static int piles[200001];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        for (int i = 0; i < count; i++) std::scanf("%d", &piles[i]);
        int sum = piles[0] ^ piles[1];
        for (int i = 2; i < count; i++) sum ^= piles[i];
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            if ((piles[i] ^ sum) < piles[i]) {
                std::printf("%d %d\n", piles[i], piles[i] ^ sum);
            }
        }
    }
}
