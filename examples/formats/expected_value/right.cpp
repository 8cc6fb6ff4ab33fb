// A run starts wherever heads does not follow heads.
#include <cstdio>

int main() {
    int n = 0;
    double expected = 0, before = 0, p = 0;
    std::scanf("%d", &n);
    while (n-- > 0 && std::scanf("%lf", &p) == 1) {
        expected += p * (1 - before);
        before = p;
    }
    std::printf("%.6f\n", expected);
}
