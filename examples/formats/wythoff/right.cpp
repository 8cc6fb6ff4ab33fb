// A position is lost when the smaller pile is the gap times the golden ratio, rounded down.
#include <cmath>
#include <cstdio>

int main() {
    const long double ratio = (1 + std::sqrt(5.0L)) / 2;
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2;) {
        const int smaller = a < b ? a : b, gap = a < b ? b - a : a - b;
        std::puts(static_cast<long long>(gap * ratio) == smaller ? "0" : "1");
    }
}
