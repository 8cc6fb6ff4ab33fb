// HDU-2176, from bouton (MIT licence). C++98.
// With x the XOR of the piles, the winning moves turn a pile a into a ^ x, where that is less.
#include <cstdio>
#include <vector>

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count > 0) {
        std::vector<int> piles(count);
        int sum = 0;
        for (int i = 0; i < count; i++) {
            if (std::scanf("%d", &piles[i]) != 1) return 2;
            sum ^= piles[i];
        }
        std::puts(sum != 0 ? "Yes" : "No");
        for (int i = 0; i < count; i++) {
            if ((piles[i] ^ sum) < piles[i]) std::printf("%d %d\n", piles[i], piles[i] ^ sum);
        }
    }
    return 0;
}
