// Is quadratic, and also reads a slot that the case before left. The tiny fault comes first.
// Verdict: WA
// Smallest: 2/1 1/1/1/0
#include <cstdio>

static int piles[200001];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        for (int i = 0; i < count; i++) std::scanf("%d", &piles[i]);
        const int slots = count > 2 ? count : 2;
        int sum = 0;
        for (int i = 0; i < slots; i++) sum ^= piles[i];
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            int others = 0;
            for (int j = 0; j < slots; j++) {
                if (j != i) others ^= piles[j];
            }
            if (others < piles[i]) std::printf("%d %d\n", piles[i], others);
        }
    }
}
