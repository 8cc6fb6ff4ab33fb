// Counts each number in a hash table, whose hash is known to all.
// The report says: Only a judge with hacks
#include <cstdio>
#include <unordered_map>

int main() {
    int n = 0, number = 0;
    std::scanf("%d", &n);
    std::unordered_map<int, int> seen;
    long long pairs = 0;
    while (n-- > 0 && std::scanf("%d", &number) == 1) pairs += seen[number]++;
    std::printf("%lld\n", pairs);
}
