// HDU-1850, from bouton (MIT licence). C++98.
// With x the XOR of the piles, a pile a has one winning move if a ^ x is less, and else none.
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
        int moves = 0;
        for (int i = 0; i < count; i++) {
            if ((piles[i] ^ sum) < piles[i]) moves++;
        }
        std::printf("%d\n", moves);
    }
    return 0;
}
