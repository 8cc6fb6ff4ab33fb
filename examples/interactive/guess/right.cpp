// Each question halves the numbers that are left.
#include <cstdio>

int main() {
    int low = 1, high = 0, is_at_least = 0;
    std::scanf("%d", &high);
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        std::printf("? %d\n", middle);
        std::fflush(stdout);
        std::scanf("%d", &is_at_least);
        if (is_at_least != 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    std::printf("! %d\n", low);
}
