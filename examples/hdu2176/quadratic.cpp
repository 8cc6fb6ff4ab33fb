// Works out the XOR afresh for each pile, which is too slow at 200,000 piles.
// Verdict: TLE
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
            int others = 0;
            for (int j = 0; j < count; j++) {
                if (j != i) others ^= piles[j];
            }
            if (others < piles[i]) std::printf("%d %d\n", piles[i], others);
        }
    }
}
