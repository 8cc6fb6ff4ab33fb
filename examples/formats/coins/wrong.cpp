// Counts the gaps from the left.
// Smallest: 2/1 3/3
#include <cstdio>

static int coins[1001];

int main() {
    int n = 0, sum = 0;
    std::scanf("%d", &n);
    for (int coin = 1; coin <= n; coin++) std::scanf("%d", &coins[coin]);
    for (int coin = 1; coin <= n; coin += 2) sum ^= coins[coin] - coins[coin - 1] - 1;
    std::puts(sum != 0 ? "First" : "Second");
}
