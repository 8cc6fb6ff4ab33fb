// Tries every path.
#include <cstdio>

static char grid[501][502];
static int n, m;

static bool can_enter(int row, int column) { return row < n && column < m && grid[row][column] == '.'; }

static bool wins(int row, int column) {
    const bool down = can_enter(row + 1, column) && !wins(row + 1, column);
    const bool right = can_enter(row, column + 1) && !wins(row, column + 1);
    return down || right;
}

int main() {
    std::scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++) std::scanf("%500s", grid[row]);
    std::puts(wins(0, 0) ? "First" : "Second");
}
