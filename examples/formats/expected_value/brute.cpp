// Weighs every way in which the coins can fall.
#include <cassert>
#include <cstdio>
#include <vector>

int main() {
    int n = 0;
    std::scanf("%d", &n);
    assert(n <= 16);
    std::vector<double> p(n);
    for (double& chance : p) std::scanf("%lf", &chance);
    double expected = 0;
    for (int heads = 0; heads < 1 << n; heads++) {
        double chance = 1;
        for (int i = 0; i < n; i++) chance *= (heads >> i & 1) != 0 ? p[i] : 1 - p[i];
        expected += chance * __builtin_popcount(heads & ~(heads << 1));
    }
    std::printf("%.6f\n", expected);
}
