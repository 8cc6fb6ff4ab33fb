// Visits every element of each range.
#include <cstdio>
#include <vector>

int main() {
    int n = 0, q = 0;
    std::scanf("%d %d", &n, &q);
    std::vector<long long> a(n + 1);
    for (int i = 1; i <= n; i++) std::scanf("%lld", &a[i]);
    while (q-- > 0) {
        int kind = 0, l = 0, r = 0, x = 0;
        std::scanf("%d %d %d", &kind, &l, &r);
        if (kind == 1) std::scanf("%d", &x);
        long long sum = 0;
        for (int i = l; i <= r; i++) sum += a[i] += x;
        if (kind == 2) std::printf("%lld\n", sum);
    }
}
