// Counts from 1 in an array of 100.
// Verdict: RE
// Smallest: 100/1 x100/0
#include <cstdio>

static int piles[100];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        int sum = 0, moves = 0;
        for (int i = 1; i <= count; i++) {
            std::scanf("%d", &piles[i]);
            sum ^= piles[i];
        }
        for (int i = 1; i <= count; i++) moves += (piles[i] ^ sum) < piles[i];
        std::printf("%d\n", moves);
    }
}
