// Tries every cut, on sets of nodes kept as bits. It stops on a tree of more than 14 nodes.
#include <cstdio>

static int nodes, from[13], to[13], known[1 << 14];

static int still_attached(int set, int cut) {
    int reached = 1;
    for (int round = 0; round < nodes; round++) {
        for (int edge = 0; edge < nodes - 1; edge++) {
            const int ends = 1 << from[edge] | 1 << to[edge];
            if (edge != cut && (set & ends) == ends && (reached & ends) != 0) reached |= ends;
        }
    }
    return reached;
}

static bool wins(int set) {
    for (int cut = 0; cut < nodes - 1 && known[set] == 0; cut++) {
        const int left = still_attached(set, cut);
        if (left != set && !wins(left)) known[set] = 1;
    }
    if (known[set] == 0) known[set] = -1;
    return known[set] > 0;
}

int main() {
    if (std::scanf("%d", &nodes) != 1 || nodes > 14) return 1;
    for (int edge = 0; edge < nodes - 1; edge++) {
        std::scanf("%d %d", &from[edge], &to[edge]);
        from[edge]--;
        to[edge]--;
    }
    std::puts(wins((1 << nodes) - 1) ? "Alice" : "Bob");
}
