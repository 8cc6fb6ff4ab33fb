// Takes the remainder by m, not by m + 1.
// Smallest: 1/1 1
#include <cstdio>

int main() {
    int cases = 0, n = 0, m = 0;
    std::scanf("%d", &cases);
    while (cases-- > 0 && std::scanf("%d %d", &n, &m) == 2) {
        std::puts(n % m != 0 ? "first" : "second");
    }
}
