// A second addition to a node replaces what it owes its children.
// Smallest: 3 2/0 0 0/1 1 2 1/2 1 1
#include <cstdio>

const int NODES = 400005;
long long sum[NODES], owed[NODES];

void apply(int node, int size, long long x) {
    sum[node] += x * size;
    owed[node] = x;
}

// Adds x from l to r, and gives their sum.
long long add(int node, int first, int last, int l, int r, long long x) {
    if (r < first || last < l) return 0;
    if (l <= first && last <= r) {
        apply(node, last - first + 1, x);
        return sum[node];
    }
    int middle = (first + last) / 2, left = 2 * node, right = left + 1;
    apply(left, middle - first + 1, owed[node]);
    apply(right, last - middle, owed[node]);
    owed[node] = 0;
    long long total = add(left, first, middle, l, r, x) + add(right, middle + 1, last, l, r, x);
    sum[node] = sum[left] + sum[right];
    return total;
}

int main() {
    int n = 0, q = 0;
    std::scanf("%d %d", &n, &q);
    for (int i = 1, a = 0; i <= n && std::scanf("%d", &a) == 1; i++) add(1, 1, n, i, i, a);
    while (q-- > 0) {
        int kind = 0, l = 0, r = 0, x = 0;
        std::scanf("%d %d %d", &kind, &l, &r);
        if (kind == 1) std::scanf("%d", &x);
        long long total = add(1, 1, n, l, r, x);
        if (kind == 2) std::printf("%lld\n", total);
    }
}
