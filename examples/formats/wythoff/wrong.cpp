// Rounds the golden ratio to 1.61.
// Smallest: 20 33
#include <cmath>
#include <cstdio>

int main() {
    const long double ratio = 1.61L;
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2;) {
        const int smaller = a < b ? a : b, gap = a < b ? b - a : a - b;
        std::puts(static_cast<long long>(gap * ratio) == smaller ? "0" : "1");
    }
}
