// Plays Nim on every stair above the floor.
// Smallest: 1/3/0 0 1
#include <cstdio>

int main() {
    int cases = 0, n = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d", &n) == 1) {
        int sum = 0;
        for (int stair = 1, stones = 0; stair <= n && std::scanf("%d", &stones) == 1; stair++) {
            if (stair > 1) sum ^= stones;
        }
        std::puts(sum != 0 ? "first" : "second");
    }
}
