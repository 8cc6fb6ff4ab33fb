// Keeps both numbers in 16 bits.
// Verdict: WA
// Smallest: 65536 1
#include <cstdio>

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    m &= 0xFFFF;
    n &= 0xFFFF;
    std::puts((m & -m) <= (n & -n) ? "A" : "B");
}
