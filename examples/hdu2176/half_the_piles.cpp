// Ignores piles after the 100,000th.
// Verdict: WA
// Smallest: 100001/1 x100001/0
#include <cstdio>

static int piles[200001];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        for (int i = 0; i < count; i++) std::scanf("%d", &piles[i]);
        if (count > 100000) count = 100000;
        int sum = 0;
        for (int i = 0; i < count; i++) sum ^= piles[i];
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            if ((piles[i] ^ sum) < piles[i]) {
                std::printf("%d %d\n", piles[i], piles[i] ^ sum);
            }
        }
    }
}
