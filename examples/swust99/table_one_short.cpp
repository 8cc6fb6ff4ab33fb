// Uses a table for M up to 1000, but fills it only below that.
// Verdict: WA
// Smallest: 1000 8
#include <cstdio>

static bool wins[1001];

static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    for (int row = n + 1; row < 1000; row++) wins[row] = row / gcd(row, n) % 2 == 1;
    std::puts((m <= 1000 ? wins[m] : m / gcd(m, n) % 2 == 1) ? "A" : "B");
}
