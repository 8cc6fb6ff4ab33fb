// Keeps piles in 16 bits.
// Verdict: WA
// Smallest: 1/65536/0
#include <cstdio>

static unsigned short piles[200001];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            std::scanf("%hu", &piles[i]);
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
