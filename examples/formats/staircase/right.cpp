// It is Nim on the even stairs: stones that come from an odd one are passed on.
#include <cstdio>

int main() {
    int cases = 0, n = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d", &n) == 1) {
        int sum = 0;
        for (int stair = 1, stones = 0; stair <= n && std::scanf("%d", &stones) == 1; stair++) {
            if (stair % 2 == 0) sum ^= stones;
        }
        std::puts(sum != 0 ? "first" : "second");
    }
}
