// Solves the other game of that name, in which a multiple is subtracted.
// Verdict: WA
// Smallest: 2 1
#include <cstdio>

static bool wins(int m, int n) { return m % n == 0 || m / n >= 2 || !wins(n, m - n); }

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    std::puts(wins(m, n) ? "A" : "B");
}
