// Counts each number in a balanced tree.
#include <cstdio>
#include <map>

int main() {
    int n = 0, number = 0;
    std::scanf("%d", &n);
    std::map<int, int> seen;
    long long pairs = 0;
    while (n-- > 0 && std::scanf("%d", &number) == 1) pairs += seen[number]++;
    std::printf("%lld\n", pairs);
}
