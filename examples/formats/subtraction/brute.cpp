// Tries every line of play, and remembers nothing.
#include <cstdio>
#include <vector>

static std::vector<int> moves;

static bool wins(int sticks) {
    for (const int take : moves) {
        if (take <= sticks && !wins(sticks - take)) return true;
    }
    return false;
}

int main() {
    int n = 0, k = 0;
    std::scanf("%d %d", &n, &k);
    moves.resize(k);
    for (int &take : moves) std::scanf("%d", &take);
    for (int sticks = 1; sticks <= n; sticks++) std::putchar(wins(sticks) ? 'W' : 'L');
    std::puts("");
}
