// Prints 1 for any win.
// Verdict: WA
// Smallest: 3/1 1 1/0
#include <cstdio>

int main() {
    int count = 0;
    while (std::scanf("%d", &count) == 1 && count != 0) {
        int sum = 0;
        for (int pile = 0; count > 0 && std::scanf("%d", &pile) == 1; count--) sum ^= pile;
        std::puts(sum != 0 ? "1" : "0");
    }
}
