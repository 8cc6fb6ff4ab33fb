// Compares the factors of two in M and N, but only the first two of them.
// Verdict: WA
// Smallest: 8 4
#include <cstdio>

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    const bool wins = m % 2 == 1 || (n % 2 == 0 && (m % 4 != 0 || n % 4 == 0));
    std::puts(wins ? "A" : "B");
}
