// From the far corner, marks the free squares on which the player to move loses.
#include <cstdio>

static char grid[501][502];
static int n, m;
static bool is_target[502][502];

int main() {
    std::scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++) std::scanf("%500s", grid[row]);
    bool wins = false;
    for (int row = n - 1; row >= 0; row--) {
        for (int column = m - 1; column >= 0; column--) {
            wins = is_target[row + 1][column] || is_target[row][column + 1];
            is_target[row][column] = !wins && grid[row][column] == '.';
        }
    }
    std::puts(wins ? "First" : "Second");
}
