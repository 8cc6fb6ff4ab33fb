// Divides by multiplying by a reciprocal, which floating point can round down.
// Verdict: WA
// Smallest: 98 49
#include <cstdio>

static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    const int multiples = static_cast<int>(m * (1.0 / gcd(m, n)));
    std::puts(multiples % 2 == 1 ? "A" : "B");
}
