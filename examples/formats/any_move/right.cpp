// Takes as few stones as it can, so its answers differ from those of the brute force.
#include <cstdio>

int main() {
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2 && b > 0;) {
        const int take = (a + b) % 2 == 1 ? 1 : 2;
        if (take <= b) {
            std::printf("%d %d\n", a, b - take);
        } else {
            std::puts("-1 -1");
        }
    }
}
