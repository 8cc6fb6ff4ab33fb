// SWUST OJ 99, from bouton (MIT licence). C++98.
// Every game ends with the M / gcd(M, N) multiples of the gcd on the board. A wins if that is odd.
#include <algorithm>
#include <cstdio>

static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

int main() {
    int m = 0, n = 0;
    while (std::scanf("%d %d", &m, &n) == 2 && m > 0 && n > 0) {
        std::puts(std::max(m, n) / gcd(m, n) % 2 == 1 ? "A" : "B");
    }
    return 0;
}
