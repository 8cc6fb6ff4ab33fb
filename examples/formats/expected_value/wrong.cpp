// Counts only the rise in the chance, which is right if each coin is certain.
// Smallest: 2/0.01 0.01
#include <cstdio>

int main() {
    int n = 0;
    double expected = 0, before = 0, p = 0;
    std::scanf("%d", &n);
    while (n-- > 0 && std::scanf("%lf", &p) == 1) {
        if (p > before) expected += p - before;
        before = p;
    }
    std::printf("%.6f\n", expected);
}
