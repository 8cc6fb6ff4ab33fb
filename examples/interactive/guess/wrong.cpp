// Also asks about the last number that is left, which takes 11 questions if n is 1024.
// Smallest: 1024 1023
#include <cstdio>

int main() {
    int low = 1, high = 0, is_at_least = 0;
    std::scanf("%d", &high);
    while (low <= high) {
        const int middle = (low + high) / 2;
        std::printf("? %d\n", middle);
        std::fflush(stdout);
        std::scanf("%d", &is_at_least);
        if (is_at_least != 0) {
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    std::printf("! %d\n", high);
}
