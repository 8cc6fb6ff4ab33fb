// Looks at every pair.
#include <cstdio>
#include <vector>

int main() {
    int n = 0;
    std::scanf("%d", &n);
    std::vector<int> numbers(n);
    long long pairs = 0;
    for (int i = 0; i < n; i++) {
        std::scanf("%d", &numbers[i]);
        for (int j = 0; j < i; j++) pairs += numbers[i] == numbers[j] ? 1 : 0;
    }
    std::printf("%lld\n", pairs);
}
