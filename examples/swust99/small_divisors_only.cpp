// Looks for the gcd only among the numbers up to 1,000.
// Verdict: WA
// Smallest: 3006 1002
#include <cstdio>

int main() {
    int m = 0, n = 0;
    std::scanf("%d %d", &m, &n);
    int divisor = 1000;
    while (m % divisor != 0 || n % divisor != 0) divisor--;
    std::puts(m / divisor % 2 == 1 ? "A" : "B");
}
