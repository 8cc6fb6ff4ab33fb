// Collects the moves of a case in a buffer of 4 MiB, and drops those that do not fit.
// Verdict: WA
// Fewest numbers: 190651
#include <cstdio>

static int piles[200001];
static char text[1 << 22];

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            std::scanf("%d", &piles[i]);
            sum ^= piles[i];
        }
        std::puts(sum != 0 ? "Yes" : "No");
        std::size_t used = 0;
        for (int i = 0; i < count && used + 23 <= sizeof text; i++) {
            if ((piles[i] ^ sum) < piles[i]) {
                used += std::snprintf(text + used, 23, "%d %d\n", piles[i], piles[i] ^ sum);
            }
        }
        std::fwrite(text, 1, used, stdout);
    }
}
