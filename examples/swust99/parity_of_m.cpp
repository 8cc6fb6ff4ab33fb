// Takes the parity of M, without the gcd.
// Verdict: WA
// Smallest: 6 2
#include <cstdio>

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    std::puts(m % 2 == 1 ? "A" : "B");
}
