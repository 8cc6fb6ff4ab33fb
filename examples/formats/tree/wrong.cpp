// Assumes that each edge names the parent first.
// Smallest: 2/2 1
#include <cstdio>
#include <vector>

static std::vector<int> neighbours[100001];

static int value(int node, int parent) {
    int sum = 0;
    for (const int next : neighbours[node]) {
        if (next != parent) sum ^= value(next, node) + 1;
    }
    return sum;
}

int main() {
    int nodes = 0;
    std::scanf("%d", &nodes);
    for (int x = 0, y = 0; --nodes > 0 && std::scanf("%d %d", &x, &y) == 2;) {
        neighbours[x].push_back(y);
    }
    std::puts(value(1, 0) != 0 ? "Alice" : "Bob");
}
