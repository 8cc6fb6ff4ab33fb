// Tries the moves in order, and prints the first that will do.
#include <cstdio>

int main() {
    for (int a = 0, b = 0; std::scanf("%d %d", &a, &b) == 2 && b > 0;) {
        int left = 0;
        while (left < b && (a + left) % 2 != 0) left++;
        if (left < b) {
            std::printf("%d %d\n", a, left);
        } else {
            std::puts("-1 -1");
        }
    }
}
