// Prints in base 10,000, and does not pad the groups.
// Verdict: WA
// Smallest: 1/10000/0
#include <cstdio>

static int piles[200001];

static void print(int number) {
    if (number >= 10000) print(number / 10000);
    std::printf("%d", number % 10000);
}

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
            if ((piles[i] ^ sum) < piles[i]) {
                print(piles[i]);
                std::putchar(' ');
                print(piles[i] ^ sum);
                std::putchar('\n');
            }
        }
    }
}
