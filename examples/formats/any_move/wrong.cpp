// Never takes a whole pile.
// Smallest: 0 1/0 0
#include <cstdio>

int main() {
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2 && b > 0;) {
        const int take = (a + b) % 2 == 1 ? 1 : 2;
        if (take < b) {
            std::printf("%d %d\n", a, b - take);
        } else {
            std::puts("-1 -1");
        }
    }
}
