// Sorts the moves and drops repeats.
// Verdict: WA
// Smallest: 3/1 1 1/0
#include <cstdio>
#include <set>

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
        for (int pile : std::set<int>(piles, piles + count)) {
            if ((pile ^ sum) < pile) std::printf("%d %d\n", pile, pile ^ sum);
        }
    }
}
