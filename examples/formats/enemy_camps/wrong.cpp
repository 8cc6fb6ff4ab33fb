// The last node of the tree keeps its soldiers from the case before.
// Smallest: 2/1/1/Add 1 1/End/1/1/Query 1 1/End
#include <algorithm>
#include <cstdio>

int n, tree[50001];

void add(int camp, int soldiers) {
    for (; camp <= n; camp += camp & -camp) tree[camp] += soldiers;
}

int up_to(int camp) {
    return camp == 0 ? 0 : tree[camp] + up_to(camp & (camp - 1));
}

int main() {
    int cases = 0;
    std::scanf("%d", &cases);
    for (int number = 1; number <= cases; number++) {
        std::scanf("%d", &n);
        std::fill(tree, tree + n, 0);
        for (int i = 1, a = 0; i <= n && std::scanf("%d", &a) == 1; i++) add(i, a);
        std::printf("Case %d:\n", number);
        char order[8];
        for (int x = 0, y = 0; std::scanf("%7s", order) == 1 && order[0] != 'E';) {
            std::scanf("%d %d", &x, &y);
            if (order[0] == 'Q') std::printf("%d\n", up_to(y) - up_to(x - 1));
            else add(x, order[0] == 'A' ? y : -y);
        }
    }
}
