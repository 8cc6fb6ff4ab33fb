// It is Nim on every other gap, counted from the right.
#include <cstdio>

static int coins[1001];

int main() {
    int n = 0, sum = 0;
    std::scanf("%d", &n);
    for (int coin = 1; coin <= n; coin++) std::scanf("%d", &coins[coin]);
    for (int coin = n; coin >= 1; coin -= 2) sum ^= coins[coin] - coins[coin - 1] - 1;
    std::puts(sum != 0 ? "First" : "Second");
}
